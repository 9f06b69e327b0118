// A compile from start to end.
#pragma once

#include "vm/core/code/compiled_code.h"

namespace tazza::jit {

// Compiles the method, or the loop at `loopIndex` unless that is negative, and installs the code.
// It may give up, or find that a class has loaded meanwhile. The thread is the compiler's, and is
// safe.
void compile(Thread& thread, Code& source, int loopIndex);

}  // namespace tazza::jit
