// The library methods that the VM knows by name. Each has a correct body or native of its own,
// except the five linkers; the compiler replaces a call with a few operations when it can.
#pragma once

#include <cstdint>

namespace tazza {

struct Class;

// A `*` in a name stands for Int, Reference or the like, and a space separates several names.
// The order matters: the compiler and code/math_functions.h tell groups of rows by their range.
// clang-format off
//  intrinsic             class                              parameters  names
#define TAZZA_INTRINSICS(X)                                                                      \
  X(GetClass,             "java/lang/Object",                   0, "getClass")                   \
  X(HashCode,             "java/lang/Object",                   0, "hashCode")                   \
  X(Clone,                "java/lang/Object",                   0, "clone")                      \
  X(IdentityHashCode,     "java/lang/System",                   1, "identityHashCode")           \
  X(ArrayCopy,            "java/lang/System",                   5, "arraycopy")                  \
  X(CurrentThread,        "java/lang/Thread",                   0, "currentThread")              \
  X(IsInstance,           "java/lang/Class",                    1, "isInstance")                 \
  X(IsArray,              "java/lang/Class",                    0, "isArray")                    \
  X(IsPrimitive,          "java/lang/Class",                    0, "isPrimitive")                \
  X(IsInterface,          "java/lang/Class",                    0, "isInterface")                \
  X(IsAssignableFrom,     "java/lang/Class",                    1, "isAssignableFrom")           \
  X(GetModifiers,         "java/lang/Class",                    0, "getModifiers")               \
  X(NewArray,             "java/lang/reflect/Array",            2, "newArray")                   \
  X(GetLength,            "java/lang/reflect/Array",            1, "getLength")                  \
  X(GetElement,           "java/lang/reflect/Array",            2, "get get*")                   \
  X(SetElement,           "java/lang/reflect/Array",            3, "set set*")                   \
  X(NanoTime,             "java/lang/System",                   0, "nanoTime")                   \
  X(CurrentTimeMillis,    "java/lang/System",                   0, "currentTimeMillis")          \
  X(ReachabilityFence,    "java/lang/ref/Reference",            1, "reachabilityFence")          \
  X(RefersTo,             "java/lang/ref/Reference",            1, "refersTo0")                  \
  X(GetCallerClass,       "jdk/internal/reflect/Reflection",    0, "getCallerClass")             \
  X(IsCompileConstant,    "java/lang/invoke/MethodHandleImpl",  1, "isCompileConstant")          \
  X(ProfileBoolean,       "java/lang/invoke/MethodHandleImpl",  2, "profileBoolean")             \
  X(CheckIndex,           "jdk/internal/util/Preconditions",    3, "checkIndex")                 \
  X(CheckStringIndex,     "java/lang/String",                   2, "checkIndex")                 \
  X(Latin1CharAt,         "java/lang/StringLatin1",             2, "charAt")                     \
  X(Utf16GetChar,         "java/lang/StringUTF16",              2, "getChar")                    \
  X(Utf16PutChar,         "java/lang/StringUTF16",              3, "putChar")                    \
  /* Both tiers compute these with the C library: see code/math_functions.h. */                  \
  X(Sin,                  "java/lang/Math",                     1, "sin")                        \
  X(Cos,                  "java/lang/Math",                     1, "cos")                        \
  X(Tan,                  "java/lang/Math",                     1, "tan")                        \
  X(Exp,                  "java/lang/Math",                     1, "exp")                        \
  X(Log,                  "java/lang/Math",                     1, "log")                        \
  X(Log10,                "java/lang/Math",                     1, "log10")                      \
  X(Pow,                  "java/lang/Math",                     2, "pow")                        \
  X(FloatBits,            "java/lang/Float",                    1, "floatToRawIntBits intBitsToFloat")       \
  X(DoubleBits,           "java/lang/Double",                   1, "doubleToRawLongBits longBitsToDouble")   \
  X(Sqrt,                 "java/lang/Math",                     1, "sqrt")                       \
  X(StrictSqrt,           "java/lang/StrictMath",               1, "sqrt")                       \
  X(Abs,                  "java/lang/Math",                     1, "abs")                        \
  X(Min,                  "java/lang/Math",                     2, "min")                        \
  X(Max,                  "java/lang/Math",                     2, "max")                        \
  X(Rint,                 "java/lang/Math",                     1, "rint")                       \
  X(Floor,                "java/lang/Math",                     1, "floor")                      \
  X(Ceil,                 "java/lang/Math",                     1, "ceil")                       \
  X(Fma,                  "java/lang/Math",                     3, "fma")                        \
  X(MultiplyHigh,         "java/lang/Math",                     2, "multiplyHigh")               \
  X(IntBitCount,          "java/lang/Integer",                  1, "bitCount")                   \
  X(LongBitCount,         "java/lang/Long",                     1, "bitCount")                   \
  X(IntLeadingZeros,      "java/lang/Integer",                  1, "numberOfLeadingZeros")       \
  X(LongLeadingZeros,     "java/lang/Long",                     1, "numberOfLeadingZeros")       \
  X(IntTrailingZeros,     "java/lang/Integer",                  1, "numberOfTrailingZeros")      \
  X(LongTrailingZeros,    "java/lang/Long",                     1, "numberOfTrailingZeros")      \
  X(IntReverseBytes,      "java/lang/Integer",                  1, "reverseBytes")               \
  X(LongReverseBytes,     "java/lang/Long",                     1, "reverseBytes")               \
  X(BoxInt,               "java/lang/Integer",                  1, "valueOf")                    \
  X(BoxLong,              "java/lang/Long",                     1, "valueOf")                    \
  X(BoxShort,             "java/lang/Short",                    1, "valueOf")                    \
  X(BoxChar,              "java/lang/Character",                1, "valueOf")                    \
  /* These call routines in C++. */                                                              \
  X(Latin1Equals,         "java/lang/StringLatin1",             2, "equals")                     \
  X(Latin1Compare,        "java/lang/StringLatin1",             2, "compareTo")                  \
  X(Latin1IndexOfChar,    "java/lang/StringLatin1",             4, "indexOfChar")                \
  X(Latin1IndexOf,        "java/lang/StringLatin1",             5, "indexOf")                    \
  X(Latin1Inflate,        "java/lang/StringLatin1",             5, "inflate")                    \
  X(Utf16Compress,        "java/lang/StringUTF16",              5, "compress")                   \
  X(HasNegatives,         "java/lang/StringCoding",             3, "hasNegatives")               \
  X(EncodeAscii,          "java/lang/StringCoding",             5, "implEncodeAsciiArray")       \
  X(EncodeLatin1,         "java/lang/StringCoding",             5, "implEncodeISOArray")         \
  X(BigMultiply,          "java/math/BigInteger",               5, "implMultiplyToLen")          \
  X(BigSquare,            "java/math/BigInteger",               4, "implSquareToLen")            \
  X(MontgomeryMultiply,   "java/math/BigInteger",               6, "implMontgomeryMultiply")     \
  X(MontgomerySquare,     "java/math/BigInteger",               5, "implMontgomerySquare")       \
  X(Sha256Block,          "sun/security/provider/SHA2",         2, "implCompress0")              \
  /* Unsafe. */                                                                                  \
  X(AllocateInstance,     "jdk/internal/misc/Unsafe",           1, "allocateInstance")           \
  X(UnsafeGet,            "jdk/internal/misc/Unsafe",           2, "get* get*Unaligned")         \
  X(UnsafeGetVolatile,    "jdk/internal/misc/Unsafe",           2, "get*Volatile")               \
  X(UnsafePut,            "jdk/internal/misc/Unsafe",           3, "put* put*Unaligned put*Release put*Opaque") \
  X(UnsafePutVolatile,    "jdk/internal/misc/Unsafe",           3, "put*Volatile")               \
  X(CompareAndSet,        "jdk/internal/misc/Unsafe",           4, "compareAndSet*")             \
  X(CompareAndExchange,   "jdk/internal/misc/Unsafe",           4, "compareAndExchange*")        \
  X(GetAndAdd,            "jdk/internal/misc/Unsafe",           3, "getAndAdd*")                 \
  X(GetAndSet,            "jdk/internal/misc/Unsafe",           3, "getAndSet*")                 \
  X(LightFence,           "jdk/internal/misc/Unsafe",           0, "loadFence storeFence")       \
  X(FullFence,            "jdk/internal/misc/Unsafe",           0, "fullFence")
// clang-format on

enum class Intrinsic : uint8_t {
  None,
  // Made by `linkerMethod`.
  InvokeBasic,
  LinkToStatic,
  LinkToSpecial,
  LinkToVirtual,
  LinkToInterface,
#define TAZZA_NAME(name, ...) name,
  TAZZA_INTRINSICS(TAZZA_NAME)
#undef TAZZA_NAME
};

constexpr bool isLinker(Intrinsic intrinsic) {
  return intrinsic >= Intrinsic::InvokeBasic && intrinsic <= Intrinsic::LinkToInterface;
}

// Sets `intrinsic` in the methods of a class that the boot loader is defining.
void markIntrinsics(Class* klass);

}  // namespace tazza
