// A mispredicted branch costs some twenty cycles, and a conditional move one. But the move waits
// for both values and the test, so a branch that mostly goes one way is better left alone.

#include "jit/passes/passes.h"

namespace tazza::jit {
namespace {

constexpr double kLeastShareOfRarerWay = 0.15;
constexpr size_t kMostNodesInArm = 2;
constexpr int kMostSelects = 2;

bool isCheap(const Node* node) {
  return node->op == Op::Refine ||
         (node->isInteger() && node->op >= Op::Add && node->op <= Op::Neg) ||
         (node->isInteger() && node->op == Op::Select && node->input(0)->isInteger() &&
          !node->test.isTypeTest());
}

bool isCheapArm(const Block* arm) {
  return arm->last()->op == Op::Goto && arm->nodes.size() - 1 <= kMostNodesInArm &&
         std::all_of(arm->nodes.begin(), arm->nodes.end() - 1, isCheap);
}

// The two false ways of `a && b` meet in a block of their own, which hides the diamonds.
bool bypassEmptyMerge(Block* block) {
  if (block->predecessors.size() < 2 || !block->phis.empty() || block->nodes.size() != 1 ||
      block->last()->op != Op::Goto || block->successors[0]->id <= block->id ||
      block->loop != block->successors[0]->loop) {
    return false;
  }
  Block* merge = block->successors[0];
  const size_t edge = merge->indexOfPredecessor(block);
  for (Block* predecessor : std::exchange(block->predecessors, {})) {
    predecessor->successors.clear();
    Graph::link(predecessor, merge);
    for (Node* phi : merge->phis) {
      phi->addInput(phi->input(edge));
    }
  }
  merge->removePredecessor(edge);
  return true;
}

bool convertDiamond(Graph& graph, Block* block) {
  Node* branch = block->last();
  if (branch->op != Op::Branch) {
    return false;
  }
  Block* const arms[] = {block->successors[0], block->successors[1]};
  if (!isCheapArm(arms[0]) || !isCheapArm(arms[1]) ||
      arms[0]->successors[0] != arms[1]->successors[0]) {
    return false;
  }
  Block* merge = arms[0]->successors[0];
  const size_t edges[] = {merge->indexOfPredecessor(arms[0]), merge->indexOfPredecessor(arms[1])};
  int selects = 0;
  bool onlyConstants = true;
  for (const Node* phi : merge->phis) {
    if (original(phi->input(edges[0])) != original(phi->input(edges[1]))) {
      selects += phi->isReal() ? kMostSelects + 1 : 1;
      onlyConstants &= phi->input(edges[0])->isConstant() && phi->input(edges[1])->isConstant();
    }
  }
  // A choice between constants is usually tested again at once, and then folds into that test.
  const bool isUnpredictable =
      std::min(arms[0]->frequency, arms[1]->frequency) >= kLeastShareOfRarerWay * block->frequency;
  const bool isSimpleTest = !branch->test.isTypeTest() && !branch->input(0)->isReal();
  if (selects > kMostSelects || !(onlyConstants || (isUnpredictable && isSimpleTest))) {
    return false;
  }

  for (Block* arm : arms) {
    for (Node* node : std::span(arm->nodes).first(arm->nodes.size() - 1)) {
      if (node->op == Op::Refine) {
        node->replacement = node->aliased();
      } else {
        block->insertBeforeLast(node);
      }
    }
  }
  for (Node* phi : merge->phis) {
    Node*& kept = phi->inputs[edges[0]];
    Node* other = phi->input(edges[1]);
    if (kept == other) {
      continue;
    }
    if (current(kept) != current(other)) {
      kept = graph.newTest(Op::Select, phi->kind, conditionOf(branch), {kept, other});
      block->insertBeforeLast(kept);
    }
    // The arms' aliases are gone, and value numbering may take an equal choice from before the
    // checks. What relies on the phi's type must stay here.
    if (phi->kind == Kind::Reference) {
      kept = graph.newNode(Op::Refine, phi->kind, {kept});
      kept->type = phi->type;
      block->insertBeforeLast(kept);
    }
  }
  branch->op = Op::Goto;
  branch->inputs = {};
  block->successors = {merge};
  merge->predecessors[edges[0]] = block;
  merge->removePredecessor(edges[1]);
  return true;
}

}  // namespace

void convertToSelects(Graph& graph) {
  bool changed = false;
  // Inner diamonds come first.
  for (auto block = graph.blocks.rbegin(); block != graph.blocks.rend(); ++block) {
    changed |= bypassEmptyMerge(*block) || convertDiamond(graph, *block);
  }
  if (changed) {
    graph.analyze();
    graph.applyReplacements();
    simplifyControlFlow(graph);
  }
}

}  // namespace tazza::jit
