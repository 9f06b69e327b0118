// The inner loops of String, which compiled code calls as leaves. Each takes the arguments of the
// library's method, with no array null. A char[] and the byte[] of a UTF-16 string are treated
// alike.
#pragma once

#include "vm/core/heap/object.h"

namespace tazza::jit::strings {

// The result, with nothing done, if the arguments are out of bounds.
constexpr int32_t kGaveUp = INT32_MIN;

Value equals(Array* first, Array* second);
Value compare(Array* first, Array* second);
Value indexOfChar(Array* text, int32_t wanted, int32_t from, int32_t end);
Value indexOf(Array* text, int32_t textLength, Array* wanted, int32_t wantedLength, int32_t from);
Value inflate(Array* source, int32_t sourceIndex, Array* target, int32_t targetIndex,
              int32_t length);
// The length, or 0 if some character is not Latin-1.
Value compress(Array* source, int32_t sourceIndex, Array* target, int32_t targetIndex,
               int32_t length);
Value hasNegatives(Array* bytes, int32_t from, int32_t length);

}  // namespace tazza::jit::strings
