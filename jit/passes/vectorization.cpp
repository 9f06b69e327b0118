// A counted loop whose body is plain arithmetic on successive elements of arrays gets one node
// before it, which does most of the iterations with vector instructions. The loop stays, to do the
// rest.
//
// The node holds a small program (vector_program.h) and to the allocator it is a call. So there are
// no vector values in the graph, in frames or in deoptimisation.

#include <functional>

#include "jit/ir/memory.h"
#include "jit/passes/counted_loop.h"
#include "jit/passes/passes.h"
#include "jit/passes/reductions.h"
#include "jit/x64/processor.h"

namespace tazza::jit {
namespace {

constexpr size_t kMostNodes = 48;
// Vector iterations for each entry, by the profile, that pay for setting them up.
constexpr double kLeastVectorTrips = 2.5;

bool isWide(Kind kind) { return kind == Kind::Long || kind == Kind::Double; }

// Whether AVX2 has it.
bool isSupported(const Node* node) {
  const Kind from = node->input(0)->kind;
  switch (node->op) {
    case Op::Add:
    case Op::Sub:
    case Op::Mul:
    case Op::And:
    case Op::Or:
    case Op::Xor:
    case Op::Neg:
    case Op::Abs:
    case Op::Sqrt:
    case Op::Reinterpret: return true;
    case Op::Narrow: return node->stored != BasicType::Boolean;
    case Op::Div: return node->isReal();
    case Op::Shl:
    case Op::Ushr: return node->hasPlainCount();
    case Op::Shr: return node->hasPlainCount() && node->kind == Kind::Int;
    case Op::Convert: return from == Kind::Int || node->isReal() == node->input(0)->isReal();
    case Op::Select:
      return node->isInteger() && from == node->kind && node->test.relation < Relation::Below;
    default: return false;
  }
}

class Vectorizer {
 public:
  Vectorizer(Graph& graph, const Loop& loop, const LoopEntry& entry, const CountedLoop& counted)
      : graph_(graph),
        loop_(loop),
        entry_(entry),
        counted_(counted),
        first_(entry.initial(counted.counter)) {}

  void run() {
    if (!findAccumulator() || !translateBody() || !chooseLanes()) {
      return;
    }
    closeCycles();
    if (program_.streams.size() > kMostVectorStreams || !assignRegisters()) {
      return;
    }
    if (Node* count = inputs_[0] = safeCount(); !count->isConstant(0)) {
      insert(count);
    }
  }

 private:
  struct Access {
    const Node* node;
    size_t stream;
  };

  Node* nextOf(Node* phi) const {
    return phi->input(loop_.header->indexOfPredecessor(loop_.latches[0]));
  }

  bool findAccumulator() {
    for (Node* phi : loop_.header->phis) {
      if (phi != counted_.counter) {
        program_.reduction = findReduction(phi, nextOf(phi), entry_);
        if (!program_.reduction || std::exchange(accumulator_, phi) != nullptr) {
          return false;
        }
      }
    }
    return true;
  }

  // Loads and stores keep their order. Arithmetic comes when it is first needed.
  bool translateBody() {
    for (Node* node : loop_.latches[0]->nodes) {
      if (node->op == Op::LoadElement || node->op == Op::StoreElement) {
        translateAccess(node);
      } else if (node->effect() != Effect::Pure && node->op != Op::Refine && node->op != Op::Goto) {
        return false;
      }
    }
    if (accumulator_ != nullptr) {
      accumulated_ = valueOf(nextOf(accumulator_));
    }
    return isPossible_ && !accesses_.empty();
  }

  void translateAccess(Node* node) {
    const bool stores = node->op == Op::StoreElement;
    if (node->stored == BasicType::Reference || !entry_.isInvariant(node->input(0)) ||
        !followsCounter(node->input(1)) ||
        (stores && accumulator_ != nullptr && dependsOn(node->input(2), accumulator_, entry_))) {
      isPossible_ = false;
      return;
    }
    VectorStep step{node->op, kindOf(node->stored), {}, node->stored};
    step.immediate =
        static_cast<int32_t>(accesses_.emplace_back(Access{node, streamOf(node)}).stream);
    if (stores) {
      step.inputs[step.inputCount++] = valueOf(node->input(2));
    }
    addStep(step, node);
  }

  bool followsCounter(Node* index) const {
    index = original(index);
    if (entry_.isInvariant(index) || (index->op != Op::Add && index->op != Op::Sub)) {
      return index == counted_.counter;
    }
    return (entry_.isInvariant(index->input(1)) && followsCounter(index->input(0))) ||
           (index->op == Op::Add && entry_.isInvariant(index->input(0)) &&
            followsCounter(index->input(1)));
  }

  Node* atStart(Node* value) const {
    if (entry_.isInvariant(value)) {
      return value;
    }
    value = original(value);
    return value == counted_.counter ? first_
           : entry_.isInvariant(value)
               ? value
               : entry_.binary(value->op, atStart(value->input(0)), atStart(value->input(1)));
  }

