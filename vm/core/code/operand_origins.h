// Which instruction pushed each word of the operand stack, found by following a method's original
// bytecode. It explains an exception after the fact, and finds the constant arguments of a
// reflective lookup. Running code pays nothing for it.
#pragma once

#include <bitset>
#include <optional>
#include <vector>

#include "classfile/bytecodes.h"
#include "vm/core/classes/class.h"

namespace tazza {

// One instruction of a method, with any `wide` prefix folded in.
struct DecodedBytecode {
  DecodedBytecode(classfile::Bytes code, int bci);

  // The constant-pool index of an instruction that has one.
  uint16_t poolIndex() const { return classfile::readU2(operands); }
  bool isBetween(classfile::Bytecode first, classfile::Bytecode last) const {
    return opcode >= first && opcode <= last;
  }

  classfile::Bytecode opcode;  // The likes of `aload_1` become `aload`.
  const uint8_t* operands;
  int local = -1;  // Of a load, a store or a ret.
};

// A long or a double takes two words, as in the class file.
int wordsOf(std::string_view fieldDescriptor);
// The words that an instruction takes off the stack; not for `dup` and its kin.
int wordsPopped(const classfile::ConstantPool& pool, const DecodedBytecode& instruction);

// Where control may go from `bci`, other than by an exception.
std::vector<int> successorsOf(classfile::Bytes code, int bci);

struct OperandOrigins {
  static constexpr int kUnknown = -1;

  // The bci of what pushed the word that has `depth` others above it. It is unknown where paths
  // that disagree have joined.
  int at(int depth) const {
    return depth < static_cast<int>(stack.size()) ? stack[stack.size() - 1 - depth] : kUnknown;
  }

  std::vector<int> stack;
  std::bitset<256> assignedLocals;  // Only parameters matter, and no more than these can be one.
};

// The state before each instruction, by bci. It stops once it has reached `goal`.
std::vector<std::optional<OperandOrigins>> findOperandOrigins(const Method* method, int goal);

}  // namespace tazza
