#include "vm/core/code/emitter.h"

namespace tazza {

void Emitter::emit(const Instruction& instruction) {
  instructions.push_back(instruction);
  bcis.push_back(bci);
}

Instruction* Emitter::previous() {
  return position() > blockStart_ ? &instructions.back() : nullptr;
}

void Emitter::startBlock(const std::vector<Entry>& stack) {
  blockStart_ = position();
  stack_ = stack;
}

void Emitter::pushConstant(Kind kind, Value constant) {
  stack_.push_back({kind, true, 0, constant});
}

void Emitter::pushLocal(Kind kind, uint16_t local) { stack_.push_back({kind, false, local, {}}); }

void Emitter::emitResult(Instruction instruction) {
  instruction.a = registerAt(stack_.size());
  emit(instruction);
  if (instruction.resultKind() != Kind::Void) {
    pushLocal(instruction.resultKind(), instruction.a);
  }
}

uint16_t Emitter::peek() {
  if (top().isConstant) {
    settle(stack_.size() - 1);
  }
  return top().source;
}

uint16_t Emitter::pop() {
  const uint16_t source = peek();
  drop();
  return source;
}

void Emitter::popIntoLocal(uint16_t local) {
  const Entry entry = top();
  drop();
  const uint32_t before = position();
  beforeWriteOf(local);
  // The instruction that made the value can write the local itself.
  Instruction* producer = position() == before ? previous() : nullptr;
  if (producer != nullptr && !entry.isConstant && entry.source == registerAt(stack_.size()) &&
      producer->a == entry.source && producer->resultKind() != Kind::Void &&
      producer->opcode != Opcode::MovePair) {
    producer->a = local;
  } else {
    copy(local, entry);
  }
}

uint16_t Emitter::popWindow(size_t count) {
  const size_t lowest = stack_.size() - count;
  for (size_t depth = lowest; depth < stack_.size(); ++depth) {
    settle(depth);
  }
  stack_.resize(lowest);
  return registerAt(lowest);
}

void Emitter::beforeWriteOf(uint16_t local) {
  for (size_t depth = 0; depth < stack_.size(); ++depth) {
    if (!stack_[depth].isConstant && stack_[depth].source == local) {
      settle(depth);
    }
  }
}

void Emitter::settleAll() {
  for (size_t depth = 0; depth < stack_.size(); ++depth) {
    settle(depth);
  }
}

void Emitter::dropWords(int words) { stack_.resize(stack_.size() - entriesIn(words, 0)); }

void Emitter::duplicateWords(int words, int wordsUnder) {
  const size_t copied = entriesIn(words, 0);
  const size_t under = entriesIn(wordsUnder, copied);
  const size_t oldSize = stack_.size();
  const size_t lowest = oldSize - copied - under;
  stack_.resize(oldSize + copied);
  // An entry may borrow only from a lower register that stays as it is.
  const auto place = [&](size_t to, size_t from) {
    stack_[to] = stack_[from];
    if (under > 0 && !stack_[to].isConstant && stack_[to].source >= registerAt(lowest)) {
      settle(to);
    }
  };
  for (size_t depth = oldSize; depth-- > lowest;) {
    place(depth + copied, depth);
  }
  for (size_t index = 0; under > 0 && index < copied; ++index) {
    place(lowest + index, oldSize + index);
  }
}

void Emitter::copy(uint16_t target, const Entry& entry) {
  if (!entry.isConstant && entry.source == target) {
    return;
  }
  Instruction* last = previous();
  if (entry.isConstant) {
    const uint64_t bits = entry.constant.bits;
    emit({Opcode::Constant, entry.kind, target, 0, 0, static_cast<int32_t>(bits),
          static_cast<uint32_t>(bits >> 32)});
  } else if (last != nullptr && last->opcode == Opcode::Move && last->a + 1 == target &&
             last->a != entry.source) {
    last->opcode = Opcode::MovePair;
    last->c = entry.source;
    last->x = static_cast<int32_t>(entry.kind);
  } else {
    emit({Opcode::Move, entry.kind, target, entry.source});
  }
}

void Emitter::settle(size_t depth) {
  if (stack_[depth].kind == Kind::Void) {
    return;
  }
  copy(registerAt(depth), stack_[depth]);
  stack_[depth] = {stack_[depth].kind, false, registerAt(depth), {}};
}

size_t Emitter::entriesIn(int words, size_t skipped) const {
  size_t count = 0;
  for (; words > 0; ++count) {
    const Kind kind = stack_[stack_.size() - 1 - skipped - count].kind;
    words -= kind == Kind::Long || kind == Kind::Double ? 2 : 1;
  }
  return count;
}

}  // namespace tazza
