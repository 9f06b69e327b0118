// What the compiler may assume of the fields inside Method, Constructor and Field.
//
// They are neither final nor @Stable, but the library sets each once, or replaces it only with
// something that does the same. So any value that a thread has seen stays good: in a constant
// object it is a constant, and elsewhere it needs no fence.
#pragma once

#include "vm/core/classes/class.h"

namespace tazza::jit {

bool isSettledByReflection(const Field* field);

// False for an accessor that the library is still to replace with a faster one.
bool isLastingValue(const Class* klass);

}  // namespace tazza::jit
