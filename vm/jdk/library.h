// Calling the class library by name, and making its objects.
#pragma once

#include <string>
#include <string_view>

#include "vm/core/classes/class.h"
#include "vm/core/engine.h"
#include "vm/core/heap/heap.h"
#include "vm/core/library.h"

namespace tazza::jdk {

// Null if the boot loader has not loaded it. It never collects.
Class* loadedBootClass(std::string_view name);

// Finding the class may collect, so references must come as handles.
template <typename... Arguments>
Value callLibrary(Thread& thread, std::string_view className, std::string_view name,
                  std::string_view descriptor, const Arguments&... arguments) {
  static_assert((!std::is_pointer_v<Arguments> && ...));
  const Class* klass = libraryClass(thread, className);
  return klass != nullptr ? callJava(thread, libraryMethod(klass, name, descriptor), arguments...)
                          : Value();
}

// Allocates an instance and runs a constructor. Null means that an exception is pending.
template <typename... Arguments>
[[nodiscard]] Object* newLibraryObject(Thread& thread, std::string_view className,
                                       std::string_view descriptor, const Arguments&... arguments) {
  static_assert((!std::is_pointer_v<Arguments> && ...));
  Class* klass = libraryClass(thread, className);
  const auto object = thread.handle(klass != nullptr ? newInstance(thread, klass) : nullptr);
  if (object) {
    callJava(thread, libraryMethod(klass, "<init>", descriptor), object, arguments...);
  }
  return thread.hasException() ? nullptr : object.get();
}

// Initialises the class and allocates an instance without running a constructor, or throws
// InstantiationException.
[[nodiscard]] Object* instantiate(Thread& thread, Class* klass);

// A java.nio.ByteBuffer over memory that it does not own.
[[nodiscard]] Object* newDirectBuffer(Thread& thread, void* address, int32_t capacity);

// The text of a dotted class or package name, with slashes.
std::string internalName(Object* string);

// The UnsupportedOperationException for a part of the VM's interface that tazza lacks.
void throwNotWritten(Thread& thread, std::string_view what);

}  // namespace tazza::jdk
