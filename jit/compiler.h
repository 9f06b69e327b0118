// The compiler, as the launcher sees it.
#pragma once

#include "vm/core/threads/thread.h"

namespace tazza::jit {

// Reserves the code cache and fills in the compiler's part of `engine`.
void initialize();

// At exit, on a running thread: finishes the queued compiles if anyone listens to events, so that
// a short run logs the same every time, and writes the perf map if it was asked for.
void shutDown(Thread& thread);

}  // namespace tazza::jit
