// Native methods written as plain C++ functions.
//
// Such a function takes the Thread and then the Java arguments, receiver first. It asks for each
// reference as it needs it: an `Object*` or `Array*` if it is done with it before anything
// collects, a `Handle`, or the `Class*` of a mirror (null for null). `builtin<f>` is the function
// of a BuiltinNative, by which the VM calls it with no JNI in between.
#pragma once

#include <type_traits>
#include <utility>

#include "vm/core/classes/class.h"
#include "vm/core/engine.h"

namespace tazza {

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
struct BuiltinAdapter;

template <typename Result, typename... Parameters, Result (*kFunction)(Thread&, Parameters...)>
struct BuiltinAdapter<kFunction> {
  static Value call(Thread& thread, Value* arguments) {
    return unpack(thread, arguments, std::index_sequence_for<Parameters...>());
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
};

template <auto kFunction>
constexpr auto builtin = &BuiltinAdapter<kFunction>::call;

}  // namespace tazza
