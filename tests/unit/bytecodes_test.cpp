#include "classfile/bytecodes.h"

#include <doctest/doctest.h>

#include <ostream>
#include <vector>

namespace tazza::classfile {
namespace {

int lengthOf(const std::vector<uint8_t>& code) { return instructionLength(code, 0); }

// A switch at `bci`, whose operands are `words`.
int switchLength(Bytecode bytecode, int bci, const std::vector<int32_t>& words) {
  std::vector<uint8_t> code(switchOperandsAt(bci));
  code[bci] = static_cast<uint8_t>(bytecode);
  for (const int32_t word : words) {
    for (const int shift : {24, 16, 8, 0}) code.push_back(static_cast<uint8_t>(word >> shift));
  }
  return instructionLength(code, bci);
}

TEST_CASE("bytecodes have the specification's opcodes and names") {
  CHECK(bytecodeName(Bytecode{0x60}) == "iadd");
  CHECK(bytecodeName(Bytecode{0xa7}) == "goto");
  CHECK(bytecodeName(Bytecode{0xb9}) == "invokeinterface");
  CHECK(bytecodeName(Bytecode{0xc9}) == "jsr_w");
  CHECK(bytecodeName(Bytecode{0xca}).empty());
}

TEST_CASE("an instruction has a length only if it is whole") {
  CHECK(lengthOf({0x11, 1, 2}) == 3);
  CHECK(lengthOf({0x11, 1}) == 0);
  CHECK(lengthOf({}) == 0);
  CHECK(lengthOf({0xfe, 0, 0}) == 0);
  CHECK(lengthOf({0xc4, 0x15, 1, 0}) == 4);
  CHECK(lengthOf({0xc4, 0x84, 1, 0, 0, 1}) == 6);
  CHECK(lengthOf({0xc4, 0x60, 1, 0}) == 0);
  CHECK(lengthOf({0xc4}) == 0);
}

TEST_CASE("a switch's length follows its padding and its cases") {
  CHECK(switchLength(Bytecode::tableswitch, 0, {0, -1, 0, 0, 0}) == 24);
  CHECK(switchLength(Bytecode::tableswitch, 3, {0, -1, 0, 0, 0}) == 21);
  CHECK(switchLength(Bytecode::tableswitch, 0, {0, 1, 0}) == 0);
  CHECK(switchLength(Bytecode::tableswitch, 0, {0, INT32_MIN, INT32_MAX}) == 0);
  CHECK(switchLength(Bytecode::lookupswitch, 1, {0, 1, 5, 0}) == 19);
  CHECK(switchLength(Bytecode::lookupswitch, 0, {0, -1}) == 0);
  CHECK(switchLength(Bytecode::lookupswitch, 0, {0}) == 0);
}

}  // namespace
}  // namespace tazza::classfile
