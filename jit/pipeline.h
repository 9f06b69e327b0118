// A compile from start to end.
#pragma once

#include "vm/core/code/compiled_code.h"

namespace tazza::jit {

// Compiles the method, or the loop at `loopIndex` unless that is negative, and installs the code.
// Null if it gave up, or if a class loaded meanwhile. The thread is the compiler's, and is safe.
const CompiledCode* compile(Thread& thread, Code& source, int loopIndex);

}  // namespace tazza::jit
