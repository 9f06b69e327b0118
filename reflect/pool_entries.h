// A class's constant pool as jdk.internal.reflect.ConstantPool shows it. The indices come from
// annotations, which nothing has checked, so a bad one is an IllegalArgumentException.
#pragma once

#include <initializer_list>

#include "vm/core/classes/class.h"
#include "vm/core/threads/thread.h"

namespace tazza::reflect {

// Null, with no exception, for an array class or a primitive type.
Object* newConstantPool(Thread& thread, Class* klass);

// Whether the entry exists and, unless `tags` is empty, has one of them.
[[nodiscard]] bool checkPoolEntry(Thread& thread, const Class* klass, int32_t index,
                                  std::initializer_list<classfile::Tag> tags);
[[nodiscard]] bool checkMemberEntry(Thread& thread, const Class* klass, int32_t index);

// Without loading, an entry whose class is not loaded gives null.
enum class Loading : bool { Forbidden, Allowed };
Object* classEntry(Thread& thread, Class* klass, int32_t index, Loading loading);
Object* methodEntry(Thread& thread, Class* klass, int32_t index, Loading loading);
Object* fieldEntry(Thread& thread, Class* klass, int32_t index, Loading loading);

// A String[] of class, name and descriptor, and one of name and descriptor.
[[nodiscard]] Array* memberEntryNames(Thread& thread, Class* klass, int32_t index);
[[nodiscard]] Array* nameAndTypeEntryNames(Thread& thread, Class* klass, int32_t index);

}  // namespace tazza::reflect
