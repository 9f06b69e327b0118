// Reaching the class library by name, for work that is too rare to earn a row in known.h.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "vm/core/classes/class.h"
#include "vm/core/engine.h"
#include "vm/core/heap/heap.h"

namespace tazza::jdk {

// A class of the boot loader, initialised. Null means that an exception is pending.
[[nodiscard]] Class* libraryClass(Thread& thread, std::string_view name);

// Members that every JDK 17 declares. The process ends if one is absent.
Method* libraryMethod(const Class* klass, std::string_view name, std::string_view descriptor);
uint32_t libraryField(const Class* klass, std::string_view name);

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

// An array of references, whose element `index` is `make(index)`. That may collect, and may throw.
template <typename Make>
[[nodiscard]] Array* buildArray(Thread& thread, Class* element, size_t length, Make make);
[[nodiscard]] Array* newArrayOf(Thread& thread, Class* element, size_t length);
[[nodiscard]] Array* newStringArray(Thread& thread, std::span<const std::string> texts);

// Initialises the class and allocates an instance without running a constructor, or throws
// InstantiationException.
[[nodiscard]] Object* instantiate(Thread& thread, Class* klass);

// A java.nio.ByteBuffer over memory that it does not own.
[[nodiscard]] Object* newDirectBuffer(Thread& thread, void* address, int32_t capacity);

// The text of a dotted class or package name, with slashes.
std::string internalName(Object* string);

inline Object* mirrorOf(const Class* klass) {
  return klass != nullptr ? klass->mirror.object : nullptr;
}

// The UnsatisfiedLinkError for a part of the VM's interface that tazza lacks.
void throwNotWritten(Thread& thread, std::string_view what);

template <typename Make>
Array* buildArray(Thread& thread, Class* element, size_t length, Make make) {
  const auto array = thread.handle(newArrayOf(thread, element, length));
  for (size_t index = 0; index < length && !thread.hasException(); index++) {
    const HandleScope scope(thread);
    const Object* value = make(index);
    array->put(static_cast<int32_t>(index), value);
  }
  return thread.hasException() ? nullptr : array.get();
}

}  // namespace tazza::jdk
