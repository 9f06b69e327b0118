#include "reflect/library.h"

#include "vm/core/classes/initialization.h"
#include "vm/core/classes/loader.h"
#include "vm/core/exceptions.h"
#include "vm/core/heap/heap.h"
#include "vm/core/library.h"

namespace tazza::reflect {

Class* LibraryClass::get(Thread& thread) {
  Class* klass = found_.load(std::memory_order_acquire);
  if (klass != nullptr) return ensureInitialized(thread, klass) ? klass : nullptr;
  klass = libraryClass(thread, name_);
  if (klass != nullptr) found_.store(klass, std::memory_order_release);
  return klass;
}

Object* LibraryClass::newInstance(Thread& thread) {
  Class* klass = get(thread);
  return klass != nullptr ? tazza::newInstance(thread, klass) : nullptr;
}

bool LibraryClass::recognize(Class* klass) {
  if (!klass->loader->isBoot() || klass->name->text() != name_) return false;
  found_.store(klass, std::memory_order_release);
  return true;
}

uint32_t LibraryField::find(const Class* holder) {
  const uint32_t offset = libraryField(holder, name_);
  offset_.store(offset, std::memory_order_relaxed);
  return offset;
}

Method* LibraryMethod::get(Thread& thread) {
  const Class* holder = holder_.get(thread);
  if (holder == nullptr) return nullptr;
  Method* method = found_.load(std::memory_order_acquire);
  if (method == nullptr) {
    method = libraryMethod(holder, name_, descriptor_);
    found_.store(method, std::memory_order_release);
  }
  return method;
}

std::nullptr_t throwIllegalArgument(Thread& thread, std::string_view message) {
  throwNew(thread, "java/lang/IllegalArgumentException", message);
  return nullptr;
}

}  // namespace tazza::reflect
