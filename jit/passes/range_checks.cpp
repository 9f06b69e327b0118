// In `for (i = first; i < limit; i += step)`, an index such as `i + offset` or `2 * i + 1` only
// ever moves one way. If it is in bounds for the first and the last value of `i`, which is checked
// before the loop, no iteration needs a check. The ends are computed as longs, so that they cannot
// wrap.

#include "jit/passes/counted_loop.h"
#include "jit/passes/passes.h"

namespace tazza::jit {
namespace {

class RangeChecks {
 public:
  RangeChecks(Graph& graph, const Loop& loop, const LoopEntry& entry, const CountedLoop& counted)
      : graph_(graph), loop_(loop), entry_(entry), counted_(counted) {}

  void run() {
    if (counted_.relation == Relation::NotEqual) {
      orderTheTest();
    }
    bool isInside = false;
    for (Block* block : loop_.blocks) {
      for (Node* node : block->nodes) {
        if (isInside && node->op == Op::Guard && node->input(0)->kind == Kind::Int) {
          eliminate(node);
        }
        isInside |= node == counted_.test;
      }
    }
    // An array's length bounds the loop, so a safepoint need not wait long for it.
    const auto isOwn = [this](const Block* block) { return block->loop == &loop_; };
    if (isBoundedByArray_ && std::all_of(loop_.blocks.begin(), loop_.blocks.end(), isOwn)) {
      std::erase_if(loop_.header->nodes, [](const Node* node) { return node->op == Op::Poll; });
    }
  }

 private:
  // An iterator's `i != size` is `i < size`, if it starts no higher.
  void orderTheTest() {
    entry_.require({{Relation::LessOrEqual}, entry_.initial(counted_.counter), counted_.limit});
    Node* test = counted_.test;
    const Test less{counted_.relation = Relation::Less};
    test->test = test->test.relation == Relation::NotEqual ? less : less.negated();
    test->inputs[0] = counted_.counter;
    test->inputs[1] = counted_.limit;
  }

  void eliminate(Node* guard) {
    const Condition check =
        entry_.isInvariant(guard->input(0)) ? conditionOf(guard).mirrored() : conditionOf(guard);
    const Relation relation = check.test.relation;
    Node* index = original(check.left);
    const int direction = directionOf(index);
    const bool isPlain = index == counted_.counter;
    // A check that some iterations skip is often skipped for the very values that would fail it.
    const bool alwaysRuns = loop_.alwaysRuns(guard->block);
    const bool isRisky = !alwaysRuns || relation != Relation::Below || !counted_.step->isConstant();
    if (direction == 0 || relation < Relation::Less || relation > Relation::Below ||
        !entry_.isInvariant(check.right) || (!alwaysRuns && !isPlain) ||
        !entry_.takesBounds(isRisky)) {
      return;
    }
    Node* lowest = valueAt(index, widen(entry_.initial(counted_.counter)));
    Node* highest = valueAt(index, last());
    if ((direction > 0) != counted_.rises()) {
      std::swap(lowest, highest);
    }
    const bool limitsFromBelow =
        relation == Relation::Greater || relation == Relation::GreaterOrEqual;
    if (limitsFromBelow) {
      require(relation, lowest, widen(check.right));
    } else {
      require(relation == Relation::Below ? Relation::Less : relation, highest, widen(check.right));
    }
    if (relation == Relation::Below) {
      require(Relation::GreaterOrEqual, lowest, graph_.longConstant(0));
      isBoundedByArray_ = true;
    } else if (!isPlain) {
      limitsFromBelow ? require(Relation::LessOrEqual, highest, graph_.longConstant(INT32_MAX))
                      : require(Relation::GreaterOrEqual, lowest, graph_.longConstant(INT32_MIN));
    }
    guard->replacement = guard->isAlias() ? guard->aliased() : graph_.null();
  }

