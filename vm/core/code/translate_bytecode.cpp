// The register instructions that each bytecode becomes (JVMS 6.5).

#include "vm/core/classes/loader.h"
#include "vm/core/code/translator.h"
#include "vm/core/fatal.h"

namespace tazza {
namespace {

using classfile::Bytecode;
using classfile::Tag;

// The bytecodes come in families ordered int, long, float, double, reference, as Kind is.
Kind nthKind(int index) { return static_cast<Kind>(index); }

Opcode opcodeAfter(Opcode first, int distance) {
  return static_cast<Opcode>(static_cast<int>(first) + distance);
}

struct ElementAccess {
  Opcode load;
  Opcode store;
  Kind kind;
};

// From iaload to saload.
constexpr ElementAccess kElementAccesses[] = {
    {Opcode::LoadWord, Opcode::StoreWord, Kind::Int},
    {Opcode::LoadWide, Opcode::StoreWide, Kind::Long},
    {Opcode::LoadWord, Opcode::StoreWord, Kind::Float},
    {Opcode::LoadWide, Opcode::StoreWide, Kind::Double},
    {Opcode::LoadReference, Opcode::StoreReference, Kind::Reference},
    {Opcode::LoadByte, Opcode::StoreByte, Kind::Int},
    {Opcode::LoadChar, Opcode::StoreChar, Kind::Int},
    {Opcode::LoadShort, Opcode::StoreShort, Kind::Int}};

// From iadd to lxor.
// clang-format off
constexpr Opcode kArithmetic[] = {
    Opcode::IntAdd, Opcode::LongAdd, Opcode::FloatAdd, Opcode::DoubleAdd,
    Opcode::IntSub, Opcode::LongSub, Opcode::FloatSub, Opcode::DoubleSub,
    Opcode::IntMul, Opcode::LongMul, Opcode::FloatMul, Opcode::DoubleMul,
    Opcode::IntDiv, Opcode::LongDiv, Opcode::FloatDiv, Opcode::DoubleDiv,
    Opcode::IntRem, Opcode::LongRem, Opcode::FloatRem, Opcode::DoubleRem,
    Opcode::IntNeg, Opcode::LongNeg, Opcode::FloatNeg, Opcode::DoubleNeg,
    Opcode::IntShl, Opcode::LongShl, Opcode::IntShr, Opcode::LongShr,
    Opcode::IntUshr, Opcode::LongUshr, Opcode::IntAnd, Opcode::LongAnd,
    Opcode::IntOr, Opcode::LongOr, Opcode::IntXor, Opcode::LongXor};
// clang-format on

Kind kindOfMember(const classfile::ConstantPool& pool, uint16_t index) {
  return kindOf(classfile::basicTypeOf(pool.utf8(pool.descriptorIndex(index))[0]));
}

}  // namespace

bool Translator::translateBytecode() {
  const Bytecode bytecode{u1(0)};
  switch (bytecode) {
    case Bytecode::nop: break;
    case Bytecode::aconst_null: out_.pushConstant(Kind::Reference, nullptr); break;
    case Bytecode::bipush: out_.pushConstant(Kind::Int, static_cast<int8_t>(u1(1))); break;
    case Bytecode::sipush: out_.pushConstant(Kind::Int, static_cast<int16_t>(u2(1))); break;
    case Bytecode::ldc: emitConstant(u1(1)); break;
    case Bytecode::ldc_w:
    case Bytecode::ldc2_w: emitConstant(u2(1)); break;
    case Bytecode::iinc: emitIncrement(u1(1), static_cast<int8_t>(u1(2))); break;
    case Bytecode::wide: return translateWide();

    case Bytecode::pop: out_.dropWords(1); break;
    case Bytecode::pop2: out_.dropWords(2); break;
    case Bytecode::dup: out_.duplicateWords(1, 0); break;
    case Bytecode::dup_x1: out_.duplicateWords(1, 1); break;
    case Bytecode::dup_x2: out_.duplicateWords(1, 2); break;
    case Bytecode::dup2: out_.duplicateWords(2, 0); break;
    case Bytecode::dup2_x1: out_.duplicateWords(2, 1); break;
    case Bytecode::dup2_x2: out_.duplicateWords(2, 2); break;
    case Bytecode::swap:
      out_.duplicateWords(1, 1);
      out_.drop();
      break;

    case Bytecode::lcmp: emitOperation(Opcode::LongCompare); break;
    case Bytecode::fcmpl: emitOperation(Opcode::FloatCompare, -1); break;
    case Bytecode::fcmpg: emitOperation(Opcode::FloatCompare, 1); break;
    case Bytecode::dcmpl: emitOperation(Opcode::DoubleCompare, -1); break;
    case Bytecode::dcmpg: emitOperation(Opcode::DoubleCompare, 1); break;

    case Bytecode::if_acmpeq: emitBranch(Opcode::IfSame); break;
    case Bytecode::if_acmpne: emitBranch(Opcode::IfNotSame); break;
    case Bytecode::ifnull: emitBranch(Opcode::IfNull); break;
    case Bytecode::ifnonnull: emitBranch(Opcode::IfNotNull); break;
    case Bytecode::goto_: emitGoto(nearTarget()); return false;
    case Bytecode::goto_w: emitGoto({copy_, bci_ + s4(1)}); return false;
    case Bytecode::jsr: enterSubroutine(nearTarget().bci); return false;
    case Bytecode::jsr_w: enterSubroutine(bci_ + s4(1)); return false;
    case Bytecode::ret: leaveSubroutine(u1(1)); return false;
    case Bytecode::tableswitch:
    case Bytecode::lookupswitch: emitSwitch(); return false;
    case Bytecode::athrow: emitAccess(Opcode::Throw, Kind::Void); return false;

    case Bytecode::getstatic:
      emitAccess(Opcode::LinkGetStatic, kindOfMember(pool_, u2(1)), u2(1));
      break;
    case Bytecode::putstatic:
      emitAccess(Opcode::LinkPutStatic, kindOfMember(pool_, u2(1)), u2(1));
      break;
    case Bytecode::getfield:
      emitAccess(Opcode::LinkGetField, kindOfMember(pool_, u2(1)), u2(1));
      break;
    case Bytecode::putfield:
      emitAccess(Opcode::LinkPutField, kindOfMember(pool_, u2(1)), u2(1));
      break;

    case Bytecode::invokevirtual: emitCall(Opcode::LinkVirtual, true); break;
    case Bytecode::invokespecial: emitCall(Opcode::LinkSpecial, true); break;
    case Bytecode::invokestatic: emitCall(Opcode::LinkStatic, false); break;
    case Bytecode::invokeinterface: emitCall(Opcode::LinkInterface, true); break;
    case Bytecode::invokedynamic: emitCall(Opcode::LinkDynamic, false); break;

    case Bytecode::new_: emitAccess(Opcode::LinkNew, Kind::Void, u2(1)); break;
    case Bytecode::anewarray: emitAccess(Opcode::LinkNewArray, Kind::Void, u2(1)); break;
    case Bytecode::newarray:
      emitOperation(Opcode::NewArray,
                    static_cast<int32_t>(lowAddress(primitiveArrayClass(BasicType{u1(1)}))));
      break;
    case Bytecode::multianewarray:
      out_.emitResult(
          {Opcode::LinkNewMultiArray, Kind::Void, 0, out_.popWindow(u1(3)), u2(1), 0, u1(3)});
      break;
    case Bytecode::arraylength: emitAccess(Opcode::ArrayLength, Kind::Void); break;
    case Bytecode::checkcast:
      out_.emit({Opcode::LinkCheckCast, Kind::Void, 0, out_.peek(), u2(1)});
      break;
    case Bytecode::instanceof: emitAccess(Opcode::LinkInstanceOf, Kind::Void, u2(1)); break;
    case Bytecode::monitorenter: emitAccess(Opcode::MonitorEnter, Kind::Void); break;
    case Bytecode::monitorexit: emitAccess(Opcode::MonitorExit, Kind::Void); break;
    default: return translateFamily(bytecode);
  }
  return true;
}

// The bytecodes whose number within a run gives their type or their operand.
bool Translator::translateFamily(Bytecode bytecode) {
  int nth = 0;
  const auto among = [&](Bytecode first, Bytecode last) {
    nth = static_cast<int>(bytecode) - static_cast<int>(first);
    return first <= bytecode && bytecode <= last;
  };
  if (among(Bytecode::iload_0, Bytecode::aload_3)) {
    out_.pushLocal(nthKind(nth / 4), locals_[nth % 4]);
  } else if (among(Bytecode::iload, Bytecode::aload)) {
    out_.pushLocal(nthKind(nth), locals_[u1(1)]);
  } else if (among(Bytecode::istore_0, Bytecode::astore_3)) {
    emitStore(nth % 4);
  } else if (among(Bytecode::istore, Bytecode::astore)) {
    emitStore(u1(1));
  } else if (among(Bytecode::iconst_m1, Bytecode::iconst_5)) {
    out_.pushConstant(Kind::Int, nth - 1);
  } else if (among(Bytecode::lconst_0, Bytecode::lconst_1)) {
    out_.pushConstant(Kind::Long, int64_t{nth});
  } else if (among(Bytecode::fconst_0, Bytecode::fconst_2)) {
    out_.pushConstant(Kind::Float, static_cast<float>(nth));
  } else if (among(Bytecode::dconst_0, Bytecode::dconst_1)) {
    out_.pushConstant(Kind::Double, static_cast<double>(nth));
  } else if (among(Bytecode::iaload, Bytecode::saload)) {
    emitAccess(kElementAccesses[nth].load, kElementAccesses[nth].kind);
  } else if (among(Bytecode::iastore, Bytecode::sastore)) {
    emitAccess(kElementAccesses[nth].store, kElementAccesses[nth].kind);
  } else if (among(Bytecode::iadd, Bytecode::lxor)) {
    emitArithmetic(kArithmetic[nth]);
  } else if (among(Bytecode::i2l, Bytecode::i2s)) {
    emitOperation(opcodeAfter(Opcode::IntToLong, nth));
  } else if (among(Bytecode::ifeq, Bytecode::ifle)) {
    emitIntBranch(nth, true);
  } else if (among(Bytecode::if_icmpeq, Bytecode::if_icmple)) {
    emitIntBranch(nth, false);
  } else if (among(Bytecode::ireturn, Bytecode::return_)) {
    emitReturn(nthKind(nth));
    return false;
  } else {
    fatal("unknown bytecode in " + method_->logName());
  }
  return true;
}

bool Translator::translateWide() {
  const Bytecode bytecode{u1(1)};
  if (bytecode == Bytecode::ret) {
    leaveSubroutine(u2(2));
    return false;
  }
  if (bytecode == Bytecode::iinc) {
    emitIncrement(u2(2), static_cast<int16_t>(u2(4)));
  } else if (bytecode >= Bytecode::istore) {
    emitStore(u2(2));
  } else {
    out_.pushLocal(nthKind(u1(1) - static_cast<int>(Bytecode::iload)), locals_[u2(2)]);
  }
  return true;
}

void Translator::emitConstant(uint16_t index) {
  const auto push = [this](Kind kind, uint64_t bits) {
    out_.pushConstant(kind, static_cast<int64_t>(bits));
  };
  switch (pool_.tag(index)) {
    case Tag::Integer: push(Kind::Int, pool_.bits32(index)); break;
    case Tag::Float: push(Kind::Float, pool_.bits32(index)); break;
    case Tag::Long: push(Kind::Long, pool_.bits64(index)); break;
    case Tag::Double: push(Kind::Double, pool_.bits64(index)); break;
    case Tag::Dynamic: emitAccess(Opcode::LinkConstant, kindOfMember(pool_, index), index); break;
    default: emitAccess(Opcode::LinkConstant, Kind::Reference, index);
  }
}

void Translator::emitStore(int local) {
  if (out_.top().kind == Kind::Void) {
    returnAddresses_[local] = out_.top().constant.asInt();
    out_.drop();
  } else {
    out_.popIntoLocal(locals_[local]);
  }
}

void Translator::emitIncrement(int local, int32_t amount) {
  out_.beforeWriteOf(locals_[local]);
  out_.emit({Opcode::IntAddConstant, Kind::Void, locals_[local], locals_[local], 0, amount});
}

// Takes the operands that the table of opcodes lists, and pushes the result.
void Translator::emitOperation(Opcode opcode, int32_t x) {
  Instruction instruction{opcode, Kind::Void, 0, 0, 0, x};
  if (instruction.info().c != OpcodeInfo::No) {
    instruction.c = out_.pop();
  }
  instruction.b = out_.pop();
  out_.emitResult(instruction);
}

void Translator::emitArithmetic(Opcode opcode) {
  const Emitter::Entry right = out_.top();
  const int32_t constant = right.constant.asInt();
  if (opcode < Opcode::IntDiv && right.isConstant &&
      (right.kind == Kind::Int || right.constant.asLong() == constant)) {
    out_.drop();
    emitOperation(opcodeAfter(opcode, 1), constant);
  } else {
    emitOperation(opcode);
  }
}

void Translator::emitBranch(Opcode opcode) {
  Instruction instruction{opcode};
  if (instruction.info().c != OpcodeInfo::No) {
    instruction.c = out_.pop();
  }
  instruction.b = out_.pop();
  emitJump(instruction, nearTarget());
}

void Translator::emitIntBranch(int condition, bool withZero) {
  const Opcode opcode = opcodeAfter(Opcode::IfEqual, 2 * condition);
  const int32_t constant = withZero ? 0 : out_.top().constant.asInt();
  if (!withZero && (!out_.top().isConstant || constant != static_cast<int16_t>(constant))) {
    emitBranch(opcode);
    return;
  }
  if (!withZero) {
    out_.drop();
  }
  emitJump({opcodeAfter(opcode, 1), Kind::Void, 0, out_.pop(), static_cast<uint16_t>(constant)},
           nearTarget());
}

// Anything on fields, elements and objects: a stored value is on top, then an index, then an
// object.
void Translator::emitAccess(Opcode opcode, Kind kind, uint16_t poolIndex) {
  Instruction instruction{opcode, kind, 0, 0, poolIndex};
  const OpcodeInfo& info = instruction.info();
  if (info.a != OpcodeInfo::No) {
    instruction.a = out_.pop();
  }
  if (info.c != OpcodeInfo::No) {
    instruction.c = out_.pop();
  }
  if (info.b != OpcodeInfo::No) {
    instruction.b = out_.pop();
  }
  if (info.result != OpcodeInfo::No) {
    out_.emitResult(instruction);
  } else {
    out_.emit(instruction);
  }
}

void Translator::emitCall(Opcode opcode, bool hasReceiver) {
  const uint16_t index = u2(1);
  const CallShape shape{&method_->holder->symbolAt(pool_.descriptorIndex(index))->signature(),
                        hasReceiver};
  const uint16_t window = out_.popWindow(shape.count());
  out_.emitResult({opcode, kindOf(shape.signature->result), 0, window, index, 0, siteCount_++});
}

}  // namespace tazza