  size_t streamOf(const Node* node) {
    for (const Access& other : accesses_) {
      if (other.node->stored == node->stored &&
          original(other.node->input(0)) == original(node->input(0)) &&
          original(other.node->input(1)) == original(node->input(1))) {
        return other.stream;
      }
    }
    program_.streams.push_back({addInput(node->input(0)), node->stored});
    addInput(atStart(node->input(1)));
    return program_.streams.size() - 1;
  }

  uint8_t addInput(Node* value) {
    inputs_.push_back(value);
    return static_cast<uint8_t>(inputs_.size() - 1);
  }

  uint8_t addStep(const VectorStep& step, const Node* node = nullptr) {
    steps_.push_back(step);
    sources_.push_back(node);
    return static_cast<uint8_t>(steps_.size() - 1);
  }

  uint8_t broadcast(Op op, Node* scalar, const Node* node = nullptr) {
    return addStep({.op = op, .kind = scalar->kind, .immediate = addInput(scalar)}, node);
  }

  // The step that has the value in its lanes.
  uint8_t valueOf(Node* value) {
    value = original(value);
    if (const auto known = std::find(sources_.begin(), sources_.end(), value);
        known != sources_.end()) {
      return static_cast<uint8_t>(known - sources_.begin());
    }
    if (value->op == Op::Phi && !entry_.isInvariant(value)) {
      return broadcast(value == accumulator_ ? Op::Parameter : Op::Phi, entry_.initial(value),
                       value);
    }
    if (entry_.isInvariant(value) || value->inputs.empty() || !isSupported(value)) {
      isPossible_ &= entry_.isInvariant(value);
      return broadcast(Op::Parameter, value, value);
    }
    VectorStep step{value->op, value->kind, value->input(0)->kind, value->stored,
                    value->test.relation};
    const bool isShift = value->op >= Op::Shl && value->op <= Op::Ushr;
    step.immediate = isShift ? static_cast<int32_t>(value->input(1)->immediate) : 0;
    for (Node* input : value->inputs.first(isShift ? 1 : value->inputs.size())) {
      step.inputs[step.inputCount++] = valueOf(input);
    }
    // Each lane of a hash skips the elements of the others.
    if (value->op == Op::Mul && original(value->input(0)) == accumulator_) {
      factor_ = step.inputs[1] = broadcast(Op::Parameter, value->input(1));
    }
    return addStep(step, value);
  }

  bool chooseLanes() {
    const int size = 1 << sizeShift(program_.streams[0].type);
    const auto keepsLowBits = [size](const VectorStep& step) {
      const bool isMasking =
          step.op == Op::Add || step.op == Op::Sub || (step.op >= Op::And && step.op <= Op::Xor);
      return step.kind == Kind::Int &&
             (step.stored != BasicType::Void ? 1 << sizeShift(step.stored) == size
                                             : isMasking || step.op == Op::Parameter);
    };
    const auto any = [this](auto holds) {
      return std::any_of(steps_.begin(), steps_.end(), holds);
    };
    if (accumulator_ == nullptr && !any(std::not_fn(keepsLowBits))) {
      program_.intBytes = size;
    }
    const bool hasWide = any([](const VectorStep& step) { return isWide(step.kind); });
    program_.lanes = kVectorBytes / (hasWide ? 8 : program_.intBytes);
    return entry_.trips() >= kLeastVectorTrips * program_.lanes &&
           !(hasWide && any([](const VectorStep& step) {
               return step.op == Op::StoreElement && sizeShift(step.stored) < 2;
             }));
  }

  // The steps that give the phis their next values. Each writes the register of its last input.
  void closeCycles() {
    if (std::ranges::contains(sources_, counted_.counter)) {
      const uint8_t lanes = broadcast(Op::Parameter, graph_.intConstant(program_.lanes));
      const uint8_t counter = valueOf(counted_.counter);
      const uint8_t next =
          addStep({.op = Op::Add, .kind = Kind::Int, .inputCount = 2, .inputs = {counter, lanes}});
      addStep({.op = Op::Refine, .kind = Kind::Int, .inputCount = 2, .inputs = {next, counter}});
    }
    if (accumulator_ != nullptr) {
      addStep({.op = Op::Refine,
               .kind = accumulator_->kind,
               .inputCount = 2,
               .inputs = {accumulated_, valueOf(accumulator_)}});
    }
    if (factor_) {
      uint64_t power = 1;
      for (int lane = 0; lane < program_.lanes; ++lane) {
        power *= static_cast<uint64_t>(program_.reduction->factor);
      }
      inputs_[steps_[*factor_].immediate] =
          graph_.integerConstant(accumulator_->kind, static_cast<int64_t>(power));
    }
  }

