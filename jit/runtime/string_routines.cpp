#include "jit/runtime/string_routines.h"

#include <algorithm>
#include <cstring>

#include "vm/core/classes/class.h"

namespace tazza::jit::strings {
namespace {

// Whether the array holds `length` items of type T from `index` on.
template <typename T>
bool holds(const Array* array, int32_t index, int32_t length) {
  const int64_t capacity =
      (int64_t{array->length} << array->klass()->elementShift) / int64_t{sizeof(T)};
  return index >= 0 && length >= 0 && int64_t{index} + length <= capacity;
}

Value indexIn(Array* text, const void* found) {
  return found != nullptr
             ? static_cast<int32_t>(static_cast<const uint8_t*>(found) - text->elements<uint8_t>())
             : -1;
}

}  // namespace

// Most strings of one length that differ, such as the names that getMethod goes through, do so in
// their first eight bytes. Those are compared here, in less time than a call of memcmp takes.
Value equals(Array* first, Array* second) {
  const int32_t length = first->length;
  if (length != second->length || length == 0) {
    return length == second->length;
  }
  const uint64_t differs = *first->elements<uint64_t>() ^ *second->elements<uint64_t>();
  if (length <= 8) {
    return differs << (64 - 8 * length) == 0;
  }
  return differs == 0 &&
         std::memcmp(first->elements<char>(), second->elements<char>(), length) == 0;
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
  return indexIn(text, std::memchr(text->elements<char>() + from, wanted, end - from));
}

Value indexOf(Array* text, int32_t textLength, Array* wanted, int32_t wantedLength, int32_t from) {
  if (from < 0 || wantedLength < 1 || !holds<uint8_t>(text, 0, textLength) ||
      !holds<uint8_t>(wanted, 0, wantedLength)) {
    return kGaveUp;
  }
  return indexIn(text, from < textLength ? memmem(text->elements<char>() + from, textLength - from,
                                                  wanted->elements<char>(), wantedLength)
                                         : nullptr);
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

}  // namespace tazza::jit::strings
