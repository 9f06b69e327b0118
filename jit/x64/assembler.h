// xbyak, writing into the code cache, with cheap labels and the idioms of registers.h.
#pragma once

#define XBYAK_NO_OP_NAMES
#define XBYAK_DISABLE_AVX512
#include <xbyak/xbyak.h>

#include "jit/runtime/code_cache.h"
#include "jit/x64/registers.h"

namespace tazza::jit {

// x86's condition codes, in pairs of opposites.
enum class Flag : uint8_t {
  Overflow,
  NoOverflow,
  Below,
  AboveOrEqual,
  Equal,
  NotEqual,
  BelowOrEqual,
  Above,
  Sign,
  NoSign,
  Parity,
  NoParity,
  Less,
  GreaterOrEqual,
  LessOrEqual,
  Greater,
  Carry = Below
};

inline Flag opposite(Flag flag) { return static_cast<Flag>(static_cast<int>(flag) ^ 1); }

// A label. xbyak's own live in hash tables. These chain their pending jumps through the code
// itself.
struct Target {
  int32_t offset = -1;
  int32_t lastJump = 0;  // The offset just past it, or 0.
};

class Assembler : public Xbyak::CodeGenerator {
 public:
  // Throws Xbyak::Error if the code outgrows the space.
  explicit Assembler(const CodeSpace& space)
      : Xbyak::CodeGenerator(space.size, space.writable), start_(space.executable) {}

  // Where the next instruction will run.
  uintptr_t here() const { return start_ + getSize(); }
  uintptr_t addressOf(const Target& label) const { return start_ + label.offset; }

  void bind(Target& label);
  void jump(Target& label);
  void jumpIf(Flag flag, Target& label);
  void jumpTo(uintptr_t address);
  void callAt(uintptr_t address);
  void setIf(Flag flag, const Xbyak::Reg8& target);
  void moveIf(Flag flag, const Xbyak::Reg64& target, const Xbyak::Reg64& source);
  void alignTo(size_t alignment);

  Xbyak::RegExp inThread(size_t offset) const { return r15 + offset; }
  // A word of Thread::arguments.
  Xbyak::RegExp argument(size_t index) const;
  // Sets the carry flag if an exception is pending. Uses rcx.
  void flagException();

 private:
  const void* asWritten(uintptr_t address) const;
  void linkJump(Target& label);

  uintptr_t start_;
};

}  // namespace tazza::jit
