// The compiler's thread, and the requests that wait for it.
#pragma once

#include "vm/core/code/compiled_code.h"

namespace tazza::jit {

// Engine::requestCompile.
void requestCompile(Thread& thread, Method* method, int loopIndex);

// Waits until the compiler has nothing to do.
void drainQueue(Thread& thread);

// Engine::dropDeadRequests.
void dropDeadRequests();

}  // namespace tazza::jit
