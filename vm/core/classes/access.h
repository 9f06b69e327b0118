// Access control (JVMS 5.4.4), and what a class may extend (5.3.5). A false result means that an
// exception is pending.
#pragma once

#include "vm/core/classes/class.h"

namespace tazza {

[[nodiscard]] bool checkAccess(Thread& thread, const Class* from, const Class* target);
// `owner` is the class that the reference names, which may have inherited the member.
[[nodiscard]] bool checkAccess(Thread& thread, Class* from, const Class* owner, const Field* field);
[[nodiscard]] bool checkAccess(Thread& thread, Class* from, const Class* owner,
                               const Method* method);

// That each direct supertype is of the right kind, is accessible, and is neither final nor sealed
// against the class.
[[nodiscard]] bool checkSupertypes(Thread& thread, const Class* klass);

}  // namespace tazza
