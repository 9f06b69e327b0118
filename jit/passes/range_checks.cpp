// In `for (i = first; i < limit; i += step)`, an index `i + offset` lies between `first + offset`
// and `limit - 1 + offset`. If both are in bounds before the loop, no iteration needs a check. The
// ends are computed as longs, so that they cannot wrap.

#include "jit/ir/folding.h"
#include "jit/passes/loop_entry.h"
#include "jit/passes/passes.h"

namespace tazza::jit {
namespace {

struct CountedLoop {
  Node* counter;
  Node* first;
  Node* limit;
  int32_t step;
  int32_t lastFromLimit;  // Added to the limit, this gives the furthest value inside the loop.
  const Node* inside;     // The counter has passed its test from this node on.
};

std::optional<int32_t> stepOf(Node* phi, const LoopEntry& entry) {
  std::optional<int64_t> step;
  for (size_t edge = 0; edge < phi->inputs.size(); ++edge) {
    const Node* next = original(phi->input(edge));
    if (phi->block->predecessors[edge] == entry.block) {
      continue;
    }
    if (next->op != Op::Add || original(next->input(0)) != phi || !next->input(1)->isConstant() ||
        step.value_or(next->input(1)->immediate) != next->input(1)->immediate) {
      return std::nullopt;
    }
    step = next->input(1)->immediate;
  }
  return step;
}

std::optional<CountedLoop> matchTest(const Loop& loop, const LoopEntry& entry, Condition stays,
                                     const Node* inside) {
  Relation relation = stays.test.relation;
  if (relation < Relation::Less || relation > Relation::LessOrEqual ||
      stays.left->kind != Kind::Int) {
    return std::nullopt;
  }
  bool rises = relation == Relation::Less || relation == Relation::LessOrEqual;
  const bool isStrict = relation == Relation::Less || relation == Relation::Greater;
  if (entry.isInvariant(stays.left)) {
    std::swap(stays.left, stays.right);
    rises = !rises;
  }
  Node* counter = original(stays.left);
  if (counter->op != Op::Phi || counter->block != loop.header || !entry.isInvariant(stays.right)) {
    return std::nullopt;
  }
  const auto step = stepOf(counter, entry);
  if (!step || (*step > 0) != rises) {
    return std::nullopt;
  }
  return CountedLoop{counter,
                     counter->input(loop.header->indexOfPredecessor(entry.block)),
                     stays.right,
                     *step,
                     isStrict ? (rises ? -1 : 1) : 0,
                     inside};
}

// The test is the header's branch or, if the loop has never been seen to end, a guard.
std::optional<CountedLoop> findCounter(const Loop& loop, const LoopEntry& entry) {
  for (const Node* node : loop.header->nodes) {
    std::optional<CountedLoop> found;
    if (node->op == Op::Guard) {
      found = matchTest(loop, entry, conditionOf(node), node);
    } else if (node->op == Op::Branch) {
      const bool staysIfTrue = loop.contains(loop.header->successors[0]);
      if (staysIfTrue != loop.contains(loop.header->successors[1])) {
        found = matchTest(loop, entry,
                          staysIfTrue ? conditionOf(node) : conditionOf(node).negated(), node);
      }
    }
    if (found) {
      return found;
    }
  }
  return std::nullopt;
}

class RangeChecks {
 public:
  RangeChecks(Graph& graph, const Loop& loop, const LoopEntry& entry, const CountedLoop& counted)
      : graph_(graph), loop_(loop), entry_(entry), counted_(counted) {}

  void run() {
    bool isInside = false;
    for (Block* block : loop_.blocks) {
      for (Node* node : block->nodes) {
        if (isInside && node->op == Op::Guard && loop_.alwaysRuns(block)) {
          eliminate(node);
        }
        isInside |= node == counted_.inside;
      }
    }
    // An array's length bounds the loop, so a safepoint need not wait long for it.
    if (last_ != nullptr && loop_.blocks.size() == blocksOfItsOwn()) {
      std::erase_if(loop_.header->nodes, [](const Node* node) { return node->op == Op::Poll; });
    }
  }

