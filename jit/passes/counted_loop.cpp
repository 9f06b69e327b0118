#include "jit/passes/counted_loop.h"

namespace tazza::jit {
namespace {

Node* stepOf(Node* phi, const LoopEntry& entry) {
  Node* step = nullptr;
  for (size_t edge = 0; edge < phi->inputs.size(); ++edge) {
    const Node* next = original(phi->input(edge));
    if (phi->block->predecessors[edge] == entry.block) {
      continue;
    }
    if (next->op != Op::Add || original(next->input(0)) != phi ||
        !entry.isInvariant(next->input(1)) || (step != nullptr && step != next->input(1))) {
      return nullptr;
    }
    step = next->input(1);
  }
  return step;
}

std::optional<CountedLoop> matchTest(const Loop& loop, const LoopEntry& entry, Condition stays,
                                     Node* test) {
  if (entry.isInvariant(stays.left)) {
    stays = stays.mirrored();
  }
  Node* counter = original(stays.left);
  const Relation relation = stays.test.relation;
  if (relation < Relation::NotEqual || relation > Relation::LessOrEqual ||
      counter->kind != Kind::Int || counter->op != Op::Phi || counter->block != loop.header ||
      !entry.isInvariant(stays.right)) {
    return std::nullopt;
  }
  const CountedLoop counted{counter, stays.right, stepOf(counter, entry), relation, test};
  // A phi may have become zero since the sum was last folded.
  if (counted.step == nullptr || counted.step->isConstant(0)) {
    return std::nullopt;
  }
  const bool fits = relation == Relation::NotEqual ? counted.step->isConstant(1)
                    : counted.step->isConstant() ? (counted.step->immediate > 0) == counted.rises()
                                                 : counted.rises();
  return fits ? std::optional(counted) : std::nullopt;
}

}  // namespace

Node* CountedLoop::furthest(const LoopEntry& entry) const {
  const bool includesLimit =
      relation == Relation::LessOrEqual || relation == Relation::GreaterOrEqual;
  return entry.binary(Op::Add, entry.convert(limit, Kind::Long),
                      includesLimit ? 0
                      : rises()     ? -1
                                    : 1);
}

std::optional<CountedLoop> findCounter(const Loop& loop, const LoopEntry& entry) {
  Node* branch = loop.header->last();
  if (branch->op == Op::Branch) {
    const bool staysIfTrue = loop.contains(loop.header->successors[0]);
    const Condition stays = staysIfTrue ? conditionOf(branch) : conditionOf(branch).negated();
    if (staysIfTrue != loop.contains(loop.header->successors[1])) {
      if (const auto found = matchTest(loop, entry, stays, branch)) {
        return found;
      }
    }
  }
  for (Node* node : loop.header->nodes) {
    if (node->op == Op::Guard && node->test.relation != Relation::NotEqual) {
      if (const auto found = matchTest(loop, entry, conditionOf(node), node)) {
        return found;
      }
    }
  }
  return std::nullopt;
}

std::optional<CountedLoop> findSimpleCounter(const Loop& loop, const LoopEntry& entry) {
  const auto staysInLoop = [&](const Block* block) {
    return block->loop == &loop &&
           (block == loop.header ||
            std::all_of(block->successors.begin(), block->successors.end(),
                        [&](const Block* next) { return next->loop == &loop; }));
  };
  if (entry.block == nullptr || loop.latches.size() != 1 ||
      !std::all_of(loop.blocks.begin(), loop.blocks.end(), staysInLoop) ||
      loop.hasIrreducibleCycle()) {
    return std::nullopt;
  }
  const auto counted = findCounter(loop, entry);
  return counted && counted->test->op == Op::Branch && counted->step->isConstant() &&
                 counted->relation != Relation::NotEqual
             ? counted
             : std::nullopt;
}

}  // namespace tazza::jit
