#include "jit/ir/memory.h"
#include "jit/passes/loop_entry.h"
#include "jit/passes/passes.h"

namespace tazza::jit {
namespace {

// A guard on a path that this share of the iterations take is likely to hold for the others too.
constexpr double kLeastShareToHoistGuard = 0.2;

bool canHoist(const Node* node, const Loop& loop, const LoopEntry& entry, MemorySet written) {
  if (node->pinned || !std::all_of(node->inputs.begin(), node->inputs.end(),
                                   [&](const Node* input) { return entry.isInvariant(input); })) {
    return false;
  }
  if (node->op == Op::Refine) {
    return node->proof != nullptr && node->proof->block->dominates(entry.block);
  }
  if (node->op == Op::Guard) {
    const bool isUsuallyRun =
        node->block->frequency >= kLeastShareToHoistGuard * loop.header->frequency &&
        (node->reason != DeoptReason::UntakenBranch || entry.takesRiskyGuards());
    return entry.takesGuards() && (loop.alwaysRuns(node->block) || isUsuallyRun);
  }
  return node->effect() == Effect::Pure ||
         (node->effect() == Effect::Reads && (node->memory & written) == 0);
}

}  // namespace

void hoistInvariants(Graph& graph) {
  for (const Loop* loop : graph.loops) {
    const LoopEntry entry(graph, *loop);
    if (entry.block == nullptr) {
      continue;
    }
    const MemorySet written = writesOf(*loop);
    for (Block* block : loop->blocks) {
      if (block->frequency < entry.block->frequency) {
        continue;
      }
      std::erase_if(block->nodes, [&](Node* node) {
        return canHoist(node, *loop, entry, written) && entry.append(node) != nullptr;
      });
    }
  }
  // What came out of the loop may repeat what stood before it.
  if (!graph.loops.empty()) {
    numberValues(graph);
  }
}

}  // namespace tazza::jit
