// BigInteger's products. Java can only multiply its 32-bit words; two at a time take a quarter of
// the multiplications.

#include <boost/container/small_vector.hpp>
#include <cstring>

#include "jit/runtime/routines.h"

namespace tazza::jit::routines {
namespace {

using Wide = __uint128_t;
// The least significant first. The library multiplies larger numbers by Karatsuba's method.
using Limbs = boost::container::small_vector<uint64_t, 136>;

Limbs limbsOf(Array* number, size_t length) {
  const auto* words = number->elements<uint32_t>();
  Limbs limbs((length + 1) / 2, boost::container::default_init);
  for (size_t index = 0; index < length / 2; ++index) {
    uint64_t pair = 0;  // It is not aligned if the length is odd.
    std::memcpy(&pair, words + length - 2 - 2 * index, sizeof(pair));
    limbs[index] = std::rotl(pair, 32);
  }
  if (length % 2 != 0) {
    limbs.back() = words[0];
  }
  return limbs;
}

void storeWords(const uint64_t* limbs, Array* number, size_t length) {
  const auto* words = reinterpret_cast<const uint32_t*>(limbs);
  std::reverse_copy(words, words + length, number->elements<uint32_t>());
}

// A column of a long multiplication. Summing by columns keeps the carries in registers.
struct Column {
  Wide sum = 0;
  uint64_t overflow = 0;

  void add(uint64_t left, uint64_t right) {
    overflow += __builtin_add_overflow(sum, Wide{left} * right, &sum) ? 1 : 0;
  }
  uint64_t takeLowest() {
    const auto lowest = static_cast<uint64_t>(sum);
    sum = sum >> 64 | Wide{std::exchange(overflow, 0)} << 64;
    return lowest;
  }
};

}  // namespace

Value multiply(Array* x, int32_t xLength, Array* y, int32_t yLength, Array* product) {
  if (xLength < 1 || yLength < 1 || xLength > x->length || yLength > y->length ||
      !holds<int32_t>(product, xLength, yLength)) {
    return kGaveUp;
  }
  const Limbs left = limbsOf(x, xLength);
  const Limbs right = limbsOf(y, yLength);
  Limbs result(left.size() + right.size(), boost::container::default_init);
  Column column;
  for (size_t place = 0; place < result.size(); ++place) {
    const size_t end = std::min(place + 1, left.size());
#pragma GCC unroll 2
    for (size_t index = place - std::min(place, right.size() - 1); index < end; ++index) {
      column.add(left[index], right[place - index]);
    }
    result[place] = column.takeLowest();
  }
  storeWords(result.data(), product, xLength + yLength);
  return 0;
}

Value square(Array* x, int32_t length, Array* product, int32_t productLength) {
  return productLength == int64_t{2} * length ? multiply(x, length, x, length, product) : kGaveUp;
}

// a * b / 2^(32 * length), modulo the modulus. Multiples of that clear the lower half, limb by
// limb.
Value montgomeryMultiply(Array* a, Array* b, Array* modulus, int32_t length, uint64_t inverse,
                         Array* product) {
  if (length < 2 || length % 2 != 0 ||
      length > std::min({a->length, b->length, modulus->length, product->length})) {
    return kGaveUp;
  }
  const Limbs left = limbsOf(a, length);
  const Limbs right = limbsOf(b, length);
  const Limbs divisor = limbsOf(modulus, length);
  const size_t size = divisor.size();
  Limbs limbs(2 * size, boost::container::default_init);  // The multiples, and then the result.
  Column column;
  for (size_t place = 0; place < 2 * size; ++place) {
    for (size_t index = place - std::min(place, size - 1); index < std::min(place, size); ++index) {
      column.add(left[index], right[place - index]);
      column.add(limbs[index], divisor[place - index]);
    }
    if (place < size) {
      column.add(left[place], right[0]);
      limbs[place] = static_cast<uint64_t>(column.sum) * inverse;
      column.add(limbs[place], divisor[0]);
      column.takeLowest();
    } else {
      limbs[place] = column.takeLowest();
    }
  }
  const std::span result(limbs.data() + size, size);
  for (uint64_t excess = column.takeLowest();
       excess != 0 || !std::lexicographical_compare(result.rbegin(), result.rend(),
                                                    divisor.rbegin(), divisor.rend());) {
    uint64_t borrow = 0;
    for (size_t index = 0; index < size; ++index) {
      const Wide difference = Wide{result[index]} - divisor[index] - borrow;
      result[index] = static_cast<uint64_t>(difference);
      borrow = static_cast<uint64_t>(difference >> 64) & 1;
    }
    excess -= borrow;
  }
  storeWords(result.data(), product, length);
  return 0;
}

Value montgomerySquare(Array* a, Array* modulus, int32_t length, uint64_t inverse, Array* product) {
  return montgomeryMultiply(a, a, modulus, length, inverse, product);
}

}  // namespace tazza::jit::routines
