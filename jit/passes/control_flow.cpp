#include "jit/passes/passes.h"

namespace tazza::jit {
namespace {

// The one value that the phi merges, apart from itself; or null.
Node* soleInput(Node* phi) {
  Node* sole = nullptr;
  for (Node* input : phi->inputs) {
    if (original(input) == phi) {
      continue;
    }
    if (sole != nullptr && original(input) != original(sole)) {
      return nullptr;
    }
    sole = sole == nullptr || sole == current(input) ? current(input) : original(input);
  }
  return sole;
}

bool removeTrivialPhis(Graph& graph, Block* block) {
  bool changed = false;
  for (Node* phi : block->phis) {
    Node* value = phi->replacement == nullptr ? soleInput(phi) : nullptr;
    if (value == nullptr) {
      continue;
    }
    // Each path may have checked the value for itself. Its users must stay below all of them.
    if (std::any_of(phi->inputs.begin(), phi->inputs.end(), [&](Node* input) {
          return current(input) != value && original(input) != phi;
        })) {
      value = graph.newNode(Op::Refine, phi->kind, {value});
      value->type = phi->type;
      value->block = block;
      block->nodes.insert(block->nodes.begin(), value);
    }
    phi->replacement = value;
    changed = true;
  }
  return changed;
}

bool absorbSuccessors(Block* block) {
  bool changed = false;
  while (block->successors.size() == 1 && block->successors[0]->predecessors.size() == 1) {
    Block* next = block->successors[0];
    block->nodes.pop_back();
    for (Node* node : next->nodes) {
      block->append(node);
    }
    block->successors = std::exchange(next->successors, {});
    for (Block* successor : block->successors) {
      std::replace(successor->predecessors.begin(), successor->predecessors.end(), next, block);
    }
    changed = true;
  }
  return changed;
}

}  // namespace

void simplifyControlFlow(Graph& graph) {
  bool removedPhis = false;
  for (bool changed = true; changed; removedPhis |= changed) {
    changed = false;
    for (Block* block : graph.blocks) {
      changed |= removeTrivialPhis(graph, block);
    }
  }
  if (removedPhis) {
    graph.applyReplacements();
  }
  bool joinedBlocks = false;
  for (Block* block : graph.blocks) {
    joinedBlocks |= absorbSuccessors(block);
  }
  if (joinedBlocks) {
    graph.analyze();
  }
}

}  // namespace tazza::jit
