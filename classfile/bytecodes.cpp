#include "classfile/bytecodes.h"

#include <iterator>

namespace tazza::classfile {
namespace {

#define TAZZA_NAME(name, length) #name,
#define TAZZA_LENGTH(name, length) length,
constexpr char kNames[][sizeof "invokeinterface"] = {TAZZA_BYTECODES(TAZZA_NAME)};
constexpr uint8_t kLengths[256] = {TAZZA_BYTECODES(TAZZA_LENGTH)};
#undef TAZZA_NAME
#undef TAZZA_LENGTH

int wideLength(Bytecode modified) {
  using enum Bytecode;
  if (modified == iinc) return 6;
  const bool namesLocal = (modified >= iload && modified <= aload) ||
                          (modified >= istore && modified <= astore) || modified == ret;
  return namesLocal ? 4 : 0;
}

// In 64 bits, since the operands may claim four billion cases.
int64_t switchLength(Bytes code, int bci) {
  const bool isTable = Bytecode{code[bci]} == Bytecode::tableswitch;
  const int operands = switchOperandsAt(bci);
  const int cases = operands + (isTable ? 12 : 8);
  if (cases > std::ssize(code)) return 0;
  const auto word = [&](int index) -> int64_t {
    return static_cast<int32_t>(readU4(&code[operands + 4 * index]));
  };
  if (isTable) return word(1) <= word(2) ? cases - bci + 4 * (word(2) - word(1) + 1) : 0;
  return word(1) >= 0 ? cases - bci + 8 * word(1) : 0;
}

}  // namespace

std::string_view bytecodeName(Bytecode bytecode) {
  const auto opcode = static_cast<size_t>(bytecode);
  if (opcode >= std::size(kNames)) return {};
  std::string_view name = kNames[opcode];
  if (name.ends_with('_')) name.remove_suffix(1);
  return name;
}

int instructionLength(Bytes code, int bci) {
  const int64_t available = std::ssize(code) - bci;
  if (available <= 0) return 0;
  const Bytecode bytecode{code[bci]};
  int64_t length = kLengths[code[bci]];
  if (bytecode == Bytecode::wide && available > 1) {
    length = wideLength(Bytecode{code[bci + 1]});
  } else if (bytecode == Bytecode::tableswitch || bytecode == Bytecode::lookupswitch) {
    length = switchLength(code, bci);
  }
  return length <= available ? static_cast<int>(length) : 0;
}

}  // namespace tazza::classfile
