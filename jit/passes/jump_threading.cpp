// An inlined method that returns true on some paths and false on others leaves a phi of constants,
// which its caller at once branches on. Each of those paths can skip the branch.

#include "jit/ir/folding.h"
#include "jit/passes/passes.h"

namespace tazza::jit {
namespace {

// The block must define nothing that is used after it, since some paths will now bypass it.
bool onlyBranchesOnItsPhi(const Block* block) {
  return block->phis.size() == 1 && block->nodes.size() == 1 && block->last()->op == Op::Branch &&
         block->last()->input(0) == block->phis[0] && block->phis[0]->scratch == 1 &&
         (block->loop == nullptr || block->loop->header != block);
}

// Gives the branch's edge a block of its own, so that its old target can take more predecessors.
Block* detachSuccessor(Graph& graph, Block* block, size_t index) {
  Block* target = block->successors[index];
  Block* edge = block->successors[index] = graph.newBlock(target->frequency);
  edge->predecessors.push_back(block);
  target->predecessors.clear();
  graph.endWithGoto(edge, target);
  return target;
}

bool threadThrough(Graph& graph, Block* block) {
  Block* targets[2] = {};
  for (size_t edge = block->predecessors.size(); edge-- > 0;) {
    Condition condition = conditionOf(block->last());
    condition.left = block->phis[0]->input(edge);
    const auto outcome = decide(condition);
    if (!outcome || block->predecessors[edge]->successors.size() != 1) {
      continue;
    }
    const size_t way = *outcome ? 0 : 1;
    if (targets[way] == nullptr) {
      targets[way] = detachSuccessor(graph, block, way);
    }
    Block* from = block->predecessors[edge];
    block->removePredecessor(edge);
    from->successors.clear();
    Graph::link(from, targets[way]);
  }
  return targets[0] != nullptr || targets[1] != nullptr;
}

}  // namespace

void threadJumps(Graph& graph) {
  graph.countUses();
  bool changed = false;
  for (size_t index = 0, count = graph.blocks.size(); index < count; ++index) {
    Block* block = graph.blocks[index];
    changed |= onlyBranchesOnItsPhi(block) && threadThrough(graph, block);
  }
  if (changed) {
    graph.analyze();
    simplifyControlFlow(graph);
  }
}

}  // namespace tazza::jit
