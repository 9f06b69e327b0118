// The place before a loop, where the loop passes put what they take out of it.
//
// A guard that moves there may fail where the loop would not have reached it. That is safe, as it
// only deoptimises. After two failures of one kind at a loop, such guards stay where they are.
#pragma once

#include "jit/ir/graph.h"

namespace tazza::jit {

class LoopEntry {
 public:
  LoopEntry(Graph& graph, const Loop& loop);

  // The one block outside the loop that leads to it; null if there are several.
  Block* block = nullptr;

  bool takesGuards() const { return checkpoint_ != nullptr && checkpoint_->immediate != 0; }
  bool takesRiskyGuards() const { return takesGuards() && !hasNote(kHoistingFailedOnce); }
  // Guards on the counter's range, which `require` makes.
  bool takesBounds(bool risky) const;
  bool isInvariant(const Node* value) const { return !loop_.contains(value->block); }
  // What a phi of the header starts as.
  Node*& initial(Node* phi) const { return phi->inputs[loop_.header->indexOfPredecessor(block)]; }
  // Iterations for each entry, by the profile.
  double trips() const { return loop_.header->frequency / block->frequency; }

  // Appends a node that is in no block's list.
  Node* append(Node* node, DeoptReason reason = DeoptReason::HoistedGuard) const;
  // These fold as they go.
  Node* binary(Op op, Node* left, Node* right) const;
  Node* binary(Op op, Node* left, int64_t right) const;
  Node* convert(Node* value, Kind kind) const;
  Node* select(const Condition& condition, Node* ifTrue, Node* ifFalse) const;
  void require(Condition condition) const;

 private:
  bool hasNote(Note note) const {
    return checkpoint_->state->code->hasNote(checkpoint_->state->index, note);
  }
  Node* appendFolded(Node* node) const;

  Graph& graph_;
  const Loop& loop_;
  const Node* checkpoint_ = nullptr;
};

}  // namespace tazza::jit
