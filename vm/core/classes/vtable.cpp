#include "vm/core/classes/vtable.h"

#include <algorithm>

#include "vm/core/classes/errors.h"

namespace tazza {
namespace {

bool isPackagePrivate(const Method* method) {
  return !method->is(kPublic) && !method->is(kProtected);
}

// A class takes a slot over if it can override any method that has ever been in it: that is the
// transitive case of JVMS 5.4.5. It came with Java 7, and older classes keep their meaning.
bool canOverrideSlot(const Class* klass, uint32_t slot) {
  for (Class* above = klass->super; above != nullptr && slot < above->vtableLength;
       above = above->super) {
    const Method* inherited = above->vtable()[slot];
    if (!isPackagePrivate(inherited) || inherited->holder->package == klass->package) {
      return true;
    }
    if (klass->majorVersion < classfile::kJava7) {
      break;
    }
  }
  return false;
}

// Whether all that takes over the slot from now on also overrides `method`. That is not so for a
// package-private method in a slot that other packages can reach: it needs one of its own as well.
bool canShareSlot(const Method* method, const Method* inherited, uint32_t slot) {
  return !isPackagePrivate(method) ||
         (isPackagePrivate(inherited) && inherited->holder->package == method->holder->package &&
          inherited->vtableIndex == static_cast<int32_t>(slot));
}

bool overrideInheritedMethods(Thread& thread, Class* klass) {
  for (uint32_t slot = 0; slot < klass->vtableLength; ++slot) {
    Method* inherited = klass->vtable()[slot];
    Method* method = klass->findMethod(inherited->name, inherited->descriptor);
    if (method == nullptr || !method->isVirtual() || !canOverrideSlot(klass, slot)) {
      continue;
    }
    if (inherited->is(kFinal)) {
      return fail(
          thread, kIncompatibleClassChangeError,
          {"class ", klass->javaName(), " overrides final method ", inherited->holder->javaName(),
           ".", method->name->text(), method->descriptor->text()});
    }
    inherited->overridden.store(true, std::memory_order_release);
    klass->vtable()[slot] = method;
    if (canShareSlot(method, inherited, slot)) {
      method->vtableIndex = static_cast<int32_t>(slot);
    }
  }
  return true;
}

void appendNewMethods(Class* klass) {
  for (Method& method : klass->methods) {
    if (method.vtableIndex == Method::kNoVtableIndex && method.isVirtual()) {
      method.vtableIndex = static_cast<int32_t>(klass->vtableLength++);
      klass->vtable()[method.vtableIndex] = &method;
    }
  }
}

}  // namespace

void inheritVtable(Class* klass) {
  if (klass->super != nullptr) {
    klass->vtableLength = klass->super->vtableLength;
    std::copy_n(klass->super->vtable(), klass->vtableLength, klass->vtable());
  }
}

bool buildVtable(Thread& thread, Class* klass) {
  inheritVtable(klass);
  if (klass->isInterface()) {
    for (Method& method : klass->methods) {
      method.overridden.store(method.isVirtual(), std::memory_order_relaxed);
    }
    return true;
  }
  if (!overrideInheritedMethods(thread, klass)) {
    return false;
  }
  appendNewMethods(klass);
  return true;
}

}  // namespace tazza
