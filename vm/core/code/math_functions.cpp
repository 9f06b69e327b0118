#include "vm/core/code/math_functions.h"

#include "vm/core/intrinsics.h"

#include <cmath>
#include <limits>

namespace tazza {
namespace {

template <double (*kFunction)(double)>
Value unary(Value argument, Value /*unused*/) {
  return kFunction(argument.asDouble());
}

// C gives 1 where the base is 1 or -1 and the exponent is not finite.
Value power(Value base, Value exponent) {
  const bool isUndefined = std::abs(base.asDouble()) == 1 && !std::isfinite(exponent.asDouble());
  return isUndefined ? std::numeric_limits<double>::quiet_NaN()
                     : std::pow(base.asDouble(), exponent.asDouble());
}

// glibc's log10 may be off by two units, so it is worked out with extra bits.
double decimalLogarithm(double value) {
  return static_cast<double>(std::log10(static_cast<long double>(value)));
}

// In the order of Intrinsic.
constexpr MathRoutine kFunctions[] = {unary<::sin>, unary<::cos>, unary<::tan>,
                                      unary<::exp>, unary<::log>, unary<decimalLogarithm>,
                                      power};

}  // namespace

MathRoutine mathFunction(Intrinsic intrinsic) {
  return kFunctions[static_cast<int>(intrinsic) - static_cast<int>(Intrinsic::Sin)];
}

}  // namespace tazza
