// A SecurityManager may put whole packages, such as sun.misc, out of a program's reach. A loader
// that has a class already is not asked for it again, so the VM has to put the question.
#pragma once

#include "vm/core/classes/loader.h"

namespace tazza {

bool hasSecurityManager();

// Code of the protection domain, which may be null, has just been given `klass` by `loader`. False
// means an exception.
[[nodiscard]] bool checkPackageAccess(Thread& thread, Object* domain, const Loader& loader,
                                      const Class* klass);

// Null for null, and for the boot loader's classes.
Object* domainOf(const Class* klass);

}  // namespace tazza
