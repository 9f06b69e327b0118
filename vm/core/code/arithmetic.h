// Java's arithmetic where C++'s differs or is undefined (JVMS 2.8, 6.5). The interpreter runs these
// and the compiler folds constants with them, so the two cannot disagree.
#pragma once

#include <cmath>
#include <limits>
#include <type_traits>

#include "vm/core/value.h"

namespace tazza::java {

template <typename T>
using Unsigned = std::make_unsigned_t<T>;

template <typename T>
constexpr int kShiftMask = sizeof(T) * 8 - 1;

template <typename T>
T add(T left, T right) {
  return static_cast<T>(static_cast<Unsigned<T>>(left) + static_cast<Unsigned<T>>(right));
}
template <typename T>
T subtract(T left, T right) {
  return static_cast<T>(static_cast<Unsigned<T>>(left) - static_cast<Unsigned<T>>(right));
}
template <typename T>
T multiply(T left, T right) {
  return static_cast<T>(static_cast<Unsigned<T>>(left) * static_cast<Unsigned<T>>(right));
}
// The divisor is not zero. The least value divided by -1 wraps, where the processor would trap.
template <typename T>
T divide(T left, T right) {
  return right == -1 ? subtract(T{0}, left) : left / right;
}
template <typename T>
T remainder(T left, T right) {
  return right == -1 ? 0 : left % right;
}
template <typename T>
T shiftLeft(T value, int32_t count) {
  return static_cast<T>(static_cast<Unsigned<T>>(value) << (count & kShiftMask<T>));
}
template <typename T>
T shiftRight(T value, int32_t count) {
  return value >> (count & kShiftMask<T>);
}
template <typename T>
T shiftRightUnsigned(T value, int32_t count) {
  return static_cast<T>(static_cast<Unsigned<T>>(value) >> (count & kShiftMask<T>));
}

// NaN becomes 0, and what is out of range the nearest value.
template <typename Integer, typename Real>
Integer truncate(Real value) {
  using Limits = std::numeric_limits<Integer>;
  if (std::isnan(value)) {
    return 0;
  }
  if (value >= static_cast<Real>(Limits::max())) {
    return Limits::max();
  }
  return value <= static_cast<Real>(Limits::min()) ? Limits::min() : static_cast<Integer>(value);
}

template <typename T>
int32_t compare(T left, T right, int32_t ifUnordered = 0) {
  if (left < right) {
    return -1;
  }
  if (left > right) {
    return 1;
  }
  return left == right ? 0 : ifUnordered;
}

// An int as a field, element or result of a narrower type holds it.
inline int32_t narrow(int32_t value, BasicType type) {
  switch (type) {
    case BasicType::Boolean: return value & 1;
    case BasicType::Byte: return static_cast<int8_t>(value);
    case BasicType::Char: return static_cast<uint16_t>(value);
    case BasicType::Short: return static_cast<int16_t>(value);
    default: return value;
  }
}

}  // namespace tazza::java
