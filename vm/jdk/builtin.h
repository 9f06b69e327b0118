// Native methods written as plain C++ functions.
//
// Such a function takes the Thread and then the Java arguments, receiver first. It asks for each
// reference as it needs it: an `Object*` or `Array*` if it is done with it before anything
// collects, a `Handle`, or the `Class*` of a mirror (null for null). `builtin<f>` lets the VM call
// it with no JNI in between, and `callFromNative<f>` is the body of a JVM_* export, so the two
// share their logic.
#pragma once

#include <span>
#include <type_traits>
#include <utility>

#include "vm/core/engine.h"
#include "vm/jdk/jni_entry.h"

namespace tazza::jdk {

// Each is defined in the file of its subject.
std::span<const BuiltinNative> objectNatives();
std::span<const BuiltinNative> systemNatives();
std::span<const BuiltinNative> threadNatives();
std::span<const BuiltinNative> traceNatives();
std::span<const BuiltinNative> callerNatives();
std::span<const BuiltinNative> referenceNatives();
std::span<const BuiltinNative> unsafeNatives();
std::span<const BuiltinNative> perfNatives();

// For a native method that has no work to do in this VM.
inline Value doNothing(Thread& /*thread*/, Value* /*arguments*/) { return {}; }

template <typename Parameter>
Parameter referenceAs(Object** slot) {
  Object* object = Handle<Object>(slot).get();
  if constexpr (std::is_same_v<Parameter, Class*>) {
    return object != nullptr ? classOfMirror(object) : nullptr;
  } else if constexpr (std::is_pointer_v<Parameter>) {
    return static_cast<Parameter>(object);
  } else {
    return Parameter(slot);
  }
}

template <typename Parameter>
Parameter argumentAs(Value& argument) {
  if constexpr (std::is_same_v<Parameter, float>) {
    return argument.asFloat();
  } else if constexpr (std::is_same_v<Parameter, double>) {
    return argument.asDouble();
  } else if constexpr (std::is_integral_v<Parameter>) {
    return static_cast<Parameter>(argument.bits);
  } else {
    return referenceAs<Parameter>(argument.objectSlot());
  }
}

template <auto kFunction>
struct NativeAdapter;

template <typename Result, typename... Parameters, Result (*kFunction)(Thread&, Parameters...)>
struct NativeAdapter<kFunction> {
  static Value fromJava(Thread& thread, Value* arguments) {
    return unpack(thread, arguments, std::index_sequence_for<Parameters...>());
  }

  template <typename... Arguments>
  static auto fromNative(JNIEnv* env, Arguments... arguments) {
    JniEntry entry(env);
    if constexpr (std::is_pointer_v<Result>) {
      return entry.local(kFunction(entry.thread, convert<Parameters>(arguments)...));
    } else {
      return kFunction(entry.thread, convert<Parameters>(arguments)...);
    }
  }

 private:
  template <size_t... kIndex>
  static Value unpack(Thread& thread, [[maybe_unused]] Value* arguments,
                      std::index_sequence<kIndex...> /*indices*/) {
    if constexpr (std::is_void_v<Result>) {
      kFunction(thread, argumentAs<Parameters>(arguments[kIndex])...);
      return {};
    } else {
      return kFunction(thread, argumentAs<Parameters>(arguments[kIndex])...);
    }
  }

  template <typename Parameter, typename Argument>
  static Parameter convert(Argument argument) {
    if constexpr (std::is_pointer_v<Argument>) {
      return referenceAs<Parameter>(handleOf(argument).slot());
    } else {
      return argument;
    }
  }
};

template <auto kFunction>
constexpr auto builtin = &NativeAdapter<kFunction>::fromJava;

template <auto kFunction, typename... Arguments>
auto callFromNative(JNIEnv* env, Arguments... arguments) {
  return NativeAdapter<kFunction>::fromNative(env, arguments...);
}

}  // namespace tazza::jdk
