// The rules that every pass must keep. All faults are reported, not just the first.

#include <fmt/core.h>

#include "jit/ir/graph.h"

namespace tazza::jit {
namespace {

class Verifier {
 public:
  explicit Verifier(Graph& graph)
      : graph_(graph), positions_(Zone::array<uint32_t>(graph.nodeCount())) {}

  std::string run() {
    uint32_t position = 0;
    graph_.forEachNode([&](const Node* node) { positions_[node->id] = ++position; });
    for (const Block* block : graph_.blocks) {
      checkEdges(block);
      for (Node* phi : block->phis) {
        checkPhi(block, phi);
      }
      for (Node* node : block->nodes) {
        checkNode(block, node);
      }
    }
    return faults_;
  }

 private:
  void expect(bool holds, const Node* node, const char* rule) {
    if (!holds) {
      faults_ += fmt::format("node {} in B{}: {}\n", node->id, node->block->id, rule);
    }
  }

  void checkEdges(const Block* block) {
    for (const Block* successor : block->successors) {
      expect(successor->indexOfPredecessor(block) < successor->predecessors.size(), block->last(),
             "a successor does not list this block");
      expect(block->successors.size() == 1 || successor->predecessors.size() == 1, block->last(),
             "an edge has no block to hold its moves");
    }
  }

  void checkPhi(const Block* block, const Node* phi) {
    expect(phi->inputs.size() == block->predecessors.size(), phi, "not one input for each edge");
    for (size_t edge = 0; edge < std::min(phi->inputs.size(), block->predecessors.size()); ++edge) {
      expect(phi->input(edge)->kind == phi->kind, phi, "an input is of another kind");
      expect(reaches(phi->input(edge), block->predecessors[edge]->last()), phi,
             "an input does not reach its edge");
    }
  }

  void checkNode(const Block* block, Node* node) {
    expect(node->block == block, node, "it names another block");
    expect((node->effect() == Effect::Ends) == (node == block->last()), node,
           "a block must end with its only jump");
    for (const Node* input : node->inputs) {
      expect(input->kind != Kind::Void && input->op != Op::Removed, node, "an input has no value");
      expect(reaches(input, node), node, "an input does not reach it");
    }
    forEachStateValue(node, [&](const Node* value) {
      expect(reaches(value, node), node, "a value of its frame state does not reach it");
      expect(value->op != Op::Removed || describes(node, value), node,
             "it lacks the contents of a removed allocation");
    });
  }

  static bool describes(const Node* node, const Node* allocation) {
    const RemovedState* object = node->removed;
    while (object != nullptr && object->allocation != allocation) {
      object = object->next;
    }
    return object != nullptr;
  }

  bool reaches(const Node* value, const Node* user) const {
    if (value->effect() == Effect::Floating) {
      return true;
    }
    if (positions_[value->id] == 0) {
      return false;
    }
    return value->block == user->block ? positions_[value->id] < positions_[user->id]
                                       : value->block->dominates(user->block);
  }

  Graph& graph_;
  std::span<uint32_t> positions_;  // 0 for a node that is in no block.
  std::string faults_;
};

}  // namespace

std::string verifyGraph(Graph& graph) { return Verifier(graph).run(); }

}  // namespace tazza::jit
