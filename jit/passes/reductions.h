// Recognising a loop's phi that gathers a sum, an extreme or a hash, so that lanes can share the
// work.
#pragma once

#include "jit/ir/vector_program.h"
#include "jit/passes/loop_entry.h"

namespace tazza::jit {

// Whether the value is computed from the phi, within one iteration.
bool dependsOn(Node* value, const Node* phi, const LoopEntry& entry);

// `next` is the phi's value for the next iteration. Floating-point sums do not qualify, since their
// order matters.
std::optional<VectorReduction> findReduction(Node* phi, Node* next, const LoopEntry& entry);

}  // namespace tazza::jit
