// The register form of bytecode, which the interpreter runs and the compiler reads.
//
// A method's registers are its arguments, its other locals and then its operand stack, one for each
// value. Loads of locals and constants become operands, so `a = b + 1` is one instruction. There is
// no hidden state: the live registers say all about a frame, and any instruction can be resumed.
//
// An instruction that names a pool entry (in `c`) starts out unlinked. Its first run fills in `x`
// and `y` and then stores the opcode of a quick form, which has the same register operands.
#pragma once

#include <atomic>
#include <cstdint>
#include <span>

#include "vm/core/address_space.h"
#include "vm/core/value.h"

namespace tazza {

// clang-format off

// An operation on two registers, and the same with the constant `x` in place of register c.
#define TAZZA_ARITHMETIC(X, name, T, U) \
  X(name, T, No, T, U, Next) X(name##Constant, T, No, T, No, Next)
// A branch on two registers, and the same with the 16-bit constant `c`.
#define TAZZA_INT_BRANCH(X, name) \
  X(name, No, No, I, I, Branch) X(name##Constant, No, No, I, No, Branch)

// Columns: the name; the kind written to register a; the kinds read from a, b and c; the flow.
// K stands for the instruction's own `kind`.
#define TAZZA_OPCODES(X)                                                                           \
  X(Move,             K,  No, K,  No, Next)                                                        \
  X(MovePair,         K,  No, K,  No, Next)    /* and a + 1 = c, whose kind is x */                \
  X(Constant,         K,  No, No, No, Next)    /* the bits are x and y */                          \
  TAZZA_ARITHMETIC(X, IntAdd, I, I)       TAZZA_ARITHMETIC(X, LongAdd, L, L)                       \
  TAZZA_ARITHMETIC(X, IntSub, I, I)       TAZZA_ARITHMETIC(X, LongSub, L, L)                       \
  TAZZA_ARITHMETIC(X, IntMul, I, I)       TAZZA_ARITHMETIC(X, LongMul, L, L)                       \
  TAZZA_ARITHMETIC(X, IntAnd, I, I)       TAZZA_ARITHMETIC(X, LongAnd, L, L)                       \
  TAZZA_ARITHMETIC(X, IntOr, I, I)        TAZZA_ARITHMETIC(X, LongOr, L, L)                        \
  TAZZA_ARITHMETIC(X, IntXor, I, I)       TAZZA_ARITHMETIC(X, LongXor, L, L)                       \
  TAZZA_ARITHMETIC(X, IntShl, I, I)       TAZZA_ARITHMETIC(X, LongShl, L, I)                       \
  TAZZA_ARITHMETIC(X, IntShr, I, I)       TAZZA_ARITHMETIC(X, LongShr, L, I)                       \
  TAZZA_ARITHMETIC(X, IntUshr, I, I)      TAZZA_ARITHMETIC(X, LongUshr, L, I)                      \
  X(IntDiv,     I, No, I, I,  Throws)     X(LongDiv,    L, No, L, L,  Throws)                      \
  X(IntRem,     I, No, I, I,  Throws)     X(LongRem,    L, No, L, L,  Throws)                      \
  X(IntNeg,     I, No, I, No, Next)       X(LongNeg,    L, No, L, No, Next)                        \
  X(FloatAdd,   F, No, F, F,  Next)       X(DoubleAdd,  D, No, D, D,  Next)                        \
  X(FloatSub,   F, No, F, F,  Next)       X(DoubleSub,  D, No, D, D,  Next)                        \
  X(FloatMul,   F, No, F, F,  Next)       X(DoubleMul,  D, No, D, D,  Next)                        \
  X(FloatDiv,   F, No, F, F,  Next)       X(DoubleDiv,  D, No, D, D,  Next)                        \
  X(FloatRem,   F, No, F, F,  Next)       X(DoubleRem,  D, No, D, D,  Next)                        \
  X(FloatNeg,   F, No, F, No, Next)       X(DoubleNeg,  D, No, D, No, Next)                        \
  /* In the order of the bytecodes i2l to i2s. */                                                  \
  X(IntToLong,     L, No, I, No, Next)    X(IntToFloat,    F, No, I, No, Next)                     \
  X(IntToDouble,   D, No, I, No, Next)    X(LongToInt,     I, No, L, No, Next)                     \
  X(LongToFloat,   F, No, L, No, Next)    X(LongToDouble,  D, No, L, No, Next)                     \
  X(FloatToInt,    I, No, F, No, Next)    X(FloatToLong,   L, No, F, No, Next)                     \
  X(FloatToDouble, D, No, F, No, Next)    X(DoubleToInt,   I, No, D, No, Next)                     \
  X(DoubleToLong,  L, No, D, No, Next)    X(DoubleToFloat, F, No, D, No, Next)                     \
  X(IntToByte,     I, No, I, No, Next)    X(IntToChar,     I, No, I, No, Next)                     \
  X(IntToShort,    I, No, I, No, Next)                                                             \
  X(MathFunction,     D,  No, D,  D,  Next)    /* x is the Intrinsic */                            \
  X(LongCompare,      I,  No, L,  L,  Next)                                                        \
  X(FloatCompare,     I,  No, F,  F,  Next)    /* x is the result if unordered */                  \
  X(DoubleCompare,    I,  No, D,  D,  Next)                                                        \
  /* x is the distance to the target, and y counts both ways. In the order of the bytecodes. */    \
  TAZZA_INT_BRANCH(X, IfEqual)   TAZZA_INT_BRANCH(X, IfNotEqual)                                   \
  TAZZA_INT_BRANCH(X, IfLess)    TAZZA_INT_BRANCH(X, IfGreaterOrEqual)                             \
  TAZZA_INT_BRANCH(X, IfGreater) TAZZA_INT_BRANCH(X, IfLessOrEqual)                                \
  X(IfSame,           No, No, R,  R,  Branch)                                                      \
  X(IfNotSame,        No, No, R,  R,  Branch)                                                      \
  X(IfNull,           No, No, R,  No, Branch)                                                      \
  X(IfNotNull,        No, No, R,  No, Branch)                                                      \
  X(Goto,             No, No, No, No, Jump)                                                        \
  X(Loop,             No, No, No, No, Throws)  /* a loop's head: x counts, y is OSR code or 0 */   \
  X(GotoLoop,         No, No, No, No, Jump)    /* also runs the Loop at its target */              \
  X(IncrementAndLoop, I,  No, I,  No, Jump)    /* a = b + c, a 16-bit constant; then GotoLoop */   \
  X(Switch,           No, No, I,  No, Switch)  /* x is the SwitchTable */                          \
  X(Return,           No, No, K,  No, Exit)                                                        \
  X(ReturnNarrow,     No, No, I,  No, Exit)    /* x is the BasicType */                            \
  X(ReturnVoid,       No, No, No, No, Exit)                                                        \
  X(Throw,            No, No, R,  No, Throw)                                                       \
  X(MonitorEnter,     No, No, R,  No, Throws)                                                      \
  X(MonitorExit,      No, No, R,  No, Throws)                                                      \
  X(RegisterFinalizer, No, No, R, No, Throws)  /* in Object's constructor, if the class has one */ \
  X(ArrayLength,      I,  No, R,  No, Throws)                                                      \
  X(LoadByte,   K, No, R, I, Throws)      X(StoreByte,      No, K, R, I, Throws)                   \
  X(LoadChar,   K, No, R, I, Throws)      X(StoreChar,      No, K, R, I, Throws)                   \
  X(LoadShort,  K, No, R, I, Throws)      X(StoreShort,     No, K, R, I, Throws)                   \
  X(LoadWord,   K, No, R, I, Throws)      X(StoreWord,      No, K, R, I, Throws)                   \
  X(LoadWide,   K, No, R, I, Throws)      X(StoreWide,      No, K, R, I, Throws)                   \
  X(LoadReference, K, No, R, I, Throws)   X(StoreReference, No, K, R, I, Throws)                   \
  /* Each unlinked instruction, then its quick forms. For a constant, x is a Root. */              \
  X(LinkConstant,     K,  No, No, No, Throws)                                                      \
  X(LoadRoot,         K,  No, No, No, Throws)                                                      \
  X(LoadBoxed,        K,  No, No, No, Throws)  /* a dynamic primitive: y is the box's Field */     \
  /* For a field, x is the offset and y the Field. */                                              \
  X(LinkGetField,      K, No, R, No, Throws)  X(LinkPutField,      No, K, R, No, Throws)           \
  X(GetFieldWord,      K, No, R, No, Throws)  X(PutFieldWord,      No, K, R, No, Throws)           \
  X(GetFieldWide,      K, No, R, No, Throws)  X(PutFieldWide,      No, K, R, No, Throws)           \
  X(GetFieldReference, K, No, R, No, Throws)  X(PutFieldReference, No, K, R, No, Throws)           \
  X(GetFieldByte,      K, No, R, No, Throws)                                                       \
  X(GetField,          K, No, R, No, Throws)  X(PutField,          No, K, R, No, Throws)           \
  X(LinkGetStatic,     K, No, No, No, Throws) X(LinkPutStatic,     No, K, No, No, Throws)          \
  X(GetStaticWord,     K, No, No, No, Throws)                                                      \
  X(GetStaticReference, K, No, No, No, Throws)                                                     \
  X(GetStatic,         K, No, No, No, Throws) X(PutStatic,         No, K, No, No, Throws)          \
  /* x is the Class: for a new array, the array's own. */                                          \
  X(LinkNew,           R, No, No, No, Throws) X(New,               R, No, No, No, Throws)          \
  X(LinkNewArray,      R, No, I,  No, Throws) X(NewArray,          R, No, I,  No, Throws)          \
  X(LinkCheckCast,     No, No, R, No, Throws) X(CheckCast,         No, No, R, No, Throws)          \
  X(LinkInstanceOf,    I, No, R,  No, Throws) X(InstanceOf,        I, No, R,  No, Throws)          \
  /* The y lengths start at register b. */                                                         \
  X(LinkNewMultiArray, R, No, No, No, Throws) X(NewMultiArray,     R, No, No, No, Throws)          \
  /* The arguments start at register b, and y is the index of the site in the profile. */          \
  X(LinkStatic,       K,  No, No, No, Call)                                                        \
  X(LinkSpecial,      K,  No, No, No, Call)                                                        \
  X(LinkVirtual,      K,  No, No, No, Call)                                                        \
  X(LinkInterface,    K,  No, No, No, Call)                                                        \
  X(LinkDynamic,      K,  No, No, No, Call)                                                        \
  X(CallStatic,       K,  No, No, No, Call)    /* x is the Method, as in the next four */          \
  X(CallStaticEarly,  K,  No, No, No, Call)    /* its class is still being initialised */          \
  X(CallDirect,       K,  No, No, No, Call)    /* with a receiver, but no dispatch */              \
  X(CallVirtual,      K,  No, No, No, Call)                                                        \
  X(CallInterface,    K,  No, No, No, Call)                                                        \
  X(CallDynamic,      K,  No, No, No, Call)    /* x is the LinkedCall */                           \
  X(CallHandle,       K,  No, No, No, Call)    /* the same, with a handle as the receiver */       \
  X(CallLinker,       K,  No, No, No, Call)    /* x is invokeBasic or a linkTo* Method */
// clang-format on

enum class Opcode : uint8_t {
#define TAZZA_NAME(name, ...) name,
  TAZZA_OPCODES(TAZZA_NAME)
#undef TAZZA_NAME
};

enum class Flow : uint8_t { Next, Throws, Call, Branch, Jump, Switch, Exit, Throw };

struct OpcodeInfo {
  // The first six are those of Kind.
  enum Operand : uint8_t { I, L, F, D, R, No, K };

  const char* name;
  Operand result;
  Operand a;
  Operand b;
  Operand c;
  Flow flow;
};

inline constexpr OpcodeInfo kOpcodes[] = {
#define TAZZA_ROW(name, result, a, b, c, flow) \
  {#name, OpcodeInfo::result, OpcodeInfo::a, OpcodeInfo::b, OpcodeInfo::c, Flow::flow},
    TAZZA_OPCODES(TAZZA_ROW)
#undef TAZZA_ROW
};

// Counts may race: they only steer the compiler.
struct BranchCounts {
  uint16_t taken;
  uint16_t notTaken;
};

struct SwitchTable {
  struct Case {
    int32_t key;
    int32_t distance;
    uint32_t count;
  };
  std::span<Case> cases;  // In rising order of key, and then the default.
  bool dense;             // The keys are consecutive.

  Case& select(int32_t key) const;
};

// StoreReference keeps in `y` the one class of array that it has stored into, or this. The class
// may have been unloaded since, so the address is only ever compared.
constexpr uint32_t kSeveralClasses = 1;

struct Instruction {
  Opcode opcode;
  Kind kind = Kind::Void;
  uint16_t a = 0;
  uint16_t b = 0;
  uint16_t c = 0;
  int32_t x = 0;
  uint32_t y = 0;

  // The opcode, with the operands that were stored before it.
  Opcode current() const { return Opcode{__atomic_load_n(opcodeByte(), __ATOMIC_ACQUIRE)}; }
  void quicken(Opcode quick) {
    __atomic_store_n(const_cast<uint8_t*>(opcodeByte()), static_cast<uint8_t>(quick),
                     __ATOMIC_RELEASE);
  }

  const OpcodeInfo& info() const { return kOpcodes[static_cast<size_t>(current())]; }
  Kind kindOf(OpcodeInfo::Operand operand) const {
    return operand == OpcodeInfo::K ? kind : static_cast<Kind>(operand);
  }
  Kind resultKind() const { return kindOf(info().result); }
  bool isCall() const { return info().flow == Flow::Call; }
  bool canThrow() const {
    const Flow flow = info().flow;
    return flow == Flow::Throws || flow == Flow::Call || flow == Flow::Throw;
  }

  template <typename T>
  T* linked() const {
    return fromLowAddress<T>(static_cast<uint32_t>(x));
  }
  int32_t smallConstant() const { return static_cast<int16_t>(c); }
  uint64_t constantBits() const { return *reinterpret_cast<const uint64_t*>(&x); }
  BranchCounts& counts() { return *reinterpret_cast<BranchCounts*>(&y); }

 private:
  const uint8_t* opcodeByte() const { return reinterpret_cast<const uint8_t*>(&opcode); }
};

static_assert(sizeof(Instruction) == 16);

}  // namespace tazza
