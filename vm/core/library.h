// Reaching the class library by name, for work that is too rare to earn a row in known.h; and
// building the arrays that native methods return.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "vm/core/classes/class.h"
#include "vm/core/threads/thread.h"

namespace tazza {

// A class of the boot loader, initialised. Null means that an exception is pending.
[[nodiscard]] Class* libraryClass(Thread& thread, std::string_view name);

// Members that every JDK 17 declares. The process ends if one is absent.
Method* libraryMethod(const Class* klass, std::string_view name, std::string_view descriptor);
uint32_t libraryField(const Class* klass, std::string_view name);

inline Object* mirrorOf(const Class* klass) {
  return klass != nullptr ? klass->mirror.object : nullptr;
}

// An array of references. A null `element` means that finding it threw, and gives null.
[[nodiscard]] Array* newArrayOf(Thread& thread, Class* element, size_t length);
[[nodiscard]] Array* newStringArray(Thread& thread, std::span<const std::string> texts);

// The same, with `make(index)` at each index. That may collect, and may throw.
template <typename Make>
[[nodiscard]] Array* buildArray(Thread& thread, Class* element, size_t length, Make make) {
  const HandleScope scope(thread);
  const Handle<Array> array = thread.handle(newArrayOf(thread, element, length));
  for (size_t index = 0; index < length && !thread.hasException(); ++index) {
    const HandleScope elementScope(thread);
    const Object* value = make(index);
    array->put(static_cast<int32_t>(index), value);
  }
  return thread.hasException() ? nullptr : array.get();
}

}  // namespace tazza