 private:
  size_t blocksOfItsOwn() const {
    return std::count_if(loop_.blocks.begin(), loop_.blocks.end(),
                         [this](const Block* block) { return block->loop == &loop_; });
  }

  void eliminate(Node* guard) {
    if (guard->test.relation != Relation::Below || guard->input(0)->kind != Kind::Int ||
        !guard->isAlias() || !entry_.isInvariant(guard->input(1))) {
      return;
    }
    Node* offset = offsetOf(original(guard->input(0)));
    if (offset == nullptr) {
      return;
    }
    if (last_ == nullptr) {
      last_ = add(Op::Add, widen(counted_.limit), graph_.longConstant(counted_.lastFromLimit));
      // Nor may the step past the last value wrap round.
      if (std::abs(int64_t{counted_.step}) > std::abs(counted_.lastFromLimit)) {
        const bool rises = counted_.step > 0;
        require(rises ? Relation::LessOrEqual : Relation::GreaterOrEqual, last_,
                graph_.longConstant(int64_t{rises ? INT32_MAX : INT32_MIN} - counted_.step));
      }
    }
    Node* lowest = widen(counted_.first);
    Node* highest = last_;
    if (counted_.step < 0) {
      std::swap(lowest, highest);
    }
    require(Relation::GreaterOrEqual, add(Op::Add, lowest, offset), graph_.longConstant(0));
    require(Relation::Less, add(Op::Add, highest, offset), widen(guard->input(1)));
    guard->replacement = guard->aliased();
  }

  // What the index adds to the counter, as a long; null if the index is anything else.
  Node* offsetOf(const Node* index) {
    if (index == counted_.counter) {
      return graph_.longConstant(0);
    }
    if (index->op != Op::Add && index->op != Op::Sub) {
      return nullptr;
    }
    for (size_t side = 0; side < (index->op == Op::Add ? 2 : 1); ++side) {
      Node* other = index->input(1 - side);
      Node* inner = entry_.isInvariant(other) ? offsetOf(original(index->input(side))) : nullptr;
      if (inner != nullptr) {
        return add(index->op, inner, widen(other));
      }
    }
    return nullptr;
  }

  Node* append(Node* node) {
    Node* folded = fold(graph_, node);
    return folded == node ? entry_.append(node) : folded;
  }
  Node* widen(Node* value) { return append(graph_.newNode(Op::Convert, Kind::Long, {value})); }
  Node* add(Op op, Node* left, Node* right) {
    return append(graph_.newNode(op, Kind::Long, {left, right}));
  }

  void require(Relation relation, Node* left, Node* right) {
    // `i < array.length` proves its own upper bound.
    if (relation == Relation::Less && left->op == Op::Add && left->input(1)->isConstant() &&
        left->input(1)->immediate < 0 && left->input(0)->op == Op::Convert &&
        right->op == Op::Convert &&
        original(left->input(0)->input(0)) == original(right->input(0))) {
      return;
    }
    Condition condition{{relation}, left, right};
    if (decide(condition) != true) {
      entry_.append(graph_.newTest(Op::Guard, Kind::Void, condition));
    }
  }

  Graph& graph_;
  const Loop& loop_;
  const LoopEntry& entry_;
  const CountedLoop& counted_;
  Node* last_ = nullptr;
};

}  // namespace

void eliminateRangeChecks(Graph& graph) {
  for (const Loop* loop : graph.loops) {
    const LoopEntry entry(*loop);
    if (const auto counted = entry.takesGuards() ? findCounter(*loop, entry) : std::nullopt) {
      RangeChecks(graph, *loop, entry, *counted).run();
    }
  }
  if (!graph.loops.empty()) {
    graph.applyReplacements();
    numberValues(graph);
  }
}

}  // namespace tazza::jit
