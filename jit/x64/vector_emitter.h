// Machine code for an Op::VectorLoop, in AVX2.
#pragma once

#include "jit/ir/vector_program.h"
#include "jit/x64/assembler.h"

namespace tazza::jit {

// The inputs are in Thread::arguments, registers are used as by a leaf call, and a reduction ends
// up in rax.
void emitVectorLoop(Assembler& out, const VectorProgram& program, Kind resultKind);

}  // namespace tazza::jit
