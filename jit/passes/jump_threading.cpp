// An inlined method that returns true on some paths and false on others, or null and a new object,
// leaves a phi that its caller at once branches on. Each path that decides the test can skip it.
//
// The branch's two targets then become merges, with phis of their own. So this is done only if each
// use of the old phis lies below one of the two.

#include "jit/ir/folding.h"
#include "jit/passes/passes.h"

namespace tazza::jit {
namespace {

// Each takes a walk over the graph. A chain of `instanceof` needs one for each link.
constexpr int kMostMergesWithUses = 12;

std::optional<bool> outcomeFrom(const Block* block, size_t edge) {
  Condition condition = conditionOf(block->last());
  condition.left = condition.left->input(edge);
  return decide(condition);
}

bool branchesOnItsPhi(const Block* block) {
  const Node* branch = block->last();
  if (block->nodes.size() != 1 || branch->op != Op::Branch || branch->input(0)->op != Op::Phi ||
      branch->input(0)->block != block || branch->input(1)->block == block) {
    return false;
  }
  bool isDecided = false;
  for (size_t edge = 0; edge < block->predecessors.size(); ++edge) {
    if (block->predecessors[edge]->id >= block->id) {
      return false;
    }
    isDecided |= outcomeFrom(block, edge).has_value();
  }
  return isDecided;
}

// The places that name the block's phis, for each of its two ways.
using Uses = std::array<List<Node**>, 2>;

std::optional<Uses> findUses(Graph& graph, const Block* block) {
  Uses uses;
  bool isSplit = true;
  const auto note = [&](Node*& used, const Block* place) {
    if (used->op == Op::Phi && used->block == block) {
      const size_t way = block->successors[0]->dominates(place) ? 0 : 1;
      // A frame state can be shared by both ways.
      isSplit &=
          block->successors[way]->dominates(place) && !std::ranges::contains(uses[1 - way], &used);
      uses[way].push_back(&used);
    }
  };
  for (const Block* other : graph.blocks) {
    for (Node* phi : other->phis) {
      for (size_t edge = 0; edge < phi->inputs.size(); ++edge) {
        note(phi->inputs[edge], other->predecessors[edge]);
      }
    }
    if (other != block && block->dominates(other)) {
      graph.startVisit();
      for (Node* node : other->nodes) {
        graph.forEachNewUse(node, [&](Node*& used) { note(used, other); });
      }
    }
  }
  return isSplit ? std::optional(uses) : std::nullopt;
}

// Gives the branch's edge a block of its own, so that its old target can take more predecessors.
Block* detachSuccessor(Graph& graph, Block* block, size_t way) {
  Block* target = block->successors[way];
  Block* edge = block->successors[way] = graph.newBlock(target->frequency);
  edge->predecessors.push_back(block);
  target->predecessors.clear();
  graph.endWithGoto(edge, target);
  return target;
}

void copyPhis(Graph& graph, const Block* block, Block* target, const List<Node**>& uses) {
  for (Node* phi : block->phis) {
    Node* copy = graph.newPhi(target, phi->kind, {&phi, 1});
    copy->type = phi->type;
    for (Node** used : uses) {
      *used = *used == phi ? copy : *used;
    }
  }
}

void threadThrough(Graph& graph, Block* block, const Uses& uses) {
  Block* targets[2] = {};
  for (size_t edge = block->predecessors.size(); edge-- > 0;) {
    const auto outcome = outcomeFrom(block, edge);
    if (!outcome) {
      continue;
    }
    const size_t way = *outcome ? 0 : 1;
    Block*& target = targets[way];
    if (target == nullptr) {
      target = detachSuccessor(graph, block, way);
      if (!uses[way].empty()) {
        copyPhis(graph, block, target, uses[way]);
      }
    }
    for (size_t index = 0; index < target->phis.size(); ++index) {
      target->phis[index]->addInput(block->phis[index]->input(edge));
    }
    Block* from = block->predecessors[edge];
    for (Block* bypassed : {block, block->successors[way]}) {
      bypassed->frequency =
          std::max(bypassed->frequency - from->frequency, bypassed->frequency / 100);
    }
    block->removePredecessor(edge);
    from->successors.clear();
    Graph::link(from, target);
  }
}

void tidy(Graph& graph) {
  graph.analyze();
  simplifyControlFlow(graph);
}

// The common case, where only the branch uses the phi, needs no search.
void threadMergesWithoutUses(Graph& graph) {
  graph.countUses();
  List<Block*> merges;
  std::copy_if(
      graph.blocks.begin(), graph.blocks.end(), std::back_inserter(merges), [](const Block* block) {
        return block->phis.size() == 1 && block->phis[0]->scratch == 1 && branchesOnItsPhi(block);
      });
  for (Block* block : merges) {
    threadThrough(graph, block, {});
  }
  if (!merges.empty()) {
    tidy(graph);
  }
}

}  // namespace

void threadJumps(Graph& graph) {
  // The outcome of an `instanceof` that its branch no longer needs would stand in the way.
  if (std::any_of(graph.blocks.begin(), graph.blocks.end(), [](const Block* block) {
        return !block->phis.empty() && block->last()->test.isTypeTest();
      })) {
    removeDeadCode(graph);
  }
  threadMergesWithoutUses(graph);
  int tries = 0;
  for (size_t index = 0; index < graph.blocks.size() && tries < kMostMergesWithUses; ++index) {
    Block* block = graph.blocks[index];
    if (!branchesOnItsPhi(block)) {
      continue;
    }
    ++tries;
    if (const auto uses = findUses(graph, block)) {
      threadThrough(graph, block, *uses);
      tidy(graph);
      index = 0;
    }
  }
}

}  // namespace tazza::jit
