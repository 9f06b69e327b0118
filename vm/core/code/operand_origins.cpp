#include "vm/core/code/operand_origins.h"

#include <algorithm>

namespace tazza {
namespace {

using classfile::Bytecode;
using classfile::readU2;
using classfile::readU4;
using enum classfile::Bytecode;

int distance(Bytecode from, Bytecode to) { return static_cast<int>(to) - static_cast<int>(from); }

// Typed families of instructions list their members in the order int, long, float, double, and then
// the other types.
int wordsInFamily(Bytecode first, Bytecode member) {
  return distance(first, member) == 1 || distance(first, member) == 3 ? 2 : 1;
}

// The same, for a run of families that have two or four members each.
int alternatingWords(Bytecode first, Bytecode member) { return 1 + distance(first, member) % 2; }

struct Effect {
  int pops;
  int pushes;
};

Effect memberEffect(const classfile::ConstantPool& pool, const DecodedBytecode& instruction) {
  const Bytecode opcode = instruction.opcode;
  const std::string_view descriptor = pool.utf8(pool.descriptorIndex(instruction.poolIndex()));
  switch (opcode) {
    case getstatic: return {0, wordsOf(descriptor)};
    case putstatic: return {wordsOf(descriptor), 0};
    case getfield: return {1, wordsOf(descriptor)};
    case putfield: return {1 + wordsOf(descriptor), 0};
    default: break;
  }
  const classfile::MethodDescriptor parts = classfile::splitMethodDescriptor(descriptor);
  int pops = opcode == invokestatic || opcode == invokedynamic ? 0 : 1;
  for (const std::string_view parameter : parts.parameters) {
    pops += wordsOf(parameter);
  }
  return {pops, wordsOf(parts.result)};
}

// Where control does not go on, the effect is not needed and not given.
Effect effectOf(const classfile::ConstantPool& pool, const DecodedBytecode& instruction) {
  const Bytecode opcode = instruction.opcode;
  // clang-format off
  switch (opcode) {
    case lconst_0: case lconst_1: case dconst_0: case dconst_1: case ldc2_w: return {0, 2};
    case new_: case jsr: case jsr_w: return {0, 1};
    case pop: case tableswitch: case lookupswitch: case ifnull: case ifnonnull:
    case monitorenter: case monitorexit: case athrow: return {1, 0};
    case pop2: return {2, 0};
    case i2f: case f2i: case i2b: case i2c: case i2s:
    case newarray: case anewarray: case arraylength: case instanceof: return {1, 1};
    case i2l: case i2d: case f2l: case f2d: return {1, 2};
    case l2i: case l2f: case d2i: case d2f: case fcmpl: case fcmpg: return {2, 1};
    case l2d: case d2l: return {2, 2};
    case lcmp: case dcmpl: case dcmpg: return {4, 1};
    case multianewarray: return {instruction.operands[2], 1};
    default: break;
  }
  // clang-format on
  if (instruction.isBetween(aconst_null, ldc_w)) return {0, 1};
  if (instruction.isBetween(iload, aload)) return {0, wordsInFamily(iload, opcode)};
  if (instruction.isBetween(istore, astore)) return {wordsInFamily(istore, opcode), 0};
  if (instruction.isBetween(iaload, saload)) return {2, wordsInFamily(iaload, opcode)};
  if (instruction.isBetween(iastore, sastore)) return {2 + wordsInFamily(iastore, opcode), 0};
  if (instruction.isBetween(ifeq, ifle)) return {1, 0};
  if (instruction.isBetween(if_icmpeq, if_acmpne)) return {2, 0};
  if (instruction.isBetween(getstatic, invokedynamic)) return memberEffect(pool, instruction);
  if (instruction.isBetween(iadd, lxor)) {
    const int words = alternatingWords(iadd, opcode);
    if (instruction.isBetween(ineg, dneg)) return {words, words};
    return {words + (instruction.isBetween(ishl, lushr) ? 1 : words), words};
  }
  return {0, 0};  // With `checkcast`, which leaves a value its origin.
}

// `dup` and its kin, and `swap`, keep the origins of the words that they move.
void shuffle(std::vector<int>& stack, Bytecode opcode) {
  const size_t copied = opcode == swap ? 1 : 1 + distance(dup, opcode) / 3;
  const size_t skipped = opcode == swap ? 1 : distance(dup, opcode) % 3;
  if (stack.size() >= copied + skipped) {
    const std::vector<int> top(stack.end() - static_cast<int>(copied), stack.end());
    stack.insert(stack.end() - static_cast<int>(copied + skipped), top.begin(), top.end());
    stack.resize(stack.size() - (opcode == swap ? 1 : 0));
  }
}

void execute(OperandOrigins& state, const classfile::ConstantPool& pool,
             const DecodedBytecode& instruction, int bci) {
  if (instruction.isBetween(dup, swap)) {
    shuffle(state.stack, instruction.opcode);
    return;
  }
  const auto [pops, pushes] = effectOf(pool, instruction);
  state.stack.resize(std::max(static_cast<int>(state.stack.size()) - pops, 0));
  state.stack.insert(state.stack.end(), pushes, bci);
  if (instruction.isBetween(istore, astore)) {
    const int end = std::min<int>(instruction.local + pops, state.assignedLocals.size());
    for (int local = instruction.local; local < end; local++) {
      state.assignedLocals.set(local);
    }
  }
}

// The offsets that an instruction may jump by.
std::vector<int> jumpsOf(classfile::Bytes code, const DecodedBytecode& instruction, int bci) {
  const auto readOffset = [](const uint8_t* at) { return static_cast<int32_t>(readU4(at)); };
  if (instruction.isBetween(ifeq, jsr) || instruction.isBetween(ifnull, ifnonnull)) {
    return {static_cast<int16_t>(readU2(instruction.operands))};
  }
  if (instruction.isBetween(goto_w, jsr_w)) {
    return {readOffset(instruction.operands)};
  }
  if (!instruction.isBetween(tableswitch, lookupswitch)) {
    return {};
  }
  // In both switches the default comes first and the other offsets start with the fourth word.
  const int table = classfile::switchOperandsAt(bci);
  const int end = bci + classfile::instructionLength(code, bci);
  std::vector<int> jumps = {readOffset(&code[table])};
  for (int at = table + 12; at < end; at += instruction.opcode == tableswitch ? 4 : 8) {
    jumps.push_back(readOffset(&code[at]));
  }
  return jumps;
}

bool goesOn(const DecodedBytecode& instruction) {
  return !instruction.isBetween(goto_, return_) && !instruction.isBetween(goto_w, jsr_w) &&
         instruction.opcode != athrow;
}

// Whether this is the first way into the instruction.
bool mergeInto(std::optional<OperandOrigins>& known, const OperandOrigins& state) {
  if (!known) {
    known = state;
    return true;
  }
  known->assignedLocals |= state.assignedLocals;
  for (size_t word = 0; word < known->stack.size(); word++) {
    if (word >= state.stack.size() || known->stack[word] != state.stack[word]) {
      known->stack[word] = OperandOrigins::kUnknown;
    }
  }
  return false;
}

}  // namespace

DecodedBytecode::DecodedBytecode(classfile::Bytes code, int bci)
    : opcode(Bytecode{code[bci]}), operands(&code[bci] + 1) {
  const auto unfold = [&](Bytecode firstShortForm, Bytecode firstLongForm) {
    local = distance(firstShortForm, opcode) % 4;
    opcode = static_cast<Bytecode>(static_cast<int>(firstLongForm) +
                                   distance(firstShortForm, opcode) / 4);
  };
  if (opcode == wide) {
    opcode = Bytecode{*operands++};
    local = readU2(operands);
  } else if (isBetween(iload_0, aload_3)) {
    unfold(iload_0, iload);
  } else if (isBetween(istore_0, astore_3)) {
    unfold(istore_0, istore);
  } else if (isBetween(iload, aload) || isBetween(istore, astore) || opcode == ret) {
    local = *operands;
  }
}

int wordsOf(std::string_view fieldDescriptor) {
  return classfile::slotsOf(classfile::basicTypeOf(fieldDescriptor.front()));
}

int wordsPopped(const classfile::ConstantPool& pool, const DecodedBytecode& instruction) {
  return effectOf(pool, instruction).pops;
}

std::vector<int> successorsOf(classfile::Bytes code, int bci) {
  const DecodedBytecode instruction(code, bci);
  std::vector<int> steps = jumpsOf(code, instruction, bci);
  if (goesOn(instruction)) {
    steps.push_back(classfile::instructionLength(code, bci));
  }
  std::vector<int> successors;
  for (const int step : steps) {
    if (step >= -bci && step < std::ssize(code) - bci) {
      successors.push_back(bci + step);
    }
  }
  return successors;
}

std::vector<std::optional<OperandOrigins>> findOperandOrigins(const Method* method, int goal) {
  const classfile::CodeAttribute attribute = *method->codeAttribute();
  const classfile::Bytes code = attribute.bytecode;
  const int size = static_cast<int>(code.size());
  std::vector<std::optional<OperandOrigins>> states(size);
  states[0].emplace();
  for (int index = 0; index < attribute.handlerCount; index++) {
    states[attribute.handler(index).handler] = OperandOrigins{{OperandOrigins::kUnknown}, {}};
  }
  // In the order of the code, so that all forward paths have joined before an instruction is seen.
  for (bool reachedMore = true; reachedMore;) {
    reachedMore = false;
    for (int bci = 0, length = 1; bci < size && length != 0; bci += length) {
      length = classfile::instructionLength(code, bci);
      if (!states[bci] || length == 0) {
        continue;
      }
      if (bci == goal) {
        return states;
      }
      const DecodedBytecode instruction(code, bci);
      OperandOrigins state = *states[bci];
      execute(state, method->holder->pool, instruction, bci);
      for (const int next : successorsOf(code, bci)) {
        reachedMore |= mergeInto(states[next], state);
      }
    }
  }
  return states;
}

}  // namespace tazza
