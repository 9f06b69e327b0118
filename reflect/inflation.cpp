#include "reflect/inflation.h"

#include "reflect/callers.h"
#include "reflect/library.h"
#include "reflect/members.h"
#include "reflect/upcalls.h"
#include "vm/core/classes/interception.h"
#include "vm/core/classes/loader.h"
#include "vm/core/events.h"
#include "vm/core/heap/strings.h"
#include "vm/core/library.h"

namespace tazza::reflect {
namespace {

constexpr const char* kGenerator = "jdk/internal/reflect/MethodAccessorGenerator";
constexpr std::string_view kMethodAccessor = "jdk/internal/reflect/NativeMethodAccessorImpl";
constexpr std::string_view kConstructorAccessor =
    "jdk/internal/reflect/NativeConstructorAccessorImpl";
constexpr const char* kGenerateDescriptor =
    "(Ljava/lang/Class;Ljava/lang/String;[Ljava/lang/Class;Ljava/lang/Class;[Ljava/lang/Class;IZZ"
    "Ljava/lang/Class;)Ljdk/internal/reflect/MagicAccessorImpl;";
// The places of its arguments.
enum : uint8_t { kHolder = 1, kName, kParameters, kResult, kForSerialization = 8 };

constinit LibraryClass generatorClass{kGenerator};

bool isNativeAccessor(const Class* klass) {
  return isBootClass(klass, kMethodAccessor) || isBootClass(klass, kConstructorAccessor);
}

// The count of the native accessor that is asking for its replacement; 0 if none is.
int32_t callsSoFar(Thread& thread) {
  StackWalker walker(thread);
  while (walker.next() && isBootClass(walker.method->holder, kGenerator)) {
  }
  const Class* asker = walker.method->holder;
  return isNativeAccessor(asker)
             ? walker.liveArgument(0)->field<int32_t>(libraryField(asker, "numInvocations"))
             : 0;
}

const Method* targetOfGeneration(Value* arguments) {
  const std::string descriptor = methodDescriptor(
      static_cast<Array*>(arguments[kParameters].asObject()), arguments[kResult].asObject());
  return classOfMirror(arguments[kHolder].asObject())
      ->findMethod(toUtf8(arguments[kName].asObject()), descriptor);
}

Value generateAndTell(Thread& thread, Value* arguments) {
  const Value accessor = callOriginal(thread, arguments);
  if (!thread.hasException() && arguments[kForSerialization].asInt() == 0) {
    events::publish(events::Inflated{targetOfGeneration(arguments), callsSoFar(thread),
                                     accessor.asObject()->klass()});
  }
  return accessor;
}

Handle<Object> generateAccessor(Thread& thread, Handle<Object> executable) {
  const Method* target = methodOfReflected(executable.get());
  const auto generator = thread.handle(generatorClass.newInstance(thread));
  callMethod(thread, generator, "<init>", "()V");
  const auto name = thread.handle(generator ? newString(thread, target->name->text()) : nullptr);
  const auto types = [&](const char* getter) {
    return callForObject(thread, executable, getter, "()[Ljava/lang/Class;");
  };
  const auto result =
      thread.handle(target->isConstructor() ? mirrorOf(primitiveClass(BasicType::Void))
                                            : library::Method_returnType.load(executable.get()));
  return callForObject(thread, generator, "generate", kGenerateDescriptor,
                       thread.handle(mirrorOf(target->holder)), name, types("getParameterTypes"),
                       result, types("getExceptionTypes"), int32_t{target->access},
                       int32_t{target->isConstructor()}, 0, Handle<Object>());
}

}  // namespace

void traceInflation() {
  static constexpr BuiltinNative kGenerate[] = {
      {kGenerator, "generate", kGenerateDescriptor, generateAndTell}};
  intercept(kGenerate);
}

void inflateNow(Thread& thread, Handle<Object> accessor) {
  const Field* delegate = accessor->klass()->findField("delegate");
  Object* current = delegate != nullptr ? accessor->load(delegate->offset) : nullptr;
  if (current == nullptr || !isNativeAccessor(current->klass())) return;
  const char* target = isBootClass(current->klass(), kMethodAccessor) ? "method" : "c";
  const auto executable = thread.handle(current->load(libraryField(current->klass(), target)));
  // No other class can name a hidden one.
  if (methodOfReflected(executable.get())->holder->isHidden) return;
  if (const Handle<Object> generated = generateAccessor(thread, executable)) {
    std::atomic_thread_fence(std::memory_order_release);
    accessor->store(delegate->offset, generated.get());
  }
}

}  // namespace tazza::reflect
