// Blocks are built in reverse postorder, so all forward edges into one are known when its turn
// comes. A loop header gets a phi for each live register that the loop writes. If an edge comes to
// any other block after its turn, which takes an irreducible loop, the block is simply built again.

#include "jit/builder/method_builder.h"

#include "jit/ir/types.h"
#include "vm/core/code/liveness.h"
#include "vm/core/flags.h"

namespace tazza::jit {
namespace {

std::span<Node*> addParameters(GraphBuilder& out, const Code& code) {
  const Method* method = code.method;
  const auto descriptors = classfile::splitMethodDescriptor(method->descriptor->text()).parameters;
  const int receivers = method->is(kStatic) ? 0 : 1;
  // The verifier lets any object pass for an interface, even as the receiver of invokespecial.
  Class* receiverClass = method->holder->isInterface() ? nullptr : method->holder;
  const std::span<Node*> parameters = Zone::array<Node*>(method->argumentCount);
  for (int index = 0; index < method->argumentCount; ++index) {
    Node* parameter = parameters[index] =
        out.add(Op::Parameter, method->argumentKind(index), {}, index);
    parameter->type = index < receivers
                          ? Type{receiverClass, false, true}
                          : Type{declaredClass(method->holder, descriptors[index - receivers])};
  }
  return parameters;
}

// OSR code has one parameter: the address of the interpreter frame's registers.
std::span<Node*> loadInterpreterRegisters(GraphBuilder& out, Code& code, uint32_t index) {
  constexpr BasicType kStoredAs[] = {BasicType::Int, BasicType::Long, BasicType::Float,
                                     BasicType::Double, BasicType::Long};
  Node* frame = out.add(Op::Parameter, Kind::Long);
  const std::span<Node*> registers = Zone::array<Node*>(code.registerCount);
  forEachFrameRegister(code, index, false, [&](uint32_t number) {
    const Kind kind = kindOfLiveRegister(code, index, number);
    registers[number] = out.add(Op::LoadRaw, kind,
                                {frame, out.graph.longConstant(number * int64_t{sizeof(Value)})});
    registers[number]->stored = kStoredAs[static_cast<size_t>(kind)];
  });
  return registers;
}

}  // namespace

void buildGraph(Compilation& compilation) {
  GraphBuilder out(compilation);
  Code& code = compilation.source;
  const bool isOsr = compilation.loopIndex >= 0;
  const auto entry = static_cast<uint32_t>(isOsr ? compilation.loopIndex : 0);
  compilation.annotator.enter(0, isOsr ? code.bcis[entry] : 0);
  MethodBuilder(out, code, code.profile, nullptr, entry)
      .build(isOsr ? loadInterpreterRegisters(out, code, entry) : addParameters(out, code));
  compilation.annotator.endBuilding();
}

MethodBuilder::MethodBuilder(GraphBuilder& out, Code& code, Profile* profile, MethodBuilder* caller,
                             uint32_t entry)
    : out_(out),
      graph_(out.graph),
      code_(code),
      profile_(profile),
      caller_(caller),
      depth_(caller != nullptr ? caller->depth_ + 1 : 0),
      entryFrequency_(out.frequency()),
      flow_(code, entry),
      arrivals_(flow_.blocks.size()),
      registers_(Zone::array<Node*>(code.registerCount)),
      index_(entry) {
  out.compilation.result->mention(*code.method->holder->loader);
  out.compilation.result->mention(profile->owner());
}

Node* MethodBuilder::build(std::span<Node* const> registers) {
  std::copy(registers.begin(), registers.end(), registers_.begin());
  if (caller_ == nullptr && out_.compilation.loopIndex < 0) {
    out_.add(Op::CheckStack, Kind::Void)->state = stateBefore();
  }
  jumpTo(index_);
  while (nextBlock_ < arrivals_.size()) {
    const uint32_t number = nextBlock_++;
    if (!arrivals_[number].paths.empty()) {
      buildBlock(number);
    }
    if (peeled_ && number == flow_.blocks[*peeled_].lastOfLoop) {
      nextBlock_ = *std::exchange(peeled_, std::nullopt);
    }
  }
  return joinResults(returns_, kindOf(code_.method->signature().result));
}

void MethodBuilder::buildBlock(uint32_t number) {
  const ControlFlow::CodeBlock& block = flow_.blocks[number];
  registers_ = out_.join(std::exchange(arrivals_[number].paths, {}));
  block_ = number;
  index_ = block.start;
  if (block.isLoopHeader && shouldPeel(number)) {
    peeled_ = number;
    arrivals_[number].wasPeeled = true;
  } else if (block.isLoopHeader) {
    out_.compilation.annotator.enter(depth_, code_.bcis[index_]);
    openLoop(number);
  }
  for (; index_ < block.end && out_.isLive(); ++index_) {
    states_[0] = states_[1] = nullptr;
    out_.compilation.annotator.enter(depth_, code_.bcis[index_]);
    buildInstruction(code_.at(index_));
  }
  jumpTo(block.end);
}

// What failed in shared code, such as a guard on its lambda, may hold for the next caller.
bool MethodBuilder::mayHoistGuards() const {
  return !code_.hasNote(index_, kHoistingFailed) || out_.compilation.source.invalidations < 2;
}

// Checks that cannot go before the loop, as they would fail when it does not run, can still be made
// once: the first iteration is built apart, and its checks stand for those of the others.
bool MethodBuilder::shouldPeel(uint32_t header) const {
  constexpr uint32_t kMostInstructions = 60;
  const auto blocks =
      std::span(flow_.blocks).first(flow_.blocks[header].lastOfLoop + 1).subspan(header);
  uint32_t size = 0;
  for (const ControlFlow::CodeBlock& block : blocks) {
    size +=
        block.isLoopHeader && &block != &blocks[0] ? kMostInstructions : block.end - block.start;
  }
  return flags.UseLoopPredicate && !mayHoistGuards() && !arrivals_[header].wasPeeled &&
         !flow_.isIrreducible && size < kMostInstructions;
}

void MethodBuilder::openLoop(uint32_t number) {
  const ControlFlow::CodeBlock& loop = flow_.blocks[number];
  if (!flow_.isIrreducible) {
    out_.add(Op::Checkpoint, Kind::Void, {}, mayHoistGuards() ? 1 : 0)->state = captureState(false);
  }
  // A loop's count for each call of its method, but at least two rounds for each entry.
  const Instruction& head = code_.at(index_);
  const double rounds =
      head.opcode == Opcode::Loop ? static_cast<uint32_t>(head.x) / (code_.calls + 1.0) : 0;
  Path path = out_.leave();
  Block* header = graph_.newBlock(std::max(2 * path.block->frequency, entryFrequency_ * rounds));
  graph_.endWithGoto(path.block, header);
  path.block = header;
  // Constant fields stay as they are: the loop can only write those of objects that it makes, or
  // the receiver's if this is a constructor.
  const bool initializes = code_.method->name->text().starts_with('<');
  path.memory.forget(flow_.isIrreducible || initializes ? kAllMemory : kMutableMemory);
  out_.enter(path);

  Arrivals& arrivals = arrivals_[number];
  arrivals.loopHeader = header;
  arrivals.phis = Zone::array<Node*>(registers_.size());
  for (size_t index = 0; index < registers_.size(); ++index) {
    if (Node*& value = registers_[index];
        value != nullptr && (flow_.isIrreducible || loop.written[index])) {
      value = arrivals.phis[index] = graph_.newPhi(header, value->kind, {&value, 1});
      value->pinned = true;
    }
  }
  out_.add(Op::Poll, Kind::Void)->state = captureState(false);
}

void MethodBuilder::jumpTo(uint32_t index) {
  if (!out_.isLive()) {
    return;
  }
  const uint32_t number = flow_.blockAt(index);
  Arrivals& arrivals = arrivals_[number];
  if (arrivals.loopHeader != nullptr) {
    graph_.endWithGoto(out_.leave().block, arrivals.loopHeader);
    for (size_t each = 0; each < registers_.size(); ++each) {
      if (Node* phi = arrivals.phis[each]) {
        phi->addInput(registers_[each]);
      }
    }
    return;
  }
  const std::span<Node*> live = Zone::array<Node*>(registers_.size());
  forEachFrameRegister(code_, index, false, [&](uint32_t each) { live[each] = registers_[each]; });
  arrivals.paths.push_back(out_.leave(live));
  nextBlock_ = number == peeled_ ? nextBlock_ : std::min(nextBlock_, number);
}

void MethodBuilder::returnValue(Node* value) {
  const std::span<Node*> values = Zone::array<Node*>(value != nullptr ? 1 : 0, value);
  if (caller_ != nullptr) {
    returns_.push_back(out_.leave(values));
  } else {
    out_.end(graph_.newNode(Op::Return, Kind::Void, values));
  }
}

// If no path is left, the result is a placeholder that nothing live will use.
Node* MethodBuilder::joinResults(std::span<const Path> paths, Kind kind) {
  const std::span<Node*> values = out_.join(paths);
  if (kind == Kind::Void) {
    return nullptr;
  }
  return out_.isLive() ? values[0] : graph_.constant(kind, {});
}

double MethodBuilder::loopFrequency() const {
  const int32_t loop = flow_.blocks[block_].loop;
  if (loop >= 0 && arrivals_[loop].loopHeader != nullptr) {
    return arrivals_[loop].loopHeader->frequency;
  }
  return caller_ != nullptr ? caller_->loopFrequency() : 1;
}

bool MethodBuilder::isInHotLoop() const {
  constexpr double kHotLoopFrequency = 32;
  return loopFrequency() >= kHotLoopFrequency;
}

FrameState* MethodBuilder::stateBefore() {
  return states_[0] != nullptr ? states_[0] : states_[0] = captureState(false);
}

FrameState* MethodBuilder::stateUnderWay() {
  return states_[1] != nullptr ? states_[1] : states_[1] = captureState(true);
}

// A state holds no aliases, so it is valid on every path through its instruction.
FrameState* MethodBuilder::captureState(bool underWay) {
  size_t count = 0;
  forEachFrameRegister(code_, index_, underWay, [&](uint32_t) { ++count; });
  const std::span<Node*> values = Zone::array<Node*>(count);
  count = 0;
  forEachFrameRegister(code_, index_, underWay,
                       [&](uint32_t number) { values[count++] = original(registers_[number]); });
  // The lock's register is dead once the method has unlocked it.
  const bool lockIsOwed =
      lockIsNested_ && livenessOf(code_).liveAt(index_).contains(code_.lockRegister());
  return Zone::make<FrameState>(&code_, profile_, index_, underWay, lockIsOwed, values,
                                caller_ != nullptr ? caller_->stateUnderWay() : nullptr);
}

Node* MethodBuilder::substitute(Node* value, Node* alias) {
  std::replace(registers_.begin(), registers_.end(), value, alias);
  return alias;
}

}  // namespace tazza::jit
