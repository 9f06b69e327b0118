#include "interpreter/calls.h"

#include <algorithm>

#include "interpreter/interpreter.h"
#include "interpreter/tiering.h"
#include "vm/core/classes/selection.h"
#include "vm/core/engine.h"
#include "vm/core/exceptions.h"
#include "vm/core/heap/heap.h"
#include "vm/core/intrinsics.h"
#include "vm/core/known.h"
#include "vm/core/threads/stop_and_suspend.h"

namespace tazza::interpreter {
namespace {

Method* targetOf(Object* memberName) {
  return fromLowAddress<Method>(memberName->field<uint32_t>(offsets::MemberName_vmTarget));
}

bool nativeStackIsFull(const Thread& thread) {
  return reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) < thread.stackLimit;
}

Value pollAfterNative(Thread& thread, const Method* method, Value result) {
  const bool isObject =
      method->signature().result == BasicType::Reference && !thread.hasException();
  const HandleScope scope(thread);
  const Handle<Object> object = thread.handle(isObject ? result.asObject() : nullptr);
  pollInJavaOrThrow(thread);
  return isObject ? object.get() : result;
}

}  // namespace

Value invoke(Thread& thread, Method* method, const Value* arguments) {
  const Anchor anchor(thread);
  Value* registers = anchor.frame->registers;
  if (nativeStackIsFull(thread) || !hasRoomForFrame(anchor.frame, registers)) [[unlikely]] {
    throwStackOverflow(thread);
    return {};
  }
  // So few that a call of memmove, which a plain copy becomes, costs more than they do.
  for (size_t index = 0; index < method->argumentCount; ++index) {
    registers[index].bits = static_cast<const volatile uint64_t&>(arguments[index].bits);
  }
  if (method->is(kNative)) {
    return callNative(thread, method, registers);
  }
  if (method->entry.load(std::memory_order_acquire) == kInterpreterEntry) {
    Code* code = prepare(thread, method);
    if (code == nullptr) {
      return {};
    }
    Frame* frame = --thread.frame;
    *frame = {method, registers, {code->instructions()}, code->profile};
    if (++code->calls < code->nextTick || !tickCalls(thread, *code)) {
      return run(thread);
    }
    ++thread.frame;
  }
  return engine.enterCompiled(thread, method, method->entry, registers);
}

Value callNative(Thread& thread, Method* method, Value* arguments) {
  *--thread.frame = {method, arguments, {nullptr}, nullptr};
  Value result = engine.callNative(thread, method, arguments);
  if (thread.safepointWanted()) [[unlikely]] {
    result = pollAfterNative(thread, method, result);
  }
  ++thread.frame;
  return result;
}

Array* newMultiArrayOf(Thread& thread, Class* klass, std::span<const Value> lengths) {
  int32_t numbers[UINT8_MAX];
  std::transform(lengths.begin(), lengths.end(), numbers,
                 [](Value length) { return length.asInt(); });
  return newMultiArray(thread, klass, {numbers, lengths.size()});
}

Code* prepare(Thread& thread, Method* method) {
  if (method->is(kAbstract)) [[unlikely]] {
    throwNew(thread, "java/lang/AbstractMethodError", "'" + method->sourceName() + "'");
    return nullptr;
  }
  Code* code = codeOf(method);
  if (code == nullptr) [[unlikely]] {
    throwNew(thread, "java/lang/InternalError",
             method->sourceName() +
                 " is too large: the limits are 65,535 locals and stack slots together, a "
                 "million instructions once subroutines are copied, and 536 million for the "
                 "product of the two");
  }
  return code;
}

Method* followLinker(Thread& thread, const Method* linker, const Value* arguments) {
  if (linker->intrinsic == Intrinsic::LinkToStatic) {
    return targetOf(arguments[linker->argumentCount - 1].asObject());
  }
  Object* receiver = arguments[0].asObject();
  if (receiver == nullptr) {
    throwNullPointer(thread);
    return nullptr;
  }
  if (linker->intrinsic == Intrinsic::InvokeBasic) {
    return targetOf(receiver->load(offsets::MethodHandle_form)->load(offsets::LambdaForm_vmentry));
  }
  Method* resolved = targetOf(arguments[linker->argumentCount - 1].asObject());
  return linker->intrinsic == Intrinsic::LinkToSpecial
             ? resolved
             : selectForHandle(thread, receiver, resolved);
}

Method* selectForHandle(Thread& thread, Object* receiver, Method* resolved) {
  if (resolved->isStaticallyBound()) {
    return resolved;
  }
  if (!receiver->klass()->isSubtypeOf(resolved->holder)) {
    throwNotImplemented(thread, receiver->klass(), resolved->holder);
    return nullptr;
  }
  return selectMethod(thread, receiver->klass(), resolved);
}

}  // namespace tazza::interpreter
