// Fits the graph to the machine.
#pragma once

#include "jit/ir/graph.h"

namespace tazza::jit {

// Leaves a constant as an input only where an instruction can take it as it is.
void lower(Graph& graph);

// Whether the instruction can read this input straight from a spill slot.
bool takesSlot(const Node* node, size_t index);

}  // namespace tazza::jit
