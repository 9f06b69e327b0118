// Math.sin and its like. Their Java bodies call StrictMath, which is several times slower than the
// C library. Math may be off by one unit in the last place, and glibc is within that; both tiers
// call the same routine, so a result never changes when its method is compiled.
#pragma once

#include "vm/core/intrinsics.h"
#include "vm/core/value.h"

namespace tazza {

constexpr bool isMathFunction(Intrinsic intrinsic) {
  return intrinsic >= Intrinsic::Sin && intrinsic <= Intrinsic::Pow;
}

// A function of one double ignores the second.
using MathRoutine = Value (*)(Value first, Value second);
MathRoutine mathFunction(Intrinsic intrinsic);

}  // namespace tazza
