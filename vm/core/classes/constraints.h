// Loader constraints (JVMS 5.3.4). When code of one loader uses or overrides a member of another,
// both must mean the same classes by the names in its descriptor, now and later; otherwise one
// could pass an object to code that expects another layout.
//
// A false result means that a LinkageError is pending.
#pragma once

#include "vm/core/classes/loader.h"

namespace tazza {

// For code in `from` that has resolved the member.
[[nodiscard]] bool imposeConstraints(Thread& thread, const Class* from, const Field* field);
[[nodiscard]] bool imposeConstraints(Thread& thread, const Class* from, const Method* method);
// For the methods that a class overrides or implements (JVMS 5.4.2).
[[nodiscard]] bool imposeOverridingConstraints(Thread& thread, Class* klass);

// `loader` is about to enter `klass` in its table. Returns the class that the constraints demand
// for that name, which from now on is `klass` if they demanded none. The class lock is held.
const Class* settleConstraint(Loader& loader, const Class* klass);

// Takes dead loaders and their classes out of a live loader's constraints.
void sweepConstraints(Loader& loader);

}  // namespace tazza
