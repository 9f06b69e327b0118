// The JDK's built-in natives. Each is a plain C++ function, as vm/core/builtin.h describes, and
// `callFromNative<f>` makes the same function the body of a JVM_* export.
#pragma once

#include <span>
#include <type_traits>

#include "vm/core/builtin.h"
#include "vm/jdk/jni_entry.h"

namespace tazza::jdk {

// Each is defined in the file of its subject.
std::span<const BuiltinNative> objectNatives();
std::span<const BuiltinNative> systemNatives();
std::span<const BuiltinNative> threadNatives();
std::span<const BuiltinNative> traceNatives();
std::span<const BuiltinNative> callerNatives();
std::span<const BuiltinNative> accessControlNatives();
std::span<const BuiltinNative> referenceNatives();
std::span<const BuiltinNative> unsafeNatives();
std::span<const BuiltinNative> perfNatives();
std::span<const BuiltinNative> runtimeBeanNatives();
std::span<const BuiltinNative> memoryBeanNatives();
std::span<const BuiltinNative> memoryNotificationNatives();
std::span<const BuiltinNative> threadBeanNatives();

template <auto kFunction>
struct NativeAdapter;

template <typename Result, typename... Parameters, Result (*kFunction)(Thread&, Parameters...)>
struct NativeAdapter<kFunction> {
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
  template <typename Parameter, typename Argument>
  static Parameter convert(Argument argument) {
    if constexpr (std::is_pointer_v<Argument>) {
      return referenceAs<Parameter>(handleOf(argument).slot());
    } else {
      return argument;
    }
  }
};

template <auto kFunction, typename... Arguments>
auto callFromNative(JNIEnv* env, Arguments... arguments) {
  return NativeAdapter<kFunction>::fromNative(env, arguments...);
}

}  // namespace tazza::jdk
