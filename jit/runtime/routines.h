// Inner loops of the library, which compiled code calls as leaves. Each takes the arguments of the
// library's method, with no array null.
#pragma once

#include "vm/core/classes/class.h"
#include "vm/core/heap/object.h"

namespace tazza::jit::routines {

// The result, with nothing done, if the arguments are out of bounds.
constexpr int32_t kGaveUp = INT32_MIN;

// Whether the array holds `length` items of type T from `index` on.
template <typename T>
bool holds(const Array* array, int32_t index, int64_t length) {
  const int64_t bytes = int64_t{array->length} << array->klass()->elementShift;
  return index >= 0 && length >= 0 && (index + length) * int64_t{sizeof(T)} <= bytes;
}

// string_routines.cpp. A char[] and the byte[] of a UTF-16 string are treated alike.
Value equals(Array* first, Array* second);
Value compare(Array* first, Array* second);
Value indexOfChar(Array* text, int32_t wanted, int32_t from, int32_t end);
Value indexOf(Array* text, int32_t textLength, Array* wanted, int32_t wantedLength, int32_t from);
Value inflate(Array* source, int32_t sourceIndex, Array* target, int32_t targetIndex,
              int32_t length);
// The length, or 0 if some character is not Latin-1.
Value compress(Array* source, int32_t sourceIndex, Array* target, int32_t targetIndex,
               int32_t length);
// These stop at the first character that does not fit, and return the number that did.
Value encodeAscii(Array* source, int32_t sourceIndex, Array* target, int32_t targetIndex,
                  int32_t length);
Value encodeLatin1(Array* source, int32_t sourceIndex, Array* target, int32_t targetIndex,
                   int32_t length);
Value hasNegatives(Array* bytes, int32_t from, int32_t length);

// big_number_routines.cpp. The numbers are ints, the most significant first.
Value multiply(Array* x, int32_t xLength, Array* y, int32_t yLength, Array* product);
Value square(Array* x, int32_t length, Array* product, int32_t productLength);
// `inverse` is -1 / modulus, modulo 2^64.
Value montgomeryMultiply(Array* a, Array* b, Array* modulus, int32_t length, uint64_t inverse,
                         Array* product);
Value montgomerySquare(Array* a, Array* modulus, int32_t length, uint64_t inverse, Array* product);

// digest_routines.cpp. It needs the processor's SHA extensions.
Value sha256Block(Array* state, Array* roundConstants, Array* bytes, int32_t offset);

}  // namespace tazza::jit::routines
