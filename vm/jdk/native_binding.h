// Which function a native method runs.
//
// Metadata holds no addresses of C++ functions, so Method::nativeBinding is an index into this
// process's table of them, with one more bit that tells a builtin from a JNI function.
#pragma once

#include <string>

#include "vm/core/classes/method.h"
#include "vm/core/threads/thread.h"

namespace tazza::jdk {

constexpr uint32_t kUnbound = 0;
constexpr uint32_t kBuiltinBit = 1U << 31;

// Each function has one entry, however often it is bound. Untouched entries cost no memory.
constexpr uint32_t kMaxNativeFunctions = 1U << 18;
extern void* nativeFunctions[kMaxNativeFunctions];

// Opens the library that holds the natives of java.base's core, or ends the process.
void openLibjava(const std::string& javaHome);

// Finds the method's function: a builtin, one in libjava, or one in a library of its loader.
// Returns the binding, or kUnbound with an exception pending.
[[nodiscard]] uint32_t bindNative(Thread& thread, Method* method);

// JNI's RegisterNatives; a null function unbinds. A method that has a builtin keeps it.
void registerNative(Method* method, void* function);

}  // namespace tazza::jdk
