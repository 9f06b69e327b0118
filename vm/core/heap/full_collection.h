// Collecting the whole heap, in place.
#pragma once

#include "vm/core/heap/references.h"

namespace tazza {

// Leaves the live objects side by side in the old space, in the order that they had, and the
// nursery empty. Only while the world is stopped, and with the unloading lock.
void collectFull(ReferenceProcessor& references);

}  // namespace tazza
