// Leaving compiled code for the interpreter, in the middle of a method.
#pragma once

#include "vm/core/threads/thread.h"

namespace tazza::jit {

// What the stub needs to return on the compiled frame's behalf.
struct Return {
  Value result;
  const uint8_t** returnSlot;
};

// The thread's newest compiled frame has saved its registers. Rebuilds it as interpreter frames,
// one for each inlined method, and runs them to the end. `callResult` is that of a call under way.
Return deoptimize(Thread& thread, Value callResult);

}  // namespace tazza::jit
