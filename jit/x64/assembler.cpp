#include "jit/x64/assembler.h"

#include <cstring>

#include "vm/core/threads/thread.h"

namespace tazza::jit {
namespace {

constexpr int kShortJumpSize = 2;

}  // namespace

void Assembler::bind(Target& label) {
  label.offset = static_cast<int32_t>(getSize());
  for (int32_t end = label.lastJump; end != 0;) {
    uint8_t* field = top_ + end - sizeof(int32_t);
    const int32_t distance = label.offset - end;
    std::memcpy(&end, field, sizeof end);
    std::memcpy(field, &distance, sizeof distance);
  }
}

void Assembler::linkJump(Target& label) {
  const auto end = static_cast<int32_t>(getSize() + sizeof(int32_t));
  dd(label.offset >= 0 ? label.offset - end : std::exchange(label.lastJump, end));
}

void Assembler::jump(Target& label) {
  const int64_t back = label.offset - static_cast<int64_t>(getSize() + kShortJumpSize);
  if (label.offset >= 0 && back >= INT8_MIN) {
    db(0xeb);
    db(static_cast<int>(back));
  } else {
    db(0xe9);
    linkJump(label);
  }
}

void Assembler::jumpIf(Flag flag, Target& label) {
  const int64_t back = label.offset - static_cast<int64_t>(getSize() + kShortJumpSize);
  if (label.offset >= 0 && back >= INT8_MIN) {
    db(0x70 + static_cast<int>(flag));
    db(static_cast<int>(back));
  } else {
    db(0x0f);
    db(0x80 + static_cast<int>(flag));
    linkJump(label);
  }
}

// xbyak measures distances from where it writes, which is not where the code runs.
const void* Assembler::asWritten(uintptr_t address) const {
  return reinterpret_cast<const void*>(reinterpret_cast<uintptr_t>(top_) + address - start_);
}

void Assembler::jumpTo(uintptr_t address) { jmp(asWritten(address), T_NEAR); }

void Assembler::callAt(uintptr_t address) { call(asWritten(address)); }

void Assembler::setIf(Flag flag, const Xbyak::Reg8& target) {
  db(0x0f);
  db(0x90 + static_cast<int>(flag));
  db(0xc0 + target.getIdx());
}

void Assembler::moveIf(Flag flag, const Xbyak::Reg64& target, const Xbyak::Reg64& source) {
  db(0x48 + (target.getIdx() >> 3 << 2) + (source.getIdx() >> 3));
  db(0x0f);
  db(0x40 + static_cast<int>(flag));
  db(0xc0 + ((target.getIdx() & 7) << 3) + (source.getIdx() & 7));
}

void Assembler::alignTo(size_t alignment) { nop(alignUp(here(), alignment) - here()); }

Xbyak::RegExp Assembler::argument(size_t index) const {
  return inThread(offsetof(Thread, arguments) + index * sizeof(Value));
}

void Assembler::flagException() {
  xor_(ecx, ecx);
  cmp(rcx, qword[inThread(offsetof(Thread, exception))]);
}

}  // namespace tazza::jit
