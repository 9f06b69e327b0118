// Memory for objects, and the choice of when and what to collect.
#pragma once

#include "vm/core/threads/thread.h"

namespace tazza {

// Zeroed memory for one object, in either generation. It collects if it has to, and gives null when
// that does not help. The object must have its header before the thread's next safepoint.
char* allocateMemory(Thread& thread, size_t size);

// Before a loader defines a class. Throws if a collection leaves metadata beyond MaxMetaspaceSize.
[[nodiscard]] bool checkMetadataLimit(Thread& thread);

}  // namespace tazza
