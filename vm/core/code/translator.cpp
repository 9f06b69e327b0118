#include "vm/core/code/translator.h"

#include <algorithm>
#include <limits>

#include "vm/core/activity.h"
#include "vm/core/classes/loader.h"
#include "vm/core/code/math_functions.h"
#include "vm/core/code/profile.h"

namespace tazza {
namespace {

using classfile::Bytecode;

// Beyond the operand stack: one register for `swap` to work in, or for a call's appendix.
constexpr uint32_t kSpareRegisters = 1;
// Far more than 64 KiB of bytecode gives, unless subroutines nest to multiply it.
constexpr uint32_t kMaxInstructions = 1 << 20;
// Liveness takes two bits for each, so this is 128 MiB. Locals that are all used need less.
constexpr uint64_t kMaxRegistersTimesInstructions = 1 << 29;

Code* assemble(Method* method, const Emitter& out, uint32_t registerCount, uint32_t siteCount) {
  Loader& loader = *method->holder->loader;
  Code* code =
      new (loader.arena.allocate(sizeof(Code) + out.position() * sizeof(Instruction))) Code;
  std::copy(out.instructions.begin(), out.instructions.end(), code->instructions());
  code->method = method;
  code->length = out.position();
  code->registerCount = registerCount + kSpareRegisters;
  code->siteCount = siteCount;
  code->bcis = loader.arena.copy(out.bcis).data();
  code->notes = loader.arena.array<std::atomic<uint8_t>>(code->length).data();
  code->profile = newProfile(*code, loader);
  return code;
}

// invokeBasic or a linkTo*, when it is the target of a handle rather than of an instruction.
Code* assembleLinker(Method* linker) {
  const Kind result = kindOf(linker->signature().result);
  Emitter out(0);
  out.emit({Opcode::CallLinker, result, 0, 0, 0, static_cast<int32_t>(lowAddress(linker))});
  out.emit({result == Kind::Void ? Opcode::ReturnVoid : Opcode::Return, result});
  return assemble(linker, out, linker->argumentCount, 1);
}

Code* assembleMathFunction(Method* method) {
  const auto last = static_cast<uint16_t>(method->argumentCount - 1);
  Emitter out(0);
  out.emit(
      {Opcode::MathFunction, Kind::Double, 0, 0, last, static_cast<int32_t>(method->intrinsic)});
  out.emit({Opcode::Return, Kind::Double});
  return assemble(method, out, method->argumentCount, 0);
}

}  // namespace

Code* translate(Method* method) {
  const ActivityTimer timer(Activity::Translating);
  const auto attribute = method->codeAttribute();
  Code* code = isMathFunction(method->intrinsic) ? assembleMathFunction(method)
               : attribute                       ? Translator(method, *attribute).run()
                                                 : assembleLinker(method);
  Code* winner = nullptr;
  return method->code.compare_exchange_strong(winner, code) ? code : winner;
}

Translator::Translator(Method* method, const classfile::CodeAttribute& attribute)
    : method_(method),
      pool_(method->holder->pool),
      attribute_(attribute),
      bytes_(attribute.bytecode),
      lockRegister_(attribute.maxLocals),
      out_(attribute.maxLocals + (method->is(kSynchronized) ? 1 : 0)),
      marks_(bytes_.size() + 1),
      subroutines_(1),
      ranges_(attribute.handlerCount) {
  out_.instructions.reserve(bytes_.size() / 2 + 1);
  out_.bcis.reserve(bytes_.size() / 2 + 1);
}

Code* Translator::run() {
  const uint32_t stackBase = attribute_.maxLocals + (method_->is(kSynchronized) ? 1 : 0);
  const uint32_t registerCount = stackBase + std::max<uint32_t>(attribute_.maxStack, 1);
  if (registerCount > std::numeric_limits<uint16_t>::max()) {
    return nullptr;
  }
  mapLocals();
  markBlocks();
  if (method_->is(kSynchronized)) {
    emitLock();
  }
  const uint32_t bodyStart = out_.position();
  for (reach({0, 0}, {}); !pending_.empty();) {
    if (out_.position() > kMaxInstructions) {
      return nullptr;
    }
    translateBlock(pending_.extract(pending_.begin()).value());
  }
  if (lostSubroutine_ ||
      uint64_t{registerCount} * out_.position() > kMaxRegistersTimesInstructions) {
    return nullptr;
  }
  resolveJumps();
  const std::vector<Handler> handlers = finishHandlers(bodyStart);

  Code* code = assemble(method_, out_, registerCount, siteCount_);
  code->stackBase = static_cast<uint16_t>(stackBase);
  code->bytecodeSize = static_cast<uint32_t>(bytes_.size());
  if (!handlers.empty()) {
    code->handlers = method_->holder->loader->arena.copy(handlers);
  }
  return code;
}

// The arguments come first, one register each; the second halves of wide ones go after the rest.
void Translator::mapLocals() {
  constexpr uint16_t kUnmapped = std::numeric_limits<uint16_t>::max();
  locals_.assign(attribute_.maxLocals, kUnmapped);
  uint16_t next = 0;
  for (size_t local = 0; next < method_->argumentCount; ++next) {
    locals_[local] = next;
    const Kind kind = method_->argumentKind(next);
    local += kind == Kind::Long || kind == Kind::Double ? 2 : 1;
  }
  for (uint16_t& mapped : locals_) {
    mapped = mapped == kUnmapped ? next++ : mapped;
  }
}

// Calls `visit(key, bci)` for each case and then, with the key 0, for the default.
template <typename Visit>
void Translator::forEachSwitchCase(Visit visit) const {
  const int table = classfile::switchOperandsAt(static_cast<int>(bci_)) - static_cast<int>(bci_);
  if (Bytecode{u1(0)} == Bytecode::tableswitch) {
    const int32_t low = s4(table + 4);
    for (int32_t index = 0; index <= s4(table + 8) - low; ++index) {
      visit(low + index, bci_ + s4(table + 12 + 4 * index));
    }
  } else {
    for (int32_t index = 0; index < s4(table + 4); ++index) {
      visit(s4(table + 8 + 8 * index), bci_ + s4(table + 12 + 8 * index));
    }
  }
  visit(0, bci_ + s4(table));
}

void Translator::markBlocks() {
  const auto markTarget = [this](uint32_t target) {
    marks_[target] |= target <= bci_ ? kStartsBlock | kStartsLoop : kStartsBlock;
  };
  for (bci_ = 0; bci_ < bytes_.size();) {
    const Bytecode bytecode{u1(0)};
    if ((bytecode >= Bytecode::ifeq && bytecode <= Bytecode::jsr) || bytecode == Bytecode::ifnull ||
        bytecode == Bytecode::ifnonnull) {
      markTarget(nearTarget().bci);
    } else if (bytecode == Bytecode::goto_w || bytecode == Bytecode::jsr_w) {
      markTarget(bci_ + s4(1));
    } else if (bytecode == Bytecode::tableswitch || bytecode == Bytecode::lookupswitch) {
      forEachSwitchCase([&](int32_t, uint32_t target) { markTarget(target); });
    }
    const int length = classfile::instructionLength(bytes_, static_cast<int>(bci_));
    bci_ += std::max(length, 1);
  }
  for (int index = 0; index < attribute_.handlerCount; ++index) {
    const classfile::ExceptionHandler handler = attribute_.handler(index);
    for (const uint16_t boundary : {handler.start, handler.end, handler.handler}) {
      marks_[boundary] |= kStartsBlock;
    }
  }
}

// Goes on through conditional branches, up to a jump or the start of another block.
void Translator::translateBlock(Label label) {
  copy_ = label.copy;
  bci_ = label.bci;
  // A Goto to the very next instruction can go. A handler's range that ended after it still covers
  // nothing else, since ranges leave out the jump that ends their block.
  if (!jumps_.empty() && jumps_.back().target == label &&
      jumps_.back().position + 1 == out_.position() && out_.previous() != nullptr &&
      out_.previous()->opcode == Opcode::Goto) {
    jumps_.pop_back();
    out_.instructions.pop_back();
    out_.bcis.pop_back();
  }
  Block& block = blocks_[label];
  const uint32_t start = out_.position();
  block.position = start;
  out_.startBlock(block.stack);
  returnAddresses_ = block.returnAddresses;
  out_.bci = static_cast<uint16_t>(bci_);
  if ((marks_[bci_] & kStartsLoop) != 0) {
    out_.emit({Opcode::Loop});
  }
  while (translateBytecode()) {
    bci_ += classfile::instructionLength(bytes_, static_cast<int>(bci_));
    if (marks_[bci_] != 0) {
      emitJump({Opcode::Goto}, {copy_, bci_});
      break;
    }
    out_.bci = static_cast<uint16_t>(bci_);
  }
  returnAddresses_ = block.returnAddresses;  // A handler must be fit for the whole block.
  coverWithHandlers(label.bci, start);
}

void Translator::coverWithHandlers(uint32_t bci, uint32_t start) {
  const uint32_t end = out_.position() - (out_.instructions.back().opcode == Opcode::Goto ? 1 : 0);
  for (int index = 0; index < attribute_.handlerCount; ++index) {
    const classfile::ExceptionHandler handler = attribute_.handler(index);
    if (bci < handler.start || bci >= handler.end) {
      continue;
    }
    const Label target = reach({copy_, handler.handler}, out_.caughtException());
    std::vector<Range>& ranges = ranges_[index];
    if (!ranges.empty() && ranges.back().end + 1 >= start && ranges.back().target == target &&
        (ranges.back().end == start || !out_.instructions[start - 1].canThrow())) {
      ranges.back().end = end;
    } else {
      ranges.push_back({start, end, target});
    }
  }
}

void Translator::resolveJumps() {
  for (const Jump& jump : jumps_) {
    const int64_t target = blocks_[jump.target].position;
    const auto distance = static_cast<int32_t>(target - jump.position);
    Instruction& instruction = out_.instructions[jump.position];
    (jump.switchCase != nullptr ? jump.switchCase->distance : instruction.x) = distance;
    if (instruction.opcode == Opcode::Goto && out_.instructions[target].opcode == Opcode::Loop) {
      instruction.opcode = Opcode::GotoLoop;
    }
  }
}

std::vector<Handler> Translator::finishHandlers(uint32_t bodyStart) {
  std::vector<Handler> handlers;
  for (int index = 0; index < attribute_.handlerCount; ++index) {
    for (const Range& range : ranges_[index]) {
      handlers.push_back({range.start, range.end,
                          static_cast<uint32_t>(blocks_[range.target].position),
                          attribute_.handler(index).catchType});
    }
  }
  if (method_->is(kSynchronized)) {
    handlers.push_back({bodyStart, out_.position(), out_.position(), 0});
    out_.startBlock(out_.caughtException());
    out_.emit({Opcode::MonitorExit, Kind::Void, 0, lockRegister_});
    out_.emit({Opcode::Throw, Kind::Void, 0, out_.pop()});
  }
  return handlers;
}

Translator::Label Translator::reach(Label label, const std::vector<Emitter::Entry>& stack) {
  label.copy = copyAt(label, stack);
  label.depth = stack.size();
  if (const auto [block, isNew] = blocks_.try_emplace(label); isNew) {
    block->second = {stack, returnAddresses_};
    pending_.insert(label);
  }
  return label;
}

void Translator::emitJump(const Instruction& instruction, Label target) {
  out_.settleAll();
  jumps_.push_back({out_.position(), reach(target, out_.stack()), nullptr});
  out_.emit(instruction);
}

void Translator::emitGoto(Label target) {
  out_.settleAll();
  const Instruction* last = out_.previous();
  if ((marks_[target.bci] & kStartsLoop) == 0 || last == nullptr ||
      last->opcode != Opcode::IntAddConstant || last->x != static_cast<int16_t>(last->x)) {
    emitJump({Opcode::Goto}, target);
    return;
  }
  const Instruction fused{Opcode::IncrementAndLoop, Kind::Void, last->a, last->b,
                          static_cast<uint16_t>(last->x)};
  out_.instructions.pop_back();
  out_.bcis.pop_back();
  emitJump(fused, target);
}

void Translator::emitSwitch() {
  const uint16_t key = out_.pop();
  out_.settleAll();
  size_t count = 0;
  forEachSwitchCase([&](int32_t, uint32_t) { ++count; });
  Arena& arena = method_->holder->loader->arena;
  auto* table = arena.make<SwitchTable>(arena.array<SwitchTable::Case>(count),
                                        Bytecode{u1(0)} == Bytecode::tableswitch);
  SwitchTable::Case* next = table->cases.data();
  forEachSwitchCase([&](int32_t value, uint32_t target) {
    next->key = value;
    jumps_.push_back({out_.position(), reach({copy_, target}, out_.stack()), next++});
  });
  out_.emit({Opcode::Switch, Kind::Void, 0, key, 0, static_cast<int32_t>(lowAddress(table))});
}

void Translator::emitLock() {
  if (method_->is(kStatic)) {
    out_.emit({Opcode::LoadRoot, Kind::Reference, lockRegister_, 0, 0,
               static_cast<int32_t>(lowAddress(&method_->holder->mirror))});
  } else {
    out_.emit({Opcode::Move, Kind::Reference, lockRegister_, 0});
  }
  out_.emit({Opcode::MonitorEnter, Kind::Void, 0, lockRegister_});
}

void Translator::emitReturn(Kind kind) {
  // JLS 12.6.1. Any earlier, and a constructor that refuses to make an object would leak it.
  if (method_->holder->super == nullptr && method_->isConstructor()) {
    out_.emit({Opcode::RegisterFinalizer});
  }
  Instruction instruction{Opcode::ReturnVoid};
  if (kind != Kind::Void) {
    const BasicType type = method_->signature().result;
    const bool narrows = kind == Kind::Int && type != BasicType::Int;
    instruction = {narrows ? Opcode::ReturnNarrow : Opcode::Return,
                   kind,
                   0,
                   out_.pop(),
                   0,
                   static_cast<int32_t>(type)};
  }
  if (method_->is(kSynchronized)) {
    out_.emit({Opcode::MonitorExit, Kind::Void, 0, lockRegister_});
  }
  out_.emit(instruction);
}

}  // namespace tazza
