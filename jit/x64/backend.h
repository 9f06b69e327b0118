// From a lowered graph to machine code in the code cache.
#pragma once

#include "jit/compilation.h"

namespace tazza::jit {

// Fills in the compilation's result, or else its failure. The space is not claimed yet.
void generateCode(Compilation& compilation);

}  // namespace tazza::jit
