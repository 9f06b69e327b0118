#include "vm/core/code/math_functions.h"

#include <cmath>
#include <limits>

namespace tazza {
namespace {

template <double (*kFunction)(double)>
Value unary(Value argument, Value /*unused*/) {
  return kFunction(argument.asDouble());
}

// glibc reduces a huge angle with too few bits, and can then be off by hundreds of units.
template <double (*kFunction)(double), long double (*kWider)(long double)>
Value ofAngle(Value argument, Value /*unused*/) {
  constexpr double kLargeAngle = 1e6;
  const double angle = argument.asDouble();
  return std::abs(angle) < kLargeAngle ? kFunction(angle) : static_cast<double>(kWider(angle));
}

// Programs expect a square and a square root to be exactly rounded, as they are in StrictMath.
// C gives 1 where the base is 1 or -1 and the exponent is not finite.
Value power(Value base, Value exponent) {
  if (exponent.asDouble() == 2) {
    return base.asDouble() * base.asDouble();
  }
  if (exponent.asDouble() == 0.5 && base.asDouble() > 0) {
    return std::sqrt(base.asDouble());
  }
  const bool isUndefined = std::abs(base.asDouble()) == 1 && !std::isfinite(exponent.asDouble());
  return isUndefined ? std::numeric_limits<double>::quiet_NaN()
                     : std::pow(base.asDouble(), exponent.asDouble());
}

// glibc's log10 may be off by two units, so it is worked out with extra bits.
double decimalLogarithm(double value) {
  return static_cast<double>(std::log10(static_cast<long double>(value)));
}

// In the order of Intrinsic.
constexpr MathRoutine kFunctions[] = {ofAngle<::sin, ::sinl>,
                                      ofAngle<::cos, ::cosl>,
                                      ofAngle<::tan, ::tanl>,
                                      unary<::exp>,
                                      unary<::log>,
                                      unary<decimalLogarithm>,
                                      power};

}  // namespace

MathRoutine mathFunction(Intrinsic intrinsic) {
  return kFunctions[static_cast<int>(intrinsic) - static_cast<int>(Intrinsic::Sin)];
}

}  // namespace tazza
