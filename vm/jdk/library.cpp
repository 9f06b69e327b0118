#include "vm/jdk/library.h"

#include <algorithm>

#include "vm/core/classes/initialization.h"
#include "vm/core/classes/loader.h"
#include "vm/core/exceptions.h"
#include "vm/core/fatal.h"
#include "vm/core/heap/strings.h"
#include "vm/core/known.h"

namespace tazza::jdk {
namespace {

[[noreturn]] void exitForMissingMember(const Class* klass, std::string_view name) {
  exitWithError("This JDK's " + klass->javaName() + " lacks the member " + std::string(name) +
                ", which tazza needs. It runs on OpenJDK 17.");
}

}  // namespace

Class* libraryClass(Thread& thread, std::string_view name) {
  Class* klass = loadClass(thread, bootLoader(), intern(name));
  return klass != nullptr && ensureInitialized(thread, klass) ? klass : nullptr;
}

Method* libraryMethod(const Class* klass, std::string_view name, std::string_view descriptor) {
  Method* method = klass->findMethod(name, descriptor);
  if (method == nullptr) {
    exitForMissingMember(klass, name);
  }
  return method;
}

uint32_t libraryField(const Class* klass, std::string_view name) {
  const Field* field = klass->findField(name);
  if (field == nullptr) {
    exitForMissingMember(klass, name);
  }
  return field->offset;
}

Array* newArrayOf(Thread& thread, Class* element, size_t length) {
  Class* arrayClass = arrayClassOf(thread, element);
  return arrayClass != nullptr ? newArray(thread, arrayClass, static_cast<int32_t>(length))
                               : nullptr;
}

Array* newStringArray(Thread& thread, std::span<const std::string> texts) {
  return buildArray(thread, known::String, texts.size(),
                    [&](size_t index) { return newString(thread, texts[index]); });
}

Object* instantiate(Thread& thread, Class* klass) {
  if (klass->is(kAbstract) || klass->isInterface() || klass->isArray() || klass->isPrimitive()) {
    throwNew(thread, "java/lang/InstantiationException",
             klass->isPrimitive() ? "" : klass->javaName());
    return nullptr;
  }
  if (klass == known::Class) {
    throwNew(thread, "java/lang/IllegalAccessException", klass->javaName());
    return nullptr;
  }
  return ensureInitialized(thread, klass) ? newInstance(thread, klass) : nullptr;
}

Object* newDirectBuffer(Thread& thread, void* address, int32_t capacity) {
  return newLibraryObject(thread, "java/nio/DirectByteBuffer", "(JI)V",
                          reinterpret_cast<int64_t>(address), capacity);
}

std::string internalName(Object* string) {
  std::string name = toUtf8(string);
  std::replace(name.begin(), name.end(), '.', '/');
  return name;
}

void throwNotWritten(Thread& thread, std::string_view what) {
  throwNew(thread, "java/lang/UnsatisfiedLinkError",
           "tazza does not implement " + std::string(what));
}

}  // namespace tazza::jdk
