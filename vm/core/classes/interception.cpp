#include "vm/core/classes/interception.h"

#include <vector>

#include "vm/core/classes/loader.h"
#include "vm/core/intrinsics.h"
#include "vm/core/threads/stack_walker.h"

namespace tazza {
namespace {

// Never destroyed: daemon threads load classes until the process ends.
std::vector<BuiltinNative>* intercepted = nullptr;

struct Original {
  const Method* intercepted;
  Method body = {};
  Original* next = nullptr;
};
std::atomic<Original*> originals = nullptr;

void moveBody(Method& method) {
  auto* original = bootLoader().arena.make<Original>(&method);
  Method& body = original->body;
  body.holder = method.holder;
  body.name = method.name;
  body.attributes = method.attributes;
  body.access = method.access;
  body.annotations = method.annotations;
  body.setDescriptor(method.descriptor);
  original->next = originals.load();
  while (!originals.compare_exchange_weak(original->next, original)) {
  }
  method.access |= kNative;
  method.annotations = (method.annotations & kCallerSensitive) | kHidden | kLambdaFormCompiled;
  method.intrinsic = Intrinsic::None;
}

}  // namespace

void intercept(std::span<const BuiltinNative> methods) {
  if (intercepted == nullptr) intercepted = new std::vector<BuiltinNative>;
  intercepted->insert(intercepted->end(), methods.begin(), methods.end());
}

std::span<const BuiltinNative> interceptedMethods() {
  return intercepted != nullptr ? *intercepted : std::span<const BuiltinNative>();
}

void applyInterceptions(Class* klass) {
  for (const BuiltinNative& row : interceptedMethods()) {
    if (klass->name->text() != row.className) continue;
    for (Method& method : klass->methods) {
      if (method.name->text() == row.name &&
          (row.descriptor == nullptr || method.descriptor->text() == row.descriptor)) {
        moveBody(method);
      }
    }
  }
}

Method* originalOf(Method* method) {
  for (Original* original = originals.load(); original != nullptr; original = original->next) {
    if (original->intercepted == method) return &original->body;
  }
  return method;
}

Method* interceptedMethodOf(Thread& thread) {
  StackWalker walker(thread);
  walker.next();
  return walker.method;
}

Value callOriginal(Thread& thread, Value* arguments) {
  return engine.invoke(thread, originalOf(interceptedMethodOf(thread)), arguments);
}

}  // namespace tazza
