#include "jit/x64/code_generator.h"

#include <boost/container/small_vector.hpp>

#include "jit/runtime/deoptimization_stress.h"
#include "jit/x64/block_order.h"
#include "jit/x64/vector_emitter.h"
#include "vm/core/classes/loader.h"
#include "vm/core/flags.h"

namespace tazza::jit {
namespace {

using Moves = boost::container::small_vector<Move, 16>;

constexpr Location kInRax{Location::InRegister, kRax};
constexpr size_t kLoopAlignment = 32;

constexpr size_t kMostRepeatedNodes = 7;

bool isInHotLoop(const Block* block) {
  constexpr double kLeastFrequency = 8;
  return block->loop != nullptr && block->frequency > kLeastFrequency;
}

bool startsHotLoop(const Block* block, const Block* previous) {
  return isInHotLoop(block) && 2 * block->frequency > block->loop->header->frequency &&
         !block->loop->contains(previous);
}

bool isXmm(const Location& location) {
  return location.place == Location::InRegister && location.index >= kXmm0;
}

}  // namespace

// An odd number of words leaves the stack aligned for calls.
CodeGenerator::CodeGenerator(Compilation& compilation, const Allocation& allocation,
                             const CodeSpace& space)
    : Assembler(space),
      compilation_(compilation),
      allocation_(allocation),
      recorder_(compilation, allocation),
      frameSize_((allocation.slotCount | 1) * static_cast<int32_t>(sizeof(Value))),
      labels_(Zone::array<Target>(compilation.graph.blocks.size())) {
  compilation.result->frameWords = allocation.slotCount | 1;
}

void CodeGenerator::run() {
  for (Block* block : compilation_.graph.blocks) {
    destinations_.push_back(skipEmptyBlocks(block));
  }
  const List<Block*> order = emissionOrder(allocation_.lifetimes.order, destinations_);
  emitPrologue();
  for (size_t index = 0; index < order.size(); ++index) {
    if (index > 0 && startsHotLoop(order[index], order[index - 1])) {
      alignTo(kLoopAlignment);
    }
    next_ = index + 1 < order.size() ? order[index + 1] : nullptr;
    bind(labels_[order[index]->id]);
    nodesToRepeat_ = isInHotLoop(order[index]) ? kMostRepeatedNodes : 0;
    emitBlock(order[index]);
  }
  // Out-of-line code may add more of itself.
  for (size_t index = 0; index < outOfLine_.size(); ++index) {  // NOLINT(modernize-loop-convert)
    OutOfLine& code = outOfLine_[index];
    node_ = code.node;
    position_ = code.position;
    compilation_.annotator.note(node_, getSize(), /*isOutOfLine=*/true);
    bind(code.entry);
    code.emit(code);
  }
  if (unwind_.lastJump != 0) {
    compilation_.annotator.noteUnwinding(getSize());
    bind(unwind_);
    emitReturn(true);
  }
}

void CodeGenerator::emitPrologue() {
  sub(rsp, frameSize_);
  Moves moves;
  for (Node* node : compilation_.graph.blocks[0]->nodes) {
    if (node->op == Op::Parameter) {
      moves.push_back({parameterLocation(node), allocation_.locationOf(node, 0)});
    }
  }
  emitMoves({moves.data(), moves.size()});
  for (Node* node : compilation_.graph.blocks[0]->nodes) {
    if (node->op == Op::Parameter) {
      fillSlot(node, 0);
    }
  }
}

Block* CodeGenerator::skipEmptyBlocks(Block* block) const {
  const Lifetimes& lifetimes = allocation_.lifetimes;
  while (block->nodes.size() == 1 && block->last()->op == Op::Goto &&
         block->predecessors.size() == 1 && allocation_.movesAt(lifetimes.startOf(block)).empty() &&
         allocation_.movesAt(lifetimes.positionOf(block, 0)).empty() &&
         allocation_.movesAt(lifetimes.endOf(block) - 1).empty()) {
    block = block->successors[0];
  }
  return block;
}

void CodeGenerator::emitBlock(const Block* block) {
  const Lifetimes& lifetimes = allocation_.lifetimes;
  fresh_.clear();
  emitMoves(allocation_.movesAt(lifetimes.startOf(block)));
  for (Node* phi : block->phis) {
    fillSlot(phi, lifetimes.startOf(block));
  }
  for (size_t index = 0; index < block->nodes.size(); ++index) {
    node_ = block->nodes[index];
    position_ = lifetimes.positionOf(block, index);
    compilation_.annotator.note(node_, getSize());
    emitMoves(allocation_.movesAt(position_));
    emitMoves(allocation_.movesAt(position_ + kStopOffset));
    if (node_->state != nullptr && node_->op != Op::Guard) {
      fresh_.clear();
    }
    if (Node* node = node_; node->op != Op::Parameter) {
      emitNode(node);
      fillSlot(node, position_ + kWriteOffset);
    }
  }
}

void CodeGenerator::emitNode(Node* node) {
  const auto exception = qword[inThread(offsetof(Thread, exception))];
  switch (node->op) {
    case Op::Materialize: emitMove(inputAt(0), resultAt()); break;
    case Op::Select: emitSelect(node); break;
    case Op::ThreeWay: emitThreeWay(node); break;
    case Op::Guard: emitGuard(node); break;
    case Op::Branch: emitBranch(node); break;
    case Op::Switch: emitSwitch(node); break;

    case Op::ClassOf: mov(result(), dword[wideInput(0)]); break;
    case Op::ArrayLength: mov(result(), dword[wideInput(0) + kArrayLengthOffset]); break;
    case Op::CurrentThread: mov(result(), qword[inThread(offsetof(Thread, javaThread))]); break;
    case Op::LoadMetadata:
    case Op::LoadField:
    case Op::LoadElement:
    case Op::LoadRaw: emitLoad(node); break;
    case Op::StoreField:
    case Op::StoreElement:
    case Op::StoreRaw: emitStore(node); break;
    case Op::CompareExchange:
    case Op::FetchAndAdd:
    case Op::Exchange: emitAtomic(node); break;
    case Op::Fence:
      if (node->immediate != 0) {
        lock();
        add(dword[rsp - 64], 0);  // Quicker than mfence, and clear of the slots.
      }
      break;
    case Op::KeepAlive: break;

    case Op::New:
    case Op::NewArray: emitNew(node); break;
    case Op::Box: emitBox(node); break;
    case Op::MonitorEnter:
    case Op::MonitorExit: emitMonitor(node); break;
    case Op::ItableLookup: emitItableLookup(node); break;

    case Op::Poll:
    case Op::CheckStack: emitPoll(node); break;
    case Op::Call:
    case Op::CallRuntime:
    case Op::CallLeaf:
    case Op::VectorLoop: emitCall(node); break;
    case Op::LoadException: mov(result(), exception); break;
    case Op::StoreException:
      emitMove(inputAt(0), kInRax);
      mov(exception, rax);
      break;

    case Op::Goto:
      emitMoves(allocation_.movesAt(position_ + kWriteOffset));
      goOnAt(destinationOf(node->block->successors[0]));
      break;
    case Op::Return:
      if (!node->inputs.empty()) {
        emitMove(inputAt(0), kInRax);
      }
      emitReturn(false);
      break;
    case Op::Unwind: emitReturn(true); break;
    case Op::Deoptimize:
      callAt(stubs.deoptimize);
      recordStop();
      break;
    default: emitArithmetic(node);
  }
}

// Where the ways through a loop meet, there is often just its step and its test. A copy of those
// costs less than a jump to them.
void CodeGenerator::goOnAt(const Block* block) {
  if (block == next_) {
    return;
  }
  const auto isShort = [](const Node* node) {
    return node->state == nullptr ? !node->isCall() && node->op != Op::Switch
                                  : node->op == Op::Poll;
  };
  if (block->nodes.size() <= nodesToRepeat_ &&
      std::all_of(block->nodes.begin(), block->nodes.end(), isShort)) {
    nodesToRepeat_ -= block->nodes.size();
    emitBlock(block);
  } else {
    jump(labelOf(block));
  }
}

void CodeGenerator::emitCall(const Node* node) {
  Moves moves;
  for (size_t index = 0; index < node->inputs.size(); ++index) {
    moves.push_back({inputAt(index), argumentLocation(node->op, index)});
  }
  emitMoves({moves.data(), moves.size()});
  if (node->op == Op::VectorLoop) {
    emitVectorLoop(*this, *node->program, node->kind);
  } else if (node->op == Op::CallLeaf) {
    mov(rax, node->immediate);
    call(rax);
  } else {
    if (node->op == Op::Call) {
      if (const uint32_t counter = compilation_.annotator.newCounter(node)) {
        inc(qword[Xbyak::RegExp(counter)]);
      }
      call(qword[r10 + offsetof(Method, entry)]);
    } else {
      mov(r10, node->immediate);
      callAt(stubs.callRuntime);
    }
    recordStop();
    handleException(node->onException);
  }
  if (node->kind != Kind::Void) {
    emitMove(kInRax, resultAt());
  }
}

void CodeGenerator::emitPoll(const Node* node) {
  OutOfLine& slow = outOfLine([this, node](OutOfLine& code) {
    callAt(stubs.slowPath(node->op == Op::Poll ? SlowPath::Poll : SlowPath::CheckStack));
    recordStop();
    // An overflow comes before the method's first instruction, so none of its handlers apply.
    handleException(node->op == Op::Poll ? OnException::Deoptimize : OnException::Unwind);
    jump(code.back);
  });
  cmp(rsp, qword[inThread(offsetof(Thread, pollLimit))]);
  jumpIf(Flag::Below, slow.entry);
  bind(slow.back);
  if (node->op == Op::CheckStack && compilation_.result->isProvisional) {
    countEntry();
  }
}

void CodeGenerator::countEntry() {
  OutOfLine& usedUp = outOfLine([this](OutOfLine& code) {
    mov(ecx, lowAddress(&compilation_.source));
    callSlowPath(SlowPath::Recompile);
    jump(code.back);
  });
  mov(rax, reinterpret_cast<uintptr_t>(&compilation_.result->entriesLeft));
  dec(dword[rax]);
  jumpIf(Flag::Equal, usedUp.entry);
  bind(usedUp.back);
}

// Adding to the stack pointer clears the carry flag.
void CodeGenerator::emitReturn(bool withException) {
  add(rsp, frameSize_);
  if (withException) {
    stc();
  }
  ret();
}

CodeGenerator::OutOfLine& CodeGenerator::outOfLine(std::function<void(OutOfLine&)> emit) {
  return outOfLine_.emplace_back(OutOfLine{{}, {}, node_, position_, std::move(emit)});
}

void CodeGenerator::callSlowPath(SlowPath path) {
  callAt(stubs.slowPath(path));
  recordStop();
  handleException(OnException::Deoptimize);
}

// Comes straight after the call.
void CodeGenerator::handleException(OnException action) {
  const auto deoptimization = [this, returnAddress = here()]() -> Target& {
    return outOfLine([this, returnAddress](OutOfLine&) {
             push(dword, static_cast<uint32_t>(returnAddress));
             jumpTo(stubs.deoptimize);
           })
        .entry;
  };
  if (action != OnException::Continue) {
    jumpIf(Flag::Carry, action == OnException::Unwind ? unwind_ : deoptimization());
  }
  if (flags.StressDeopt && node_->op == Op::Call) {
    countStressStep(deoptimization());
  }
}

void CodeGenerator::countStressStep(Target& ifDue) {
  mov(rcx, reinterpret_cast<uintptr_t>(&stepsToStressedDeoptimization));
  dec(dword[rcx]);
  jumpIf(Flag::LessOrEqual, ifDue);
}

// A move is made once no other still reads its target. If all wait, they form cycles.
void CodeGenerator::emitMoves(std::span<const Move> moves) {
  if (moves.empty()) {
    return;
  }
  Moves pending(moves.begin(), moves.end());
  while (!pending.empty()) {
    const auto ready = std::find_if(pending.begin(), pending.end(), [&](const Move& move) {
      return move.from == move.to ||
             std::none_of(pending.begin(), pending.end(),
                          [&](const Move& other) { return other.from == move.to; });
    });
    if (ready != pending.end()) {
      emitMove(ready->from, ready->to);
      pending.erase(ready);
      continue;
    }
    const Location blocked = pending[0].to;
    const bool raxIsFree = std::none_of(pending.begin(), pending.end(), [](const Move& move) {
      return move.to.place != Location::InRegister;
    });
    const Location spare = raxIsFree ? kInRax : Location{Location::InRegister, kXmm15};
    emitMove(blocked, spare);
    for (Move& move : pending) {
      move.from = move.from == blocked ? spare : move.from;
    }
  }
}

void CodeGenerator::emitMove(const Location& from, const Location& to) {
  if (from == to) {
    return;
  }
  const auto xmmAt = [](const Location& location) { return Xbyak::Xmm(location.index - kXmm0); };
  if (from.place == Location::Immediate) {
    emitConstant(from.constant, to);
  } else if (from.place != Location::InRegister && to.place != Location::InRegister) {
    mov(rax, memoryAt(from));
    mov(memoryAt(to), rax);
  } else if (from.place != Location::InRegister) {
    isXmm(to) ? movq(xmmAt(to), memoryAt(from)) : mov(Xbyak::Reg64(to.index), memoryAt(from));
  } else if (to.place != Location::InRegister) {
    isXmm(from) ? movq(memoryAt(to), xmmAt(from)) : mov(memoryAt(to), Xbyak::Reg64(from.index));
  } else if (isXmm(from)) {
    isXmm(to) ? movaps(xmmAt(to), xmmAt(from)) : movq(Xbyak::Reg64(to.index), xmmAt(from));
  } else {
    isXmm(to) ? movq(xmmAt(to), Xbyak::Reg64(from.index))
              : mov(Xbyak::Reg64(to.index), Xbyak::Reg64(from.index));
  }
}

void CodeGenerator::emitConstant(Node* constant, const Location& to) {
  if (isXmm(to) && constant->isConstant()) {
    const Xbyak::Xmm target(to.index - kXmm0);
    constant->isConstant(0) ? xorps(target, target)
                            : movq(target, literal(constant->constant().bits));
    return;
  }
  const Location general = to.place == Location::InRegister && !isXmm(to) ? to : kInRax;
  if (constant->isConstant()) {
    mov(Xbyak::Reg64(general.index), constant->constant().bits);
  } else {
    mov(Xbyak::Reg64(general.index),
        qword[Xbyak::RegExp(lowAddress(compilation_.broker.keep(constant)))]);
  }
  emitMove(general, to);
}

// A load is cheaper than a move from a general register. The loader outlives its methods' code.
Xbyak::Address CodeGenerator::literal(uint64_t bits) {
  const uint64_t*& kept = literals_[bits];
  if (kept == nullptr) {
    kept = compilation_.source.method->holder->loader->arena.make<uint64_t>(bits);
  }
  return qword[Xbyak::RegExp(lowAddress(kept))];
}

void CodeGenerator::fillSlot(Node* value, Position position) {
  if (const int32_t slot = Lifetimes::isAllocated(value) ? allocation_.slotToFill(value) : -1;
      slot >= 0) {
    emitMove(allocation_.locationOf(value, position), {Location::InSlot, slot});
  }
}

Xbyak::Address CodeGenerator::memoryAt(const Location& location) {
  const size_t index = location.index;
  return qword[location.place == Location::InSlot ? rsp + index * sizeof(Value) : argument(index)];
}

void CodeGenerator::copy(const Reg& target, const Reg& source) {
  if (target.getIdx() != source.getIdx()) {
    mov(target, source);
  }
}

void CodeGenerator::copy(const Xbyak::Xmm& target, const Xbyak::Xmm& source) {
  if (target.getIdx() != source.getIdx()) {
    movaps(target, source);
  }
}

}  // namespace tazza::jit
