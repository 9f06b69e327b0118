// Branches and switches. A way that was never taken, though the other often was, is not compiled:
// it deoptimises. That keeps rare calls and merges out of the hot path.

#include <numeric>

#include "jit/builder/method_builder.h"
#include "jit/ir/folding.h"
#include "jit/ir/types.h"
#include "vm/core/code/liveness.h"
#include "vm/core/flags.h"

namespace tazza::jit {
namespace {

constexpr uint64_t kSamplesToPrune = 16;
// A method that has been invalidated this often is compiled whole.
constexpr int kInvalidationsToStopPruning = 4;
constexpr int kInvalidationsToStopPruningLoops = 12;
// Fewer cases than this are tested one by one, most frequent first.
constexpr size_t kCasesForTable = 5;
constexpr int64_t kMostTableEntriesPerCase = 16;

using Case = SwitchTable::Case;

// Counts race, and a way that has not been taken yet still may be.
double share(uint64_t part, uint64_t whole) {
  return (static_cast<double>(part) + 0.1) / (static_cast<double>(whole) + 0.2);
}

uint64_t totalOf(std::span<const Case> cases) {
  return std::accumulate(cases.begin(), cases.end(), uint64_t{0},
                         [](uint64_t sum, const Case& each) { return sum + each.count; });
}

}  // namespace

bool MethodBuilder::mayPrune(uint64_t samples) const {
  return samples >= kSamplesToPrune &&
         out_.compilation.source.invalidations <
             (isInHotLoop() ? kInvalidationsToStopPruningLoops : kInvalidationsToStopPruning);
}

// A way that was taken a few times only is often one that sets something up, and never runs again.
bool MethodBuilder::wasOnlyWarmUp(uint64_t count, uint64_t samples) const {
  constexpr uint64_t kMostWarmUpRuns = 32;
  constexpr uint64_t kSamplesPerWarmUpRun = 50;
  return count <= kMostWarmUpRuns && count * kSamplesPerWarmUpRun < samples && isInHotLoop() &&
         out_.compilation.source.invalidations < kInvalidationsToStopPruning;
}

bool MethodBuilder::isLeftOut(uint64_t count, uint64_t samples, uint32_t target) const {
  const bool leavesLoop = flow_.blocks[flow_.blockAt(target)].loop != flow_.blocks[block_].loop;
  if (count == 0) {
    // A loop that is compiled while it first runs has not ended yet, but it will.
    return mayPrune(samples) &&
           !(leavesLoop && code_.at(flow_.blocks[block_].start).opcode == Opcode::Loop);
  }
  return !leavesLoop && !code_.hasNote(index_, kRareWayTaken) && wasOnlyWarmUp(count, samples);
}

void MethodBuilder::buildBranch(Instruction& instruction, Opcode opcode) {
  Condition condition{{}, at(instruction.b), nullptr};
  if (opcode < Opcode::IfSame) {
    const int form = static_cast<int>(opcode) - static_cast<int>(Opcode::IfEqual);
    condition.test.relation = static_cast<Relation>(form / 2);
    condition.right =
        form % 2 == 0 ? at(instruction.c) : graph_.intConstant(instruction.smallConstant());
  } else {
    const bool equal = opcode == Opcode::IfSame || opcode == Opcode::IfNull;
    condition.test.relation = equal ? Relation::Equal : Relation::NotEqual;
    condition.right = opcode < Opcode::IfNull ? at(instruction.c) : graph_.null();
  }
  const uint32_t target = index_ + instruction.x;
  if (const auto outcome = decide(condition)) {
    jumpTo(*outcome ? target : index_ + 1);
    return;
  }

  const BranchCounts counts = instruction.counts();
  const uint64_t samples = counts.taken + counts.notTaken;
  const bool usuallyJumps = counts.taken > counts.notTaken;
  if (isLeftOut(std::min(counts.taken, counts.notTaken), samples,
                usuallyJumps ? index_ + 1 : target)) {
    const Condition usual = usuallyJumps ? condition : condition.negated();
    forgetTestedValue(instruction, opcode, !usuallyJumps);
    if (const auto type = provedType(usual)) {
      substitute(usual.left, guard(usual, DeoptReason::UntakenBranch, usual.left, *type));
    } else {
      guard(usual, DeoptReason::UntakenBranch);
    }
    jumpTo(usuallyJumps ? target : index_ + 1);
    return;
  }

  const std::span<Node*> unrefined = Zone::copy(registers_);
  const Path otherwise = out_.split(condition, share(counts.taken, samples));
  assume(condition);
  jumpTo(target);
  registers_ = unrefined;
  out_.enter(otherwise);
  assume(condition.negated());
  jumpTo(index_ + 1);
}

// A guard's frame state would keep alive the outcome of a comparison, which is then computed only
// for that. If the branch is the last to read it, any constant that sends it the rare way does as
// well.
void MethodBuilder::forgetTestedValue(const Instruction& branch, Opcode opcode, bool jumps) {
  const Liveness& liveness = livenessOf(code_);
  const int form = static_cast<int>(opcode) - static_cast<int>(Opcode::IfEqual);
  const Node* value = at(branch.b);
  const bool isOutcome = value->op == Op::ThreeWay ||
                         (value->op == Op::Select && fitsIn(at(branch.b), BasicType::Boolean));
  if (!isOutcome || opcode >= Opcode::IfSame || form % 2 == 0 || flags.StressDeopt ||
      liveness.liveAt(index_ + 1).contains(branch.b) ||
      liveness.liveAt(index_ + branch.x).contains(branch.b)) {
    return;
  }
  for (const int32_t offset : {-1, 0, 1}) {
    Condition tried{{static_cast<Relation>(form / 2)},
                    graph_.intConstant(branch.smallConstant() + offset),
                    graph_.intConstant(branch.smallConstant())};
    if (decide(tried) == jumps) {
      at(branch.b) = graph_.intConstant(branch.smallConstant() + offset);
    }
  }
}

void MethodBuilder::assume(const Condition& condition) {
  if (const auto type = provedType(condition)) {
    substitute(condition.left, out_.refine(condition.left, *type));
  }
}

void MethodBuilder::buildSwitch(const Instruction& instruction) {
  const SwitchTable& table = *instruction.linked<SwitchTable>();
  Node* key = at(instruction.b);
  if (original(key)->isConstant()) {
    jumpTo(index_ + table.select(original(key)->constant().asInt()).distance);
    return;
  }
  // Cases that share a target are kept or left out together, and those of the default go with it.
  const std::span<const Case> all = Zone::copy(table.cases);
  const Case& fallback = all.back();
  List<int32_t> taken;
  for (const Case& each : all) {
    if (each.count > 0) {
      taken.push_back(each.distance);
    }
  }
  std::sort(taken.begin(), taken.end());
  const auto wasTaken = [&](const Case& each) {
    return std::binary_search(taken.begin(), taken.end(), each.distance);
  };
  const bool prunes = !wasTaken(fallback) && mayPrune(totalOf(all));
  List<Case> cases;
  for (const Case& each : all.first(all.size() - 1)) {
    if (each.distance != fallback.distance && (!prunes || wasTaken(each))) {
      cases.push_back(each);
    }
  }

  List<Path> otherwise;
  buildCases(key, cases, otherwise, totalOf(all) - totalOf(cases));
  out_.join(otherwise);
  if (prunes) {
    deoptimize(DeoptReason::UntakenBranch);
  } else {
    jumpTo(index_ + fallback.distance);
  }
}

void MethodBuilder::buildCases(Node* key, std::span<const Case> cases, List<Path>& otherwise,
                               uint64_t otherCount) {
  uint64_t remaining = totalOf(cases) + otherCount;
  if (cases.size() < kCasesForTable) {
    const std::span<Case> byCount = Zone::copy(cases);
    std::stable_sort(byCount.begin(), byCount.end(), [](const Case& first, const Case& second) {
      return first.count > second.count;
    });
    for (const Case& each : byCount) {
      const Path next = out_.split({{Relation::Equal}, key, graph_.intConstant(each.key)},
                                   share(each.count, remaining));
      jumpTo(index_ + each.distance);
      out_.enter(next);
      remaining -= each.count;
    }
    otherwise.push_back(out_.leave());
    return;
  }
  if (int64_t{cases.back().key} - cases[0].key <
      kMostTableEntriesPerCase * static_cast<int64_t>(cases.size())) {
    buildJumpTable(key, cases, otherwise, share(remaining - otherCount, remaining));
    return;
  }
  const auto lower = cases.first(cases.size() / 2);
  const auto upper = cases.subspan(lower.size());
  const Path above = out_.split({{Relation::Less}, key, graph_.intConstant(upper[0].key)},
                                share(totalOf(lower) + otherCount / 2, remaining));
  buildCases(key, lower, otherwise, otherCount / 2);
  out_.enter(above);
  buildCases(key, upper, otherwise, otherCount / 2);
}

void MethodBuilder::buildJumpTable(Node* key, std::span<const Case> cases, List<Path>& otherwise,
                                   double probability) {
  const int32_t size = cases.back().key - cases[0].key + 1;
  Node* index = out_.binary(Op::Sub, key, graph_.intConstant(cases[0].key));
  otherwise.push_back(
      out_.split({{Relation::Below}, index, graph_.intConstant(size)}, probability));
  Path path = out_.leave();
  Block* from = path.block;
  if (from == nullptr) {
    return;
  }
  // Successor 0 takes the gaps; each distinct target gets one more.
  const std::span<uint32_t> targets = Zone::array<uint32_t>(size);
  const uint64_t total = totalOf(cases);
  List<int32_t> distances{0};
  Graph::link(from, graph_.newBlock(from->frequency * (1 - probability)));
  for (const Case& each : cases) {
    const size_t successor =
        std::find(distances.begin() + 1, distances.end(), each.distance) - distances.begin();
    if (successor == distances.size()) {
      distances.push_back(each.distance);
      Graph::link(from, graph_.newBlock(0));
    }
    from->successors[successor]->frequency +=
        from->frequency * share(each.count, total + cases.size() / 10);
    targets[each.key - cases[0].key] = static_cast<uint32_t>(successor);
  }
  Node* jump = graph_.newNode(Op::Switch, Kind::Void, {index});
  jump->targets = targets.data();
  jump->immediate = size;
  from->append(jump);

  path.block = from->successors[0];
  otherwise.push_back(path);
  for (size_t successor = 1; successor < distances.size(); ++successor) {
    path.block = from->successors[successor];
    out_.enter(path);
    jumpTo(index_ + distances[successor]);
  }
}

}  // namespace tazza::jit