  // 1 if the value never falls as the counter rises, -1 if it never rises, and otherwise 0. Only
  // the counter itself may be scaled, so that nothing overflows a long.
  int directionOf(const Node* value) const {
    if (value == counted_.counter) {
      return 1;
    }
    const bool isSum = value->op == Op::Add || value->op == Op::Sub;
    const bool isShift = value->op == Op::Shl || value->op == Op::Shr;
    if (!isSum && !isShift && value->op != Op::Mul) {
      return 0;
    }
    const size_t side = entry_.isInvariant(value->input(0)) ? 1 : 0;
    const Node* varying = original(value->input(side));
    const Node* fixed = value->input(1 - side);
    if (!entry_.isInvariant(fixed) || entry_.isInvariant(varying)) {
      return 0;
    }
    if (isSum) {
      return value->op == Op::Sub && side == 1 ? -directionOf(varying) : directionOf(varying);
    }
    if (varying != counted_.counter || (isShift && (side == 1 || !value->hasPlainCount()))) {
      return 0;
    }
    return fixed->isConstant() && fixed->immediate < 0 ? -1 : 1;
  }

  Node* valueAt(Node* value, Node* counter) {
    if (entry_.isInvariant(value)) {
      return widen(value);
    }
    value = original(value);
    if (value == counted_.counter) {
      return counter;
    }
    for (Node* factor : value->inputs) {
      if (value->op == Op::Mul && entry_.isInvariant(factor) && !factor->isConstant()) {
        require(Relation::GreaterOrEqual, factor, graph_.intConstant(0));
      }
    }
    const bool isShift = value->op == Op::Shl || value->op == Op::Shr;
    return entry_.binary(value->op, valueAt(value->input(0), counter),
                         isShift ? value->input(1) : valueAt(value->input(1), counter));
  }

  // The counter's last value in the loop; if the step is no constant, a bound on that.
  Node* last() {
    if (last_ != nullptr) {
      return last_;
    }
    last_ = counted_.furthest(entry_);
    Node* step = counted_.step;
    const bool isUnit = step->isConstant(1) || step->isConstant(-1);
    if (!step->isConstant()) {
      require(Relation::Greater, step, graph_.intConstant(0));
    } else if (!isUnit) {
      Node* first = widen(entry_.initial(counted_.counter));
      Node* span = entry_.binary(Op::Sub, last_, first);
      const bool masks =
          step->immediate > 0 && std::has_single_bit(static_cast<uint64_t>(step->immediate));
      Node* excess = masks ? entry_.binary(Op::And, span, step->immediate - 1)
                           : entry_.binary(Op::Rem, span, step->immediate);
      last_ = entry_.select({{counted_.rises() ? Relation::Less : Relation::Greater}, last_, first},
                            entry_.binary(Op::Sub, first, step->immediate),
                            entry_.binary(Op::Sub, last_, excess));
    }
    // Nor may the step past the last value wrap round.
    if (!isUnit ||
        (counted_.relation != Relation::Less && counted_.relation != Relation::Greater)) {
      require(counted_.rises() ? Relation::LessOrEqual : Relation::GreaterOrEqual,
              entry_.binary(Op::Add, last_, widen(step)),
              graph_.longConstant(counted_.rises() ? INT32_MAX : INT32_MIN));
    }
    return last_;
  }

  Node* widen(Node* value) { return entry_.convert(value, Kind::Long); }

  void require(Relation relation, Node* left, Node* right) {
    // `i < array.length` proves its own upper bound.
    const bool isOwnBound = relation == Relation::Less && left->op == Op::Add &&
                            left->input(1)->isConstant() && left->input(1)->immediate < 0 &&
                            left->input(0)->op == Op::Convert && right->op == Op::Convert &&
                            original(left->input(0)->input(0)) == original(right->input(0));
    if (!isOwnBound) {
      entry_.require({{relation}, left, right});
    }
  }

  Graph& graph_;
  const Loop& loop_;
  const LoopEntry& entry_;
  CountedLoop counted_;
  Node* last_ = nullptr;
  bool isBoundedByArray_ = false;
};

}  // namespace

void eliminateRangeChecks(Graph& graph) {
  for (const Loop* loop : graph.loops) {
    const LoopEntry entry(graph, *loop);
    const auto counted = entry.takesBounds(false) ? findCounter(*loop, entry) : std::nullopt;
    if (counted && entry.takesBounds(counted->relation == Relation::NotEqual)) {
      RangeChecks(graph, *loop, entry, *counted).run();
      graph.applyReplacements();
    }
  }
  if (!graph.loops.empty()) {
    numberValues(graph);
  }
}

}  // namespace tazza::jit
