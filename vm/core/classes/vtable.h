// Builds a class's vtable: the superclass's, with overriding methods (JVMS 5.4.5) put in, and then
// the new ones. Default methods take no slots; they are reached through the itable.
//
// A call of method `m` runs whatever is in slot `m.vtableIndex`. Because of package-private methods
// several slots can have one name and descriptor, and one method can fill several slots.
#pragma once

#include "vm/core/classes/class.h"

namespace tazza {

void inheritVtable(Class* klass);

// Needs room for the superclass's slots and for every virtual method of the class. It throws if the
// class overrides a final method.
[[nodiscard]] bool buildVtable(Thread& thread, Class* klass);

}  // namespace tazza
