// A class's itable is a cache of selections, hashed by interface method. Building one for every
// class would cost start-up time for methods that are never called, and HotSpot's scan over the
// interfaces costs time at every megamorphic call. The layout is in class.h.
#pragma once

#include "vm/core/classes/class.h"

namespace tazza {

// Null if `declared` has no entry yet.
Method* findInItable(const Class* klass, const Method* declared);

void addToItable(Class* klass, const Method* declared, const Method* selected);

}  // namespace tazza
