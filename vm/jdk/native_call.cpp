// Calling a native method: a builtin directly, a JNI function by the System V convention.
//
// That convention deals integers and floating-point values into two separate rows of registers, and
// puts what is left over on the stack in order. A callee ignores registers and stack words that it
// did not ask for. So one C++ function type, with every register filled and a block of stack words
// after them, can call any JNI function, and no stub has to be generated.
#include <array>
#include <tuple>

#include "vm/core/threads/monitor.h"
#include "vm/jdk/boot.h"
#include "vm/jdk/jni_table.h"
#include "vm/jdk/library.h"
#include "vm/jdk/native_binding.h"

namespace tazza::jdk {
namespace {

class JniArguments {
 public:
  // A structure of these two members comes back in both result registers.
  struct Result {
    uint64_t integer;
    double floating;
  };

  void addPointer(const void* pointer) { addInteger(reinterpret_cast<uintptr_t>(pointer)); }

  void add(Kind kind, Value& argument) {
    if (kind == Kind::Reference) {
      addPointer(argument.asObject() != nullptr ? argument.objectSlot() : nullptr);
    } else if (kind == Kind::Int || kind == Kind::Long) {
      addInteger(argument.bits);
    } else if (floatCount_ < floats_.size()) {
      floats_[floatCount_++] = argument.asDouble();
    } else {
      stack_[stackCount_++] = argument.bits;
    }
  }

  Result call(void* function) const {
    if (floatCount_ + stackCount_ == 0) [[likely]] {
      using Function = Result(uint64_t, uint64_t, uint64_t, uint64_t, uint64_t, uint64_t);
      return std::apply(reinterpret_cast<Function*>(function), integers_);
    }
    return stackCount_ <= kFewStackWords ? callWith<kFewStackWords>(function)
                                         : callWith<kMaxArguments>(function);
  }

 private:
  // Enough for nearly every method, and cheap to copy.
  static constexpr size_t kFewStackWords = 6;

  void addInteger(uint64_t bits) {
    if (integerCount_ < integers_.size()) {
      integers_[integerCount_++] = bits;
    } else {
      stack_[stackCount_++] = bits;
    }
  }

  template <size_t kWords>
  [[gnu::noinline]] Result callWith(void* function) const {
    using Stack = std::array<uint64_t, kWords>;
    using Function = Result(uint64_t, uint64_t, uint64_t, uint64_t, uint64_t, uint64_t, double,
                            double, double, double, double, double, double, double, Stack);
    return reinterpret_cast<Function*>(function)(
        integers_[0], integers_[1], integers_[2], integers_[3], integers_[4], integers_[5],
        floats_[0], floats_[1], floats_[2], floats_[3], floats_[4], floats_[5], floats_[6],
        floats_[7], *reinterpret_cast<const Stack*>(stack_.data()));
  }

  size_t integerCount_ = 0;
  size_t floatCount_ = 0;
  size_t stackCount_ = 0;
  // What lies beyond the counts is passed but never used, so it is not worth clearing.
  std::array<uint64_t, 6> integers_ = {};
  std::array<double, 8> floats_;
  std::array<uint64_t, kMaxArguments> stack_;
};

// C leaves rubbish above a narrow result, and takes any non-zero byte for true.
Value normalize(BasicType type, JniArguments::Result result) {
  switch (type) {
    case BasicType::Boolean: return static_cast<jboolean>(result.integer) != 0;
    case BasicType::Byte: return static_cast<jbyte>(result.integer);
    case BasicType::Char: return static_cast<jchar>(result.integer);
    case BasicType::Short: return static_cast<jshort>(result.integer);
    case BasicType::Int: return static_cast<jint>(result.integer);
    case BasicType::Long: return static_cast<jlong>(result.integer);
    case BasicType::Float: return Value(result.floating).asFloat();
    case BasicType::Double: return result.floating;
    case BasicType::Reference: return objectOf(reinterpret_cast<jobject>(result.integer));
    case BasicType::Void: break;
  }
  return {};
}

[[gnu::noinline]] Value callJni(Thread& thread, const Method* method, void* function,
                                Value* arguments) {
  const NativeLocals locals(thread);
  JniArguments native;
  native.addPointer(envOf(thread));
  native.addPointer(method->is(kStatic) ? thread.handles.push(mirrorOf(method->holder))
                                        : (arguments++)->objectSlot());
  const Signature& signature = method->signature();
  for (const BasicType type : signature.parameters) {
    native.add(kindOf(type), *arguments++);
  }
  becomeSafe(thread);
  const JniArguments::Result result = native.call(function);
  becomeRunning(thread);
  return thread.hasException() ? Value() : normalize(signature.result, result);
}

Value callBound(Thread& thread, const Method* method, uint32_t binding, Value* arguments) {
  void* function = nativeFunctions[binding & ~kBuiltinBit];
  if ((binding & kBuiltinBit) != 0) {
    return reinterpret_cast<decltype(BuiltinNative::function)>(function)(thread, arguments);
  }
  return callJni(thread, method, function, arguments);
}

[[gnu::noinline]] Value bindOrLockAndCall(Thread& thread, Method* method, Value* arguments) {
  uint32_t binding = method->nativeBinding.load(std::memory_order_acquire);
  if (binding == kUnbound) {
    binding = bindNative(thread, method);
  }
  if (binding == kUnbound) {
    return {};
  }
  if (!method->is(kSynchronized)) {
    return callBound(thread, method, binding, arguments);
  }
  const auto lock =
      thread.handle(method->is(kStatic) ? mirrorOf(method->holder) : arguments[0].asObject());
  monitorEnter(thread, lock.get());
  const Value result = callBound(thread, method, binding, arguments);
  return monitorExit(thread, lock.get()) ? result : Value();
}

}  // namespace

Value callNative(Thread& thread, Method* method, Value* arguments) {
  const HandleScope scope(thread);
  const uint32_t binding = method->nativeBinding.load(std::memory_order_acquire);
  if (binding == kUnbound || method->is(kSynchronized)) [[unlikely]] {
    return bindOrLockAndCall(thread, method, arguments);
  }
  return callBound(thread, method, binding, arguments);
}

}  // namespace tazza::jdk
