// Constant folding and algebra. The builder folds each node as it makes it, and value numbering
// folds again once other passes have learnt more.
#pragma once

#include <optional>

#include "jit/ir/graph.h"

namespace tazza::jit {

// A node that exists already and equals this one; or else the node itself, perhaps rewritten in a
// simpler form.
Node* fold(Graph& graph, Node* node);

// The outcome, if it is known. Otherwise the condition is left in its simplest form, with any
// constant on the right.
std::optional<bool> decide(Condition& condition);

// Whether an int is sure to be a value of the narrower type.
bool fitsIn(Node* value, BasicType type);

}  // namespace tazza::jit
