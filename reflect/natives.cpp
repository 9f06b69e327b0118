// No library of the JDK has the natives of java.lang.invoke, so they must be here. The others are
// in libjava too, but are called too often to pay for JNI.
#include "reflect/natives.h"

#include <atomic>

#include "reflect/arrays.h"
#include "reflect/class_facts.h"
#include "reflect/invocation.h"
#include "reflect/member_names.h"
#include "reflect/results.h"
#include "vm/core/builtin.h"
#include "vm/core/classes/dependencies.h"
#include "vm/core/exceptions.h"

namespace tazza::reflect {
namespace {

bool isInstance(Thread& /*thread*/, Class* klass, Object* object) {
  return object != nullptr && object->klass()->isSubtypeOf(klass);
}

bool isAssignableFrom(Thread& thread, Class* klass, Class* other) {
  if (other == nullptr) throwNullPointer(thread);
  return other != nullptr && other->isSubtypeOf(klass);
}

Object* superclassOf(Thread& /*thread*/, Class* klass) {
  return klass->isInterface() ? nullptr : mirrorOf(klass->super);
}

int64_t fieldOffset(Thread& /*thread*/, Object* memberName) {
  return targetOf<Field>(memberName)->offset;
}

Object* staticFieldBase(Thread& /*thread*/, Object* memberName) {
  return targetOf<Field>(memberName)->holder->mirror.object;
}

// The fences make one store serve both a mutable and a volatile call site.
void setCallSiteTarget(Thread& thread, Object* callSite, Object* target) {
  std::atomic_thread_fence(std::memory_order_release);
  callSite->store(offsets::CallSite_target, target);
  std::atomic_thread_fence(std::memory_order_seq_cst);
  callSiteChanged(thread, callSite);
}

// A call instruction is linked to an invoker, so only reflection and JNI reach these two.
void refuseReflectiveCall(Thread& thread, const std::string& name) {
  throwNew(thread, "java/lang/UnsupportedOperationException",
           "MethodHandle." + name + " cannot be invoked reflectively");
}
void refuseInvoke(Thread& thread) { refuseReflectiveCall(thread, "invoke"); }
void refuseInvokeExact(Thread& thread) { refuseReflectiveCall(thread, "invokeExact"); }

constexpr const char* kClass = "java/lang/Class";
constexpr const char* kArray = "java/lang/reflect/Array";
constexpr const char* kReflection = "jdk/internal/reflect/Reflection";
constexpr const char* kHandle = "java/lang/invoke/MethodHandle";
constexpr const char* kHandleNatives = "java/lang/invoke/MethodHandleNatives";

// Two natives of MethodHandleNatives are left unbound, as nothing can reach them: `getMembers` has
// no caller, and `copyOutBootstrapArguments` serves a VM that holds arguments back.
constexpr BuiltinNative kNatives[] = {
    {kClass, "isInstance", nullptr, builtin<isInstance>},
    {kClass, "isAssignableFrom", nullptr, builtin<isAssignableFrom>},
    {kClass, "isInterface", nullptr, builtin<isInterface>},
    {kClass, "isArray", nullptr, builtin<isArray>},
    {kClass, "isPrimitive", nullptr, builtin<isPrimitive>},
    {kClass, "isHidden", nullptr, builtin<isHidden>},
    {kClass, "getSuperclass", nullptr, builtin<superclassOf>},
    {kClass, "getModifiers", nullptr, builtin<modifiersOf>},
    {kReflection, "getClassAccessFlags", nullptr, builtin<accessFlagsOf>},
    {kReflection, "areNestMates", nullptr, builtin<areNestmates>},

    {kArray, "getLength", nullptr, builtin<arrayLength>},
    {kArray, "get", nullptr, builtin<getElement>},
    {kArray, "set", nullptr, builtin<setElement>},
    {kArray, "newArray", nullptr, builtin<newReflectedArray>},

    {"jdk/internal/reflect/NativeMethodAccessorImpl", "invoke0", nullptr, builtin<invokeMethod>},
    {"jdk/internal/reflect/NativeConstructorAccessorImpl", "newInstance0", nullptr,
     builtin<invokeConstructor>},

    {kHandle, "invoke", nullptr, builtin<refuseInvoke>},
    {kHandle, "invokeExact", nullptr, builtin<refuseInvokeExact>},

    {kHandleNatives, "registerNatives", nullptr, doNothing},
    {kHandleNatives, "init", nullptr, builtin<initializeFromReflected>},
    {kHandleNatives, "expand", nullptr, builtin<expandMemberName>},
    {kHandleNatives, "resolve", nullptr, builtin<resolveMemberName>},
    {kHandleNatives, "objectFieldOffset", nullptr, builtin<fieldOffset>},
    {kHandleNatives, "staticFieldOffset", nullptr, builtin<fieldOffset>},
    {kHandleNatives, "staticFieldBase", nullptr, builtin<staticFieldBase>},
    {kHandleNatives, "getMemberVMInfo", nullptr, builtin<describeTarget>},
    {kHandleNatives, "setCallSiteTargetNormal", nullptr, builtin<setCallSiteTarget>},
    {kHandleNatives, "setCallSiteTargetVolatile", nullptr, builtin<setCallSiteTarget>},
    // The VM keeps nothing in a call site's context, and has no constants for Java to compare.
    {kHandleNatives, "clearCallSiteContext", nullptr, doNothing},
    {kHandleNatives, "getNamedCon", nullptr, doNothing},
};

}  // namespace

std::span<const BuiltinNative> builtinNatives() { return kNatives; }

}  // namespace tazza::reflect
