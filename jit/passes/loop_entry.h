// The place before a loop, where the loop passes put what they take out of it.
//
// A guard that moves there may fail where the loop would not have reached it. That is safe, as it
// only deoptimises; and after two failures at a loop its guards stay where they are.
#pragma once

#include "jit/ir/graph.h"

namespace tazza::jit {

class LoopEntry {
 public:
  explicit LoopEntry(const Loop& loop);

  // The one block outside the loop that leads to it; null if there are several.
  Block* block = nullptr;

  bool takesGuards() const { return checkpoint_ != nullptr; }
  bool isInvariant(const Node* value) const { return !loop_.contains(value->block); }
  // Appends a node that is in no block's list.
  Node* append(Node* node) const;

 private:
  const Loop& loop_;
  const Node* checkpoint_ = nullptr;
};

}  // namespace tazza::jit
