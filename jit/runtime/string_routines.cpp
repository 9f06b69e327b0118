// The inner loops of String and of the charsets.

#include "jit/runtime/routines.h"

#include <emmintrin.h>

#include <algorithm>
#include <cstring>
#include <numeric>

namespace tazza::jit::routines {
namespace {

// The first place in [from, end) that holds the byte, or -1. Most are near, and the C library takes
// long to start. Reading past the end is safe, since every space of the heap has slack after it.
int32_t find(Array* text, int32_t wanted, int32_t from, int32_t end) {
  const char* bytes = text->elements<char>();
  const __m128i near = _mm_loadu_si128(reinterpret_cast<const __m128i*>(bytes + from));
  const auto matches = static_cast<uint16_t>(
      _mm_movemask_epi8(_mm_cmpeq_epi8(near, _mm_set1_epi8(static_cast<char>(wanted)))));
  if (matches != 0 || end - from <= int32_t{sizeof near}) {
    return std::countr_zero(matches) < end - from ? from + std::countr_zero(matches) : -1;
  }
  const void* found = std::memchr(bytes + from, wanted, end - from);
  return found != nullptr ? static_cast<int32_t>(static_cast<const char*>(found) - bytes) : -1;
}

template <char16_t kLargest>
Value encode(Array* source, int32_t sourceIndex, Array* target, int32_t targetIndex,
             int32_t length) {
  if (!holds<char16_t>(source, sourceIndex, length) ||
      !holds<uint8_t>(target, targetIndex, length)) {
    return kGaveUp;
  }
  const char16_t* from = source->elements<char16_t>() + sourceIndex;
  // A loop with no early exit is vectorised, and most text fits throughout.
  constexpr int32_t kStride = 32;
  int32_t count = 0;
  while (length - count >= kStride &&
         std::accumulate(from + count, from + count + kStride, char16_t{0},
                         std::bit_or<char16_t>()) <= kLargest) {
    count += kStride;
  }
  while (count < length && from[count] <= kLargest) {
    ++count;
  }
  std::copy_n(from, count, target->elements<uint8_t>() + targetIndex);
  return count;
}

}  // namespace

// Most strings are short. An array's size is a multiple of eight, and its padding may hold
// anything.
Value equals(Array* first, Array* second) {
  const size_t length = first->length;
  if (first->length != second->length || length == 0) {
    return first->length == second->length;
  }
  if (length > 2 * sizeof(uint64_t)) {
    return std::memcmp(first->elements<char>(), second->elements<char>(), length) == 0;
  }
  const auto differences = [&](size_t word) {
    return first->elements<uint64_t>()[word] ^ second->elements<uint64_t>()[word];
  };
  const size_t last = (length - 1) / 8;
  return ((differences(0) & -last) | differences(last) << (-length % 8 * 8)) == 0;
}

// Eight bytes at a time. An array's size is a multiple of eight, so no read leaves it.
Value compare(Array* first, Array* second) {
  const int64_t shared = std::min(first->length, second->length);
  for (int64_t word = 0; word * 8 < shared; ++word) {
    if (const uint64_t differs =
            first->elements<uint64_t>()[word] ^ second->elements<uint64_t>()[word]) {
      const int64_t index = word * 8 + std::countr_zero(differs) / 8;
      if (index < shared) {
        return first->elements<uint8_t>()[index] - second->elements<uint8_t>()[index];
      }
    }
  }
  return first->length - second->length;
}

Value indexOfChar(Array* text, int32_t wanted, int32_t from, int32_t end) {
  if (from < 0 || from > end || end > text->length) {
    return kGaveUp;
  }
  return find(text, wanted, from, end);
}

Value indexOf(Array* text, int32_t textLength, Array* wanted, int32_t wantedLength, int32_t from) {
  if (from < 0 || wantedLength < 1 || !holds<uint8_t>(text, 0, textLength) ||
      !holds<uint8_t>(wanted, 0, wantedLength)) {
    return kGaveUp;
  }
  // memmem first builds a table, which pays only if the first character keeps misleading.
  constexpr int kMostFalseStarts = 8;
  const char* bytes = text->elements<char>();
  const char* pattern = wanted->elements<char>();
  const int32_t end = textLength - wantedLength + 1;
  for (int tries = 0; tries < kMostFalseStarts; ++tries, ++from) {
    from = from < end ? find(text, pattern[0], from, end) : -1;
    if (from < 0 || std::memcmp(bytes + from, pattern, wantedLength) == 0) {
      return from;
    }
  }
  const void* found = memmem(bytes + from, textLength - from, pattern, wantedLength);
  return found != nullptr ? static_cast<int32_t>(static_cast<const char*>(found) - bytes) : -1;
}

Value inflate(Array* source, int32_t sourceIndex, Array* target, int32_t targetIndex,
              int32_t length) {
  if (!holds<uint8_t>(source, sourceIndex, length) ||
      !holds<char16_t>(target, targetIndex, length)) {
    return kGaveUp;
  }
  std::copy_n(source->elements<uint8_t>() + sourceIndex, length,
              target->elements<char16_t>() + targetIndex);
  return 0;
}

// The callers drop the target if it does not hold the text, so the loop needs no early exit.
Value compress(Array* source, int32_t sourceIndex, Array* target, int32_t targetIndex,
               int32_t length) {
  if (!holds<char16_t>(source, sourceIndex, length) ||
      !holds<uint8_t>(target, targetIndex, length)) {
    return kGaveUp;
  }
  const char16_t* from = source->elements<char16_t>() + sourceIndex;
  uint8_t* to = target->elements<uint8_t>() + targetIndex;
  char16_t bits = 0;
  for (int32_t index = 0; index < length; ++index) {
    bits |= from[index];
    to[index] = static_cast<uint8_t>(from[index]);
  }
  return bits <= UINT8_MAX ? length : 0;
}

Value encodeAscii(Array* source, int32_t sourceIndex, Array* target, int32_t targetIndex,
                  int32_t length) {
  return encode<INT8_MAX>(source, sourceIndex, target, targetIndex, length);
}

Value encodeLatin1(Array* source, int32_t sourceIndex, Array* target, int32_t targetIndex,
                   int32_t length) {
  return encode<UINT8_MAX>(source, sourceIndex, target, targetIndex, length);
}

Value hasNegatives(Array* bytes, int32_t from, int32_t length) {
  if (!holds<uint8_t>(bytes, from, length)) {
    return kGaveUp;
  }
  int8_t bits = 0;
  for (const int8_t byte : std::span(bytes->elements<int8_t>() + from, length)) {
    bits = static_cast<int8_t>(bits | byte);
  }
  return bits < 0;
}

}  // namespace tazza::jit::routines
