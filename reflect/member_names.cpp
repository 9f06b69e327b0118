#include "reflect/member_names.h"

#include "reflect/boxing.h"
#include "reflect/library.h"
#include "reflect/members.h"
#include "reflect/results.h"
#include "vm/core/classes/errors.h"
#include "vm/core/classes/initialization.h"
#include "vm/core/classes/resolution.h"
#include "vm/core/classes/selection.h"
#include "vm/core/exceptions.h"
#include "vm/core/heap/strings.h"

namespace tazza::reflect {
namespace {

using classfile::ReferenceKind;

// MemberName.flags holds these, the member's modifiers below them and the reference kind above.
enum MemberFlag : int32_t {
  kIsMethod = 0x1'0000,
  kIsConstructor = 0x2'0000,
  kIsField = 0x4'0000,
  kIsCallerSensitive = 0x10'0000,
  kIsTrustedFinal = 0x20'0000
};
constexpr int kKindShift = 24;

bool hasFlag(Object* memberName, MemberFlag flag) {
  return (library::MemberName_flags.in(memberName)&flag) != 0;
}

ReferenceKind referenceKindOf(Object* memberName) {
  return static_cast<ReferenceKind>(library::MemberName_flags.in(memberName) >> kKindShift & 0xf);
}

void setTarget(Object* memberName, const void* member, const Class* holder, int32_t flags,
               ReferenceKind kind) {
  memberName->store(offsets::MemberName_clazz, holder->mirror.object);
  memberName->field<uint32_t>(offsets::MemberName_vmTarget) = lowAddress(member);
  library::MemberName_flags.in(memberName) = flags | static_cast<int32_t>(kind) << kKindShift;
}

void setField(Object* memberName, const Field* field, bool isSetter) {
  using enum ReferenceKind;
  const ReferenceKind getter = field->is(kStatic) ? GetStatic : GetField;
  const ReferenceKind setter = field->is(kStatic) ? PutStatic : PutField;
  const int32_t flags = field->access | kIsField | (field->isTrustedFinal() ? kIsTrustedFinal : 0);
  setTarget(memberName, field, field->holder, flags, isSetter ? setter : getter);
}

// The kind that Java gets back says how to call the method, which may be more directly than it
// asked. `owner` is the class that the reference named.
void setMethod(Object* memberName, const Method* method, const Class* owner, bool isSpecial) {
  const Class* holder = method->holder;
  ReferenceKind kind = ReferenceKind::InvokeVirtual;
  if (method->is(kStatic)) {
    kind = ReferenceKind::InvokeStatic;
  } else if (isSpecial || method->isStaticallyBound()) {
    kind = ReferenceKind::InvokeSpecial;
  } else if (holder->isInterface() && owner->isInterface()) {
    kind = ReferenceKind::InvokeInterface;
  } else if (holder->isInterface()) {
    holder = owner;  // Java may spin an invokevirtual from this, which must name a class.
  }
  const int32_t flags = method->access | (method->isConstructor() ? kIsConstructor : kIsMethod) |
                        (method->has(kCallerSensitive) ? kIsCallerSensitive : 0);
  setTarget(memberName, method, holder, flags, kind);
}

// `type` is a MethodType, a Class or a descriptor.
std::string descriptorOf(Object* type) {
  if (type->klass() == known::String) return toUtf8(type);
  if (type->klass() == known::Class) return classOfMirror(type)->descriptor();
  return methodDescriptor(library::MethodType_ptypes.load<Array>(type),
                          library::MethodType_rtype.load(type));
}

// Resolves as the instruction of that kind would (JVMS 5.4.3.5).
Method* resolveForKind(Thread& thread, ReferenceKind kind, Class* caller, Class* owner,
                       const Symbol* name, const Symbol* descriptor) {
  using enum ReferenceKind;
  if (kind == InvokeVirtual && owner->isInterface()) {
    return fail(thread, kIncompatibleClassChangeError,
                {"Found interface ", owner->javaName(), ", but class was expected"});
  }
  if (kind == InvokeInterface && !owner->isInterface()) {
    return fail(thread, kIncompatibleClassChangeError,
                {"Found class ", owner->javaName(), ", but interface was expected"});
  }
  Method* method = resolveMethod(thread, caller, owner, name, descriptor);
  if (method == nullptr) return nullptr;
  if (method->is(kStatic) != (kind == InvokeStatic)) {
    const char* expected = kind == InvokeStatic    ? "Expected static method '"
                           : kind == InvokeVirtual ? "Expecting non-static method '"
                                                   : "Expected instance not static method '";
    return fail(thread, kIncompatibleClassChangeError, {expected, method->sourceName(), "'"});
  }
  if (kind != InvokeSpecial && kind != NewInvokeSpecial) return method;
  return selectSpecial(thread, caller, owner, method);
}

// For a member that no MemberName may stand for, whether or not it exists.
bool refuse(Thread& thread, bool isField) {
  throwNew(thread, isField ? "java/lang/NoSuchFieldError" : "java/lang/NoSuchMethodError",
           isField ? "field resolution failed" : "method resolution failed");
  return false;
}

bool resolve(Thread& thread, Handle<Object> memberName, Class* caller) {
  Object* ownerMirror = memberName->load(offsets::MemberName_clazz);
  Object* nameString = library::MemberName_name.load(memberName.get());
  Object* type = library::MemberName_type.load(memberName.get());
  if (ownerMirror == nullptr || nameString == nullptr || type == nullptr) {
    throwIllegalArgument(thread, "nothing to resolve");
    return false;
  }
  Class* owner = classOfMirror(ownerMirror);
  const std::string nameText = toUtf8(nameString);
  const std::string descriptorText = descriptorOf(type);
  const ReferenceKind kind = referenceKindOf(memberName.get());
  const bool isField = hasFlag(memberName.get(), kIsField);

  if (owner->isPrimitive() || nameText == "<clinit>" || nameText.size() > kLongestName ||
      descriptorText.size() > kLongestName) {
    return refuse(thread, isField);
  }
  const Symbol* name = intern(nameText);
  const Symbol* descriptor = intern(descriptorText);
  if (owner->isArray()) owner = known::Object;
  if (!linkClass(thread, owner)) return false;
  if (isField) {
    // Java checks the access to a field, and whether it is static.
    const Field* field = resolveField(thread, nullptr, owner, name, descriptor);
    if (field == nullptr) return false;
    setField(memberName.get(), field,
             kind == ReferenceKind::PutField || kind == ReferenceKind::PutStatic);
    return true;
  }
  const Method* method = resolveForKind(thread, kind, caller, owner, name, descriptor);
  if (method == nullptr) return false;
  // Java makes its own invokers for invoke, invokeExact and the access methods of VarHandle.
  if (isSignaturePolymorphic(method)) return refuse(thread, isField);
  setMethod(memberName.get(), method, owner, kind == ReferenceKind::InvokeSpecial);
  return true;
}

}  // namespace

Object* resolveMemberName(Thread& thread, Handle<Object> memberName, Class* caller,
                          int32_t /*lookupModes*/, bool speculative) {
  if (targetOf<void>(memberName.get()) != nullptr || resolve(thread, memberName, caller)) {
    return memberName.get();
  }
  if (speculative && thread.exception->klass()->isSubtypeOf(known::LinkageError)) {
    thread.takeException();
  }
  return nullptr;
}

void initializeMemberName(Object* memberName, Method* method) {
  setMethod(memberName, method, method->holder, /*isSpecial=*/false);
}

// A signature-polymorphic method leaves `clazz` null, which tells Java to make an invoker.
void initializeFromReflected(Thread& /*thread*/, Object* memberName, Object* reflected) {
  if (library::Field.isClassOf(reflected)) {
    setField(memberName, fieldOfReflected(reflected), /*isSetter=*/false);
  } else if (Method* method = methodOfReflected(reflected); !isSignaturePolymorphic(method)) {
    initializeMemberName(memberName, method);
  }
}

void expandMemberName(Thread& thread, Handle<Object> memberName) {
  const auto expand = [&](const auto* member) {
    if (member == nullptr) return throwNew(thread, "java/lang/InternalError", "nothing to expand");
    if (library::MemberName_name.load(memberName.get()) == nullptr) {
      library::MemberName_name.store(memberName, internString(thread, member->name->text()));
    }
    if (!thread.hasException() && library::MemberName_type.load(memberName.get()) == nullptr) {
      library::MemberName_type.store(memberName, newString(thread, member->descriptor->text()));
    }
  };
  if (hasFlag(memberName.get(), kIsField)) {
    expand(targetOf<Field>(memberName.get()));
  } else {
    expand(targetOf<Method>(memberName.get()));
  }
}

// A field's offset and class; or a number that is negative unless the call dispatches, and the
// MemberName itself.
Array* describeTarget(Thread& thread, Handle<Object> memberName) {
  const ReferenceKind kind = referenceKindOf(memberName.get());
  const Field* field =
      hasFlag(memberName.get(), kIsField) ? targetOf<Field>(memberName.get()) : nullptr;
  const bool dispatches =
      kind == ReferenceKind::InvokeVirtual || kind == ReferenceKind::InvokeInterface;
  const int64_t number = field != nullptr ? int64_t{field->offset} : dispatches ? 0 : -1;
  return buildArray(thread, known::Object, 2, [&](size_t index) {
    if (index == 0) return box(thread, BasicType::Long, number);
    return field != nullptr ? field->holder->mirror.object : memberName.get();
  });
}

}  // namespace tazza::reflect
