#include "jit/runtime/entry_points.h"

#include <algorithm>
#include <cmath>

#include "interpreter/calls.h"
#include "jit/runtime/compile_queue.h"
#include "vm/core/classes/selection.h"
#include "vm/core/code/code.h"
#include "vm/core/events.h"
#include "vm/core/exceptions.h"
#include "vm/core/heap/heap.h"
#include "vm/core/threads/monitor.h"
#include "vm/core/threads/stop_and_suspend.h"

namespace tazza::jit::runtime {
namespace {

template <typename T>
T* metadata(Value address) {
  return fromLowAddress<T>(static_cast<uint32_t>(address.bits));
}

Value addressOf(const Method* method) { return static_cast<int32_t>(lowAddress(method)); }

}  // namespace

Value poll(Thread& thread, Value* /*arguments*/) {
  pollInJavaOrThrow(thread);
  return {};
}

Value checkStack(Thread& thread, Value* arguments) {
  // The code has compared its stack pointer, one word above the return address.
  if (reinterpret_cast<uintptr_t>(thread.compiledExit + 1) < thread.stackLimit) {
    throwStackOverflow(thread);
    return {};
  }
  return poll(thread, arguments);
}

Value recompile(Thread& thread, Value* arguments) {
  Code& code = *metadata<Code>(arguments[0]);
  code.isVeryHot = true;
  requestCompile(thread, code.method, -1);
  return {};
}

Value newInstance(Thread& thread, Value* arguments) {
  return tazza::newInstance(thread, metadata<Class>(arguments[0]));
}

Value registerFinalizer(Thread& thread, Value* arguments) {
  return tazza::registerFinalizer(thread, arguments[0].asObject());
}

Value newArray(Thread& thread, Value* arguments) {
  return tazza::newArray(thread, metadata<Class>(arguments[0]), arguments[1].asInt());
}

Value newMultiArray(Thread& thread, Value* arguments) {
  return interpreter::newMultiArrayOf(thread, metadata<Class>(arguments[0]),
                                      {arguments + 2, arguments[1].bits});
}

Value clone(Thread& thread, Value* arguments) {
  const HandleScope scope(thread);
  return cloneObject(thread, thread.handle(arguments[0].asObject()));
}

Value monitorEnter(Thread& thread, Value* arguments) {
  tazza::monitorEnter(thread, arguments[0].asObject());
  return {};
}

Value monitorExit(Thread& thread, Value* arguments) {
  return tazza::monitorExit(thread, arguments[0].asObject());
}

Value selectForHandle(Thread& thread, Value* arguments) {
  return addressOf(interpreter::selectForHandle(thread, arguments[0].asObject(),
                                                metadata<Method>(arguments[1])));
}

Value throwForFailedCheck(Thread& thread, Value* arguments) {
  const Value left = arguments[1];
  const Value right = arguments[2];
  switch (static_cast<DeoptReason>(arguments[0].asInt())) {
    case DeoptReason::OutOfBounds:
      throwIndexOutOfBounds(thread, left.asInt(), right.asInt());
      break;
    case DeoptReason::DivisionByZero: throwDivisionByZero(thread); break;
    case DeoptReason::FailedCast:
      throwClassCast(thread, left.asObject()->klass(), metadata<Class>(right));
      break;
    case DeoptReason::FailedArrayStore: throwArrayStore(thread, left.asObject()->klass()); break;
    default: throwNullPointer(thread);
  }
  return {};
}

Value selectOrNull(Thread& /*thread*/, Value* arguments) {
  auto* klass = metadata<Class>(arguments[0]);
  auto* resolved = metadata<Method>(arguments[1]);
  return addressOf(klass->isSubtypeOf(resolved->holder) ? selectMethodOrNull(klass, resolved)
                                                        : nullptr);
}

Value isSubtype(Thread& /*thread*/, Value* arguments) {
  return metadata<Class>(arguments[1])->isSubtypeOf(metadata<Class>(arguments[0]));
}

Value floatRemainder(Value left, Value right) { return std::fmod(left.asFloat(), right.asFloat()); }

Value doubleRemainder(Value left, Value right) {
  return std::fmod(left.asDouble(), right.asDouble());
}

Value identityHash(Object* object) { return tazza::identityHash(*Thread::current(), object); }

Value isBeingInitializedHere(Class* klass) {
  return klass->isInitialized() || (klass->state == ClassState::Initializing &&
                                    klass->initializingThread == Thread::current());
}

}  // namespace tazza::jit::runtime
