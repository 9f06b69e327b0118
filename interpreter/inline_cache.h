// Filling the inline caches: see vm/core/code/profile.h.
#pragma once

#include "vm/core/code/profile.h"
#include "vm/core/threads/frame.h"

namespace tazza::interpreter {

struct Dispatch {
  Method* target;      // Null, with an exception pending, if the call cannot be made.
  Receiver* receiver;  // Null if the cache has no room for the class.
};

// The frame's call has a receiver whose class the cache does not hold: asks the vtable or the
// itable.
Dispatch dispatchOnMiss(Thread& thread, const Frame& frame, CallSite& site, Class* klass);

}  // namespace tazza::interpreter
