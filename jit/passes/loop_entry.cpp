#include "jit/passes/loop_entry.h"

#include "jit/ir/folding.h"

namespace tazza::jit {

LoopEntry::LoopEntry(Graph& graph, const Loop& loop) : graph_(graph), loop_(loop) {
  const List<Block*>& predecessors = loop.header->predecessors;
  if (predecessors.size() != loop.latches.size() + 1) {
    return;
  }
  block = *std::find_if(predecessors.begin(), predecessors.end(),
                        [&](const Block* each) { return !loop.contains(each); });
  // The checkpoint's state is good until something is done that cannot be done again.
  for (auto node = block->nodes.rbegin(); node != block->nodes.rend(); ++node) {
    if ((*node)->op == Op::Checkpoint) {
      checkpoint_ = *node;
    }
    if ((*node)->effect() == Effect::Acts && (*node)->op != Op::Guard) {
      break;
    }
  }
}

Node* LoopEntry::append(Node* node, DeoptReason reason) const {
  if (node->op == Op::Guard) {
    node->reason = reason;
    node->state = checkpoint_->state;
    node->removed = checkpoint_->removed;
  }
  block->insertBeforeLast(node);
  return node;
}

bool LoopEntry::takesBounds(bool risky) const {
  return checkpoint_ != nullptr && !hasNote(risky ? kBoundsFailedOnce : kBoundsFailed);
}

Node* LoopEntry::appendFolded(Node* node) const {
  Node* folded = fold(graph_, node);
  return folded == node ? append(node) : folded;
}

Node* LoopEntry::binary(Op op, Node* left, Node* right) const {
  return appendFolded(graph_.newNode(op, left->kind, {left, right}));
}

Node* LoopEntry::binary(Op op, Node* left, int64_t right) const {
  return binary(op, left, graph_.integerConstant(left->kind, right));
}

Node* LoopEntry::convert(Node* value, Kind kind) const {
  return appendFolded(graph_.newNode(Op::Convert, kind, {value}));
}

Node* LoopEntry::select(const Condition& condition, Node* ifTrue, Node* ifFalse) const {
  return appendFolded(graph_.newTest(Op::Select, ifTrue->kind, condition, {ifTrue, ifFalse}));
}

void LoopEntry::require(Condition condition) const {
  if (decide(condition) != true) {
    append(graph_.newTest(Op::Guard, Kind::Void, condition), DeoptReason::LoopBounds);
  }
}

}  // namespace tazza::jit
