// Register allocation: linear scan on SSA form, after Wimmer and Franz (2010).
#pragma once

#include "jit/x64/lifetimes.h"

namespace tazza::jit {

// Splits the lifetimes into pieces, and gives each piece a register or leaves it in memory.
void assignRegisters(Lifetimes& lifetimes);

}  // namespace tazza::jit
