// Decides when to compile. The dispatch loop only counts calls and iterations, and comes here every
// so often, on a tick. A tick is also the interpreter's safepoint poll.
#pragma once

#include "vm/core/code/code.h"

namespace tazza::interpreter {

constexpr int32_t kIterationsPerTick = 64;

// The method's frame is on top, at its first instruction. True if it now has compiled code.
bool tickCalls(Thread& thread, Code& code);

// The method's frame is on top, at `loop`. Returns the entry of code to go on in, or 0.
uintptr_t tickLoop(Thread& thread, Code& code, Instruction& loop);

}  // namespace tazza::interpreter
