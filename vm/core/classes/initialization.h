// Linking and initialising classes (JVMS 5.4 and 5.5). False means that an exception is pending.
#pragma once

#include "vm/core/classes/class.h"

namespace tazza {

[[nodiscard]] bool linkClass(Thread& thread, Class* klass);

[[nodiscard]] bool initializeSlowly(Thread& thread, Class* klass);

// Also true while the calling thread is itself initialising the class.
[[nodiscard]] inline bool ensureInitialized(Thread& thread, Class* klass) {
  return klass->isInitialized() || initializeSlowly(thread, klass);
}

}  // namespace tazza
