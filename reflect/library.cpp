#include "reflect/library.h"

#include "vm/core/classes/initialization.h"
#include "vm/core/classes/loader.h"
#include "vm/core/exceptions.h"
#include "vm/core/fatal.h"
#include "vm/core/heap/heap.h"

namespace tazza::reflect {
namespace {

[[noreturn]] void exitForLackOf(const Class* holder, const char* member) {
  exitWithError("This JDK's " + holder->javaName() + " has no " + member + " that the VM can use");
}

}  // namespace

Class* LibraryClass::get(Thread& thread) {
  Class* klass = found_.load(std::memory_order_acquire);
  if (klass == nullptr) {
    klass = loadClass(thread, bootLoader(), intern(name_));
    if (klass == nullptr) return nullptr;
    found_.store(klass, std::memory_order_release);
  }
  return ensureInitialized(thread, klass) ? klass : nullptr;
}

Object* LibraryClass::newInstance(Thread& thread) {
  Class* klass = get(thread);
  return klass != nullptr ? tazza::newInstance(thread, klass) : nullptr;
}

bool LibraryClass::recognize(Class* klass) {
  if (klass->loader != &bootLoader() || klass->name->text() != name_) return false;
  found_.store(klass, std::memory_order_release);
  return true;
}

uint32_t LibraryField::find(const Class* holder) {
  const Field* field = holder->findField(name_);
  if (field == nullptr) exitForLackOf(holder, name_);
  offset_.store(field->offset, std::memory_order_relaxed);
  return field->offset;
}

Method* LibraryMethod::get(Thread& thread) {
  const Class* holder = holder_.get(thread);
  if (holder == nullptr) return nullptr;
  Method* method = found_.load(std::memory_order_acquire);
  if (method == nullptr) {
    method = holder->findMethod(name_, descriptor_);
    if (method == nullptr) exitForLackOf(holder, name_);
    found_.store(method, std::memory_order_release);
  }
  return method;
}

std::nullptr_t throwIllegalArgument(Thread& thread, std::string_view message) {
  throwNew(thread, "java/lang/IllegalArgumentException", message);
  return nullptr;
}

}  // namespace tazza::reflect
