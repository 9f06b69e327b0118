// Which classes are verified, and by which verifier (JVMS 4.10 and 5.4.1).
#pragma once

#include "vm/core/classes/class.h"

namespace tazza {

// May load other classes. A false result means that an exception is pending.
[[nodiscard]] bool verifyClass(Thread& thread, Class* klass);

}  // namespace tazza
