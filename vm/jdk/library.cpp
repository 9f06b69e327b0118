#include "vm/jdk/library.h"

#include <algorithm>

#include "vm/core/classes/initialization.h"
#include "vm/core/classes/loader.h"
#include "vm/core/exceptions.h"
#include "vm/core/heap/strings.h"
#include "vm/core/known.h"

namespace tazza::jdk {

Class* loadedBootClass(std::string_view name) {
  return findLoadedClass(bootLoader(), intern(name));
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
  throwNew(thread, "java/lang/UnsupportedOperationException",
           "tazza does not implement " + std::string(what));
}

}  // namespace tazza::jdk
