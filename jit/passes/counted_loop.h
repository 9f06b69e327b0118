// Recognising `for (i = first; i < limit; i += step)` and its like.
#pragma once

#include <optional>

#include "jit/passes/loop_entry.h"

namespace tazza::jit {

struct CountedLoop {
  Node* counter;
  Node* limit;
  // Invariant. If it is no constant, nothing has shown yet that it leads towards the limit.
  Node* step;
  // The loop goes on while this holds between the counter and the limit. It is NotEqual only with a
  // step of one.
  Relation relation;
  Node* test;  // The header's branch, or a guard in the header.

  bool rises() const {
    return relation != Relation::Greater && relation != Relation::GreaterOrEqual;
  }
  // As a long: the last value that would pass the test.
  Node* furthest(const LoopEntry& entry) const;
};

// The entry must have a block.
std::optional<CountedLoop> findCounter(const Loop& loop, const LoopEntry& entry);

// The same, for a loop that can be run in larger steps: it has no inner loop, a constant step, and
// one way out, at its test.
std::optional<CountedLoop> findSimpleCounter(const Loop& loop, const LoopEntry& entry);

}  // namespace tazza::jit
