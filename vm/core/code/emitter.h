// Writes register instructions while keeping track of the operand stack.
//
// A stack entry need not be in its own register yet. It may still be a constant, a local or a copy
// of a lower entry, and the instruction that consumes it then reads it from where it is. Entries
// are settled into their own registers for calls, at the ends of blocks, and before their source
// changes.
#pragma once

#include <vector>

#include "vm/core/code/instruction.h"

namespace tazza {

class Emitter {
 public:
  struct Entry {
    // Void for the return address of a jsr. That needs no register, and stays a constant: the
    // bytecode index of the subroutine.
    Kind kind;
    bool isConstant;
    uint16_t source;
    Value constant;
  };

  explicit Emitter(uint16_t stackBase) : stackBase_(stackBase) {}

  std::vector<Instruction> instructions;
  std::vector<uint16_t> bcis;
  uint16_t bci = 0;  // Of the bytecode being translated.

  uint32_t position() const { return static_cast<uint32_t>(instructions.size()); }
  void emit(const Instruction& instruction);
  // The last instruction, if no jump leads to what follows it.
  Instruction* previous();

  // A block starts with each entry in its own register.
  void startBlock(const std::vector<Entry>& stack);
  const std::vector<Entry>& stack() const { return stack_; }

  // The stack with which a handler starts.
  std::vector<Entry> caughtException() const { return {{Kind::Reference, false, stackBase_, {}}}; }

  void pushConstant(Kind kind, Value constant);
  void pushLocal(Kind kind, uint16_t local);
  // Emits the instruction with a new top entry as its result.
  void emitResult(Instruction instruction);

  const Entry& top() const { return stack_.back(); }
  // The register that holds the top entry.
  uint16_t peek();
  uint16_t pop();
  void drop() { stack_.pop_back(); }
  void popIntoLocal(uint16_t local);
  // Settles the top entries and pops them. Returns the register of the lowest.
  uint16_t popWindow(size_t count);

  void beforeWriteOf(uint16_t local);
  void settleAll();

  // The pop and dup families, which count a long or a double as two words.
  void dropWords(int words);
  void duplicateWords(int words, int wordsUnder);

 private:
  uint16_t registerAt(size_t depth) const { return static_cast<uint16_t>(stackBase_ + depth); }
  void copy(uint16_t target, const Entry& entry);
  void settle(size_t depth);
  size_t entriesIn(int words, size_t skipped) const;

  uint16_t stackBase_;
  uint32_t blockStart_ = 0;
  std::vector<Entry> stack_;
};

}  // namespace tazza
