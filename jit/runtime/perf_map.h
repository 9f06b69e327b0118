// Names for compiled code, for -XX:+DumpPerfMapAtExit. Code that has been freed keeps its name.
#pragma once

#include "vm/core/code/compiled_code.h"

namespace tazza::jit {

void addToPerfMap(const CompiledCode& code);
// In the format and at the path where perf looks for it.
void writePerfMap();

}  // namespace tazza::jit
