// The instruction set (JVMS 6.5), declared once.
#pragma once

#include <cstdint>
#include <string_view>

#include "classfile/constant_pool.h"

namespace tazza::classfile {

// In opcode order: each instruction's mnemonic, and its length in bytes (0 where that depends on
// the operands). A mnemonic that is a C++ keyword ends in an underscore.
// clang-format off
#define TAZZA_BYTECODES(X)                                                                         \
 /* 00 */ X(nop, 1)             X(aconst_null, 1)     X(iconst_m1, 1)       X(iconst_0, 1)        \
 /* 04 */ X(iconst_1, 1)        X(iconst_2, 1)        X(iconst_3, 1)        X(iconst_4, 1)        \
 /* 08 */ X(iconst_5, 1)        X(lconst_0, 1)        X(lconst_1, 1)        X(fconst_0, 1)        \
 /* 0c */ X(fconst_1, 1)        X(fconst_2, 1)        X(dconst_0, 1)        X(dconst_1, 1)        \
 /* 10 */ X(bipush, 2)          X(sipush, 3)          X(ldc, 2)             X(ldc_w, 3)           \
 /* 14 */ X(ldc2_w, 3)          X(iload, 2)           X(lload, 2)           X(fload, 2)           \
 /* 18 */ X(dload, 2)           X(aload, 2)           X(iload_0, 1)         X(iload_1, 1)         \
 /* 1c */ X(iload_2, 1)         X(iload_3, 1)         X(lload_0, 1)         X(lload_1, 1)         \
 /* 20 */ X(lload_2, 1)         X(lload_3, 1)         X(fload_0, 1)         X(fload_1, 1)         \
 /* 24 */ X(fload_2, 1)         X(fload_3, 1)         X(dload_0, 1)         X(dload_1, 1)         \
 /* 28 */ X(dload_2, 1)         X(dload_3, 1)         X(aload_0, 1)         X(aload_1, 1)         \
 /* 2c */ X(aload_2, 1)         X(aload_3, 1)         X(iaload, 1)          X(laload, 1)          \
 /* 30 */ X(faload, 1)          X(daload, 1)          X(aaload, 1)          X(baload, 1)          \
 /* 34 */ X(caload, 1)          X(saload, 1)          X(istore, 2)          X(lstore, 2)          \
 /* 38 */ X(fstore, 2)          X(dstore, 2)          X(astore, 2)          X(istore_0, 1)        \
 /* 3c */ X(istore_1, 1)        X(istore_2, 1)        X(istore_3, 1)        X(lstore_0, 1)        \
 /* 40 */ X(lstore_1, 1)        X(lstore_2, 1)        X(lstore_3, 1)        X(fstore_0, 1)        \
 /* 44 */ X(fstore_1, 1)        X(fstore_2, 1)        X(fstore_3, 1)        X(dstore_0, 1)        \
 /* 48 */ X(dstore_1, 1)        X(dstore_2, 1)        X(dstore_3, 1)        X(astore_0, 1)        \
 /* 4c */ X(astore_1, 1)        X(astore_2, 1)        X(astore_3, 1)        X(iastore, 1)         \
 /* 50 */ X(lastore, 1)         X(fastore, 1)         X(dastore, 1)         X(aastore, 1)         \
 /* 54 */ X(bastore, 1)         X(castore, 1)         X(sastore, 1)         X(pop, 1)             \
 /* 58 */ X(pop2, 1)            X(dup, 1)             X(dup_x1, 1)          X(dup_x2, 1)          \
 /* 5c */ X(dup2, 1)            X(dup2_x1, 1)         X(dup2_x2, 1)         X(swap, 1)            \
 /* 60 */ X(iadd, 1)            X(ladd, 1)            X(fadd, 1)            X(dadd, 1)            \
 /* 64 */ X(isub, 1)            X(lsub, 1)            X(fsub, 1)            X(dsub, 1)            \
 /* 68 */ X(imul, 1)            X(lmul, 1)            X(fmul, 1)            X(dmul, 1)            \
 /* 6c */ X(idiv, 1)            X(ldiv, 1)            X(fdiv, 1)            X(ddiv, 1)            \
 /* 70 */ X(irem, 1)            X(lrem, 1)            X(frem, 1)            X(drem, 1)            \
 /* 74 */ X(ineg, 1)            X(lneg, 1)            X(fneg, 1)            X(dneg, 1)            \
 /* 78 */ X(ishl, 1)            X(lshl, 1)            X(ishr, 1)            X(lshr, 1)            \
 /* 7c */ X(iushr, 1)           X(lushr, 1)           X(iand, 1)            X(land, 1)            \
 /* 80 */ X(ior, 1)             X(lor, 1)             X(ixor, 1)            X(lxor, 1)            \
 /* 84 */ X(iinc, 3)            X(i2l, 1)             X(i2f, 1)             X(i2d, 1)             \
 /* 88 */ X(l2i, 1)             X(l2f, 1)             X(l2d, 1)             X(f2i, 1)             \
 /* 8c */ X(f2l, 1)             X(f2d, 1)             X(d2i, 1)             X(d2l, 1)             \
 /* 90 */ X(d2f, 1)             X(i2b, 1)             X(i2c, 1)             X(i2s, 1)             \
 /* 94 */ X(lcmp, 1)            X(fcmpl, 1)           X(fcmpg, 1)           X(dcmpl, 1)           \
 /* 98 */ X(dcmpg, 1)           X(ifeq, 3)            X(ifne, 3)            X(iflt, 3)            \
 /* 9c */ X(ifge, 3)            X(ifgt, 3)            X(ifle, 3)            X(if_icmpeq, 3)       \
 /* a0 */ X(if_icmpne, 3)       X(if_icmplt, 3)       X(if_icmpge, 3)       X(if_icmpgt, 3)       \
 /* a4 */ X(if_icmple, 3)       X(if_acmpeq, 3)       X(if_acmpne, 3)       X(goto_, 3)           \
 /* a8 */ X(jsr, 3)             X(ret, 2)             X(tableswitch, 0)     X(lookupswitch, 0)    \
 /* ac */ X(ireturn, 1)         X(lreturn, 1)         X(freturn, 1)         X(dreturn, 1)         \
 /* b0 */ X(areturn, 1)         X(return_, 1)         X(getstatic, 3)       X(putstatic, 3)       \
 /* b4 */ X(getfield, 3)        X(putfield, 3)        X(invokevirtual, 3)   X(invokespecial, 3)   \
 /* b8 */ X(invokestatic, 3)    X(invokeinterface, 5) X(invokedynamic, 5)   X(new_, 3)            \
 /* bc */ X(newarray, 2)        X(anewarray, 3)       X(arraylength, 1)     X(athrow, 1)          \
 /* c0 */ X(checkcast, 3)       X(instanceof, 3)      X(monitorenter, 1)    X(monitorexit, 1)     \
 /* c4 */ X(wide, 0)            X(multianewarray, 4)  X(ifnull, 3)          X(ifnonnull, 3)       \
 /* c8 */ X(goto_w, 5)          X(jsr_w, 5)

enum class Bytecode : uint8_t {
#define TAZZA_ENUMERATOR(name, length) name,
  TAZZA_BYTECODES(TAZZA_ENUMERATOR)
#undef TAZZA_ENUMERATOR
};
// clang-format on

// The mnemonic as the specification spells it; empty for an unknown opcode.
std::string_view bytecodeName(Bytecode bytecode);

// Instructions that differ only in a type or a slot have consecutive opcodes.
constexpr Bytecode advance(Bytecode from, int steps) {
  return static_cast<Bytecode>(static_cast<int>(from) + steps);
}

// The operands of a `tableswitch` or `lookupswitch` at `bci` start at the next multiple of four.
constexpr int switchOperandsAt(int bci) { return (bci + 4) & ~3; }

// The length in bytes of the instruction at `bci`. It is 0 if the opcode is unknown, if the
// operands give no length, or if the instruction runs past the end of `code`.
int instructionLength(Bytes code, int bci);

}  // namespace tazza::classfile