  // What is set before the loop keeps its register. Other values give theirs up at their last use.
  bool assignRegisters() {
    const auto isPermanent = [](const VectorStep& step) {
      return step.op == Op::Parameter || step.op == Op::Phi;
    };
    List<size_t> lastUse(steps_.size());
    for (size_t index = 0; index < steps_.size(); ++index) {
      lastUse[index] = isPermanent(steps_[index]) ? SIZE_MAX : index;
      for (const uint8_t input : std::span(steps_[index].inputs).first(steps_[index].inputCount)) {
        lastUse[input] = std::max(lastUse[input], index);
      }
    }
    List<size_t> busyUntil;
    for (const bool permanent : {true, false}) {
      for (size_t index = 0; index < steps_.size(); ++index) {
        VectorStep& step = steps_[index];
        if (isPermanent(step) != permanent) {
          continue;
        }
        auto free = std::find_if(busyUntil.begin(), busyUntil.end(),
                                 [index](size_t until) { return until <= index; });
        free = free != busyUntil.end() ? free : busyUntil.insert(free, 0);
        *free = lastUse[index];
        step.result = static_cast<uint8_t>(free - busyUntil.begin());
        VectorStep& placed = (permanent ? program_.before : program_.body).emplace_back(step);
        for (uint8_t& input : std::span(placed.inputs).first(step.inputCount)) {
          input = steps_[input].result;
        }
      }
    }
    return busyUntil.size() <= kVectorRegisters;
  }

  // None, if some access would overtake an earlier iteration's access to the same element.
  Node* safeCount() {
    Node* zero = graph_.intConstant(0);
    Node* all = entry_.binary(
        Op::Add,
        entry_.binary(Op::Sub, counted_.furthest(entry_), entry_.convert(first_, Kind::Long)), 1);
    Node* count = entry_.select({{Relation::Greater}, all, graph_.longConstant(0)}, all,
                                graph_.longConstant(0));
    count = entry_.binary(Op::And, entry_.convert(count, Kind::Int), -program_.lanes);
    for (const Access& later : accesses_) {
      for (const Access& earlier : std::span(accesses_.data(), &later)) {
        if (earlier.stream == later.stream || earlier.node->memory != later.node->memory ||
            (earlier.node->op == Op::LoadElement && later.node->op == Op::LoadElement)) {
          continue;
        }
        const size_t one = program_.streams[earlier.stream].input;
        const size_t other = program_.streams[later.stream].input;
        Node* gap = entry_.binary(Op::Add,
                                  entry_.binary(Op::Sub, inputs_[other + 1], inputs_[one + 1]), -1);
        Node* ifSame =
            earlier.node->stored != later.node->stored
                ? zero
                : entry_.select({{Relation::Below}, gap, graph_.intConstant(program_.lanes - 1)},
                                zero, count);
        count = entry_.select({{Relation::Equal}, inputs_[one], inputs_[other]}, ifSame, count);
      }
    }
    return count;
  }

  void insert(Node* count) {
    Node* node = graph_.newNode(Op::VectorLoop,
                                accumulator_ != nullptr ? accumulator_->kind : Kind::Void, inputs_);
    node->memory = kElementMemory;
    node->program = &program_;
    entry_.append(node);
    entry_.initial(counted_.counter) = entry_.binary(Op::Add, first_, count);
    if (accumulator_ != nullptr) {
      const VectorStep& start = steps_[valueOf(accumulator_)];
      program_.reduction->accumulator = start.result;
      program_.reduction->input = static_cast<uint8_t>(start.immediate);
      entry_.initial(accumulator_) = node;
    }
    loop_.scaleFrequencies(program_.lanes / 2.0 / entry_.trips());
  }

  Graph& graph_;
  const Loop& loop_;
  const LoopEntry& entry_;
  const CountedLoop& counted_;
  Node* first_;
  VectorProgram& program_ = *Zone::make<VectorProgram>();
  List<Node*> inputs_{nullptr};
  List<Access> accesses_;
  List<VectorStep> steps_;
  List<const Node*> sources_;  // Of each step.
  Node* accumulator_ = nullptr;
  uint8_t accumulated_ = 0;
  std::optional<uint8_t> factor_;
  bool isPossible_ = true;
};

}  // namespace

void vectorizeLoops(Graph& graph) {
  if (graph.loops.empty() || !hostProcessor().hasAvx2) {
    return;
  }
  removeDeadCode(graph);
  for (const Loop* loop : graph.loops) {
    if (loop->blocks.size() != 2 || loop->header->nodes.size() != 1 ||
        loop->blocks[1]->nodes.size() > kMostNodes) {
      continue;
    }
    const LoopEntry entry(graph, *loop);
    if (const auto counted = findSimpleCounter(*loop, entry);
        counted && counted->step->isConstant(1)) {
      Vectorizer(graph, *loop, entry, *counted).run();
    }
  }
}

}  // namespace tazza::jit
