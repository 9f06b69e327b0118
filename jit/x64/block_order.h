// The two orders of a graph's blocks: one for the register allocator, and one for the machine code.
#pragma once

#include "jit/ir/graph.h"

namespace tazza::jit {

// The order for register allocation: each loop together, and rare blocks last, so that the calls in
// them do not cost the hot path its registers. A block comes after its dominator.
List<Block*> allocationOrder(const Graph& graph);

// The order in memory, in which few jumps are taken. `destinations` gives, by a block's number,
// where a jump to it really goes; a block that is not its own destination is left out.
List<Block*> emissionOrder(const List<Block*>& allocated, std::span<Block* const> destinations);

}  // namespace tazza::jit
