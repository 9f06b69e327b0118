// Fits the graph to the machine, and orders its blocks.
#pragma once

#include "jit/ir/graph.h"

namespace tazza::jit {

// Leaves a constant as an input only where an instruction can take it as it is.
void lower(Graph& graph);

// The order for register allocation: each loop together, and rare blocks last, so that the calls in
// them do not cost the hot path its registers. A block comes after its dominator.
List<Block*> allocationOrder(const Graph& graph);

// The order in memory, in which few jumps are taken. `destinations` gives, by a block's number,
// where a jump to it really goes; a block that is not its own destination is left out.
List<Block*> emissionOrder(const List<Block*>& allocated, std::span<Block* const> destinations);

// Whether the instruction can read this input straight from a spill slot.
bool takesSlot(const Node* node, size_t index);

inline bool fitsInImmediate(const Node* node) {
  return node->isConstant() && !node->isReal() &&
         node->immediate == static_cast<int32_t>(node->immediate);
}

}  // namespace tazza::jit
