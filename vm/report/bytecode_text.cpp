#include "vm/report/bytecode_text.h"

#include <fmt/core.h>

#include <bit>

#include "classfile/bytecodes.h"
#include "vm/core/classes/class.h"
#include "vm/report/printable.h"

namespace tazza::report {
namespace {

using classfile::Bytecode;
using classfile::ConstantPool;
using classfile::readU2;
using classfile::readU4;

std::string rawConstantText(const ConstantPool& pool, uint16_t index) {
  using enum classfile::Tag;
  switch (pool.tag(index)) {
    case Integer: return std::to_string(static_cast<int32_t>(pool.bits32(index)));
    case Long: return fmt::format("{}L", static_cast<int64_t>(pool.bits64(index)));
    case Float: return fmt::format("{}f", std::bit_cast<float>(pool.bits32(index)));
    case Double: return fmt::format("{}d", std::bit_cast<double>(pool.bits64(index)));
    case Class: return withDots(pool.className(index));
    case String: return fmt::format("\"{}\"", pool.utf8(pool.first(index)));
    case MethodType: return std::string(pool.utf8(pool.first(index)));
    case MethodHandle: return rawConstantText(pool, pool.referenceIndex(index));
    case Fieldref:
    case Methodref:
    case InterfaceMethodref:
      return withDots(pool.className(pool.first(index)))
          .append(pool.tag(index) == Fieldref ? "." : "::")
          .append(pool.utf8(pool.nameIndex(index)));
    case Dynamic:
    case InvokeDynamic:
      return fmt::format("{} {}", pool.utf8(pool.nameIndex(index)),
                         pool.utf8(pool.descriptorIndex(index)));
    default: return fmt::format("#{}", index);
  }
}

std::string casesOf(classfile::Bytes code, int bci) {
  const uint8_t* operands = &code[classfile::switchOperandsAt(bci)];
  const auto word = [&](int64_t index) {
    return static_cast<int32_t>(readU4(operands + 4 * index));
  };
  const bool isTable = Bytecode{code[bci]} == Bytecode::tableswitch;
  const int64_t count = isTable ? int64_t{word(2)} - word(1) + 1 : word(1);
  std::string text;
  for (int64_t index = 0; index < count; ++index) {
    text += fmt::format("{}: {}, ", isTable ? word(1) + index : word(2 + 2 * index),
                        bci + word(isTable ? 3 + index : 3 + 2 * index));
  }
  return text + fmt::format("default: {}", bci + word(0));
}

std::string operandsOf(const ConstantPool& pool, classfile::Bytes code, int bci) {
  using enum Bytecode;
  const Bytecode bytecode{code[bci]};
  const uint8_t* at = code.data() + bci + 1;
  const auto shortAt = [](const uint8_t* bytes) { return static_cast<int16_t>(readU2(bytes)); };
  if ((bytecode >= ifeq && bytecode <= jsr) || bytecode == ifnull || bytecode == ifnonnull) {
    return std::to_string(bci + shortAt(at));
  }
  switch (bytecode) {
    case goto_w:
    case jsr_w: return std::to_string(bci + static_cast<int32_t>(readU4(at)));
    case tableswitch:
    case lookupswitch: return casesOf(code, bci);
    case bipush: return std::to_string(static_cast<int8_t>(at[0]));
    case sipush: return std::to_string(shortAt(at));
    case iinc: return fmt::format("{}, {}", at[0], int{static_cast<int8_t>(at[1])});
    case ldc: return constantText(pool, at[0]);
    case newarray: return std::string(classfile::primitiveName(BasicType{at[0]}));
    case wide:
      return fmt::format("{} {}{}", classfile::bytecodeName(Bytecode{at[0]}), readU2(at + 1),
                         Bytecode{at[0]} == iinc ? fmt::format(", {}", shortAt(at + 3)) : "");
    default: break;
  }
  // What is left names a local variable or a pool entry.
  const int length = classfile::instructionLength(code, bci);
  return length <= 1 ? "" : length == 2 ? std::to_string(at[0]) : constantText(pool, readU2(at));
}

}  // namespace

std::string constantText(const ConstantPool& pool, uint16_t index) {
  return printable(rawConstantText(pool, index));
}

std::string instructionText(const Method& method, int bci) {
  const classfile::Bytes code = method.codeAttribute()->bytecode;
  const std::string operands = operandsOf(method.holder->pool, code, bci);
  return std::string(classfile::bytecodeName(Bytecode{code[bci]}))
      .append(operands.empty() ? "" : " ")
      .append(operands);
}

}  // namespace tazza::report
