// Fits the graph to the machine, and orders its blocks.
#pragma once

#include "jit/ir/graph.h"

namespace tazza::jit {

// Leaves a constant as an input only where an instruction can take it as it is.
void lower(Graph& graph);

// The order for register allocation: each loop together, and rare blocks last, so that the calls in
// them do not cost the hot path its registers. A block comes after its dominator.
List<Block*> allocationOrder(const Graph& graph);

// The order in memory: the likely successor follows its branch, and a loop ends with its test.
List<Block*> emissionOrder(const List<Block*>& allocated);

inline bool fitsInImmediate(const Node* node) {
  return node->isConstant() && !node->isReal() &&
         node->immediate == static_cast<int32_t>(node->immediate);
}

}  // namespace tazza::jit
