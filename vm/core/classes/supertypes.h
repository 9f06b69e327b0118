// The tables that answer "is S a subtype of T?" in constant time: the display of superclasses and
// the hashed set of all other supertypes. Their layout is in class.h.
#pragma once

#include "vm/core/classes/class.h"

namespace tazza {

// Needs the class's loader, access flags, layout, superclass and direct interfaces.
void buildSupertypeTables(Class* klass);

}  // namespace tazza
