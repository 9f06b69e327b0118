#include "jit/ir/types.h"
#include "jit/passes/passes.h"

namespace tazza::jit {

void removeAliases(Graph& graph) {
  graph.forEachNode([](Node* node) {
    node->leftIsNonNull =
        node->test.isTypeTest() && !node->inputs.empty() && isNonNull(node->input(0));
  });
  graph.forEachUse([](Node*& used) { used = original(used); });
  graph.forEachNode([](Node* node) {
    if (node->op == Op::Guard) {
      node->inputs = node->inputs.first(2);
      node->kind = Kind::Void;
    } else if (node->op == Op::LoadMetadata) {
      node->inputs = node->inputs.first(1);
    }
  });
  for (Block* block : graph.blocks) {
    std::erase_if(block->nodes, [](const Node* node) {
      return node->op == Op::Refine || node->op == Op::Checkpoint;
    });
  }
  simplifyControlFlow(graph);
}

void removeDeadCode(Graph& graph) {
  List<Node*> pending;
  graph.forEachNode([&](Node* node) {
    node->scratch = node->effect() >= Effect::Acts ? 1 : 0;
    if (node->scratch != 0) {
      pending.push_back(node);
    }
  });
  graph.startVisit();
  while (!pending.empty()) {
    Node* node = pending.back();
    pending.pop_back();
    graph.forEachNewUse(node, [&](Node* used) {
      if (used->effect() != Effect::Floating && std::exchange(used->scratch, 1) == 0) {
        pending.push_back(used);
      }
    });
  }
  const auto isDead = [](const Node* node) { return node->scratch == 0; };
  for (Block* block : graph.blocks) {
    std::erase_if(block->phis, isDead);
    std::erase_if(block->nodes, isDead);
  }
}

}  // namespace tazza::jit
