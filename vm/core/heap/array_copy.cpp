// System.arraycopy. The checks come in HotSpot's order, and with its messages.
#include <fmt/core.h>
#include <immintrin.h>

#include <algorithm>
#include <cstring>

#include "vm/core/exceptions.h"
#include "vm/core/heap/array_copy.h"
#include "vm/core/heap/card_table.h"
#include "vm/core/heap/heap.h"

namespace tazza {
namespace {

// One end of a copy.
struct Side {
  const char* role;
  Object* object;
  int32_t index;

  Array* array() const { return static_cast<Array*>(object); }
  std::string elementName() const {
    const Class* element = object->klass()->component;
    return element->isPrimitive() ? element->javaName() : "object array";
  }
};

bool haveLikeElements(const Class* source, const Class* target) {
  return source == target
             ? source->isArray()
             : source->layout == Layout::ObjectArray && target->layout == source->layout;
}

bool isInBounds(Object* array, int32_t index, int32_t length) {
  return index >= 0 && length >= 0 && length <= static_cast<Array*>(array)->length - index;
}

std::string describeTypeFault(const Side& source, const Side& target) {
  for (const Side& side : {source, target}) {
    if (!side.object->klass()->isArray()) {
      return fmt::format("{} type {} is not an array", side.role, side.object->klass()->javaName());
    }
  }
  return fmt::format("type mismatch: can not copy {}[] into {}[]", source.elementName(),
                     target.elementName());
}

std::string describeBoundsFault(const Side& source, const Side& target, int32_t length) {
  const auto outOfBounds = [](const char* which, const Side& side, int64_t index) {
    return fmt::format("{}{} index {} out of bounds for {}[{}]", which, side.role, index,
                       side.elementName(), side.array()->length);
  };
  for (const Side& side : {source, target}) {
    if (side.index < 0) {
      return outOfBounds("", side, side.index);
    }
  }
  if (length < 0) {
    return fmt::format("length {} is negative", length);
  }
  const Side& side = isInBounds(source.object, source.index, length) ? target : source;
  return outOfBounds("last ", side, int64_t{side.index} + length);
}

void throwStoreFault(Thread& thread, const std::string& fault) {
  throwNew(thread, "java/lang/ArrayStoreException", "arraycopy: " + fault);
}

[[gnu::cold]] void throwBadArguments(Thread& thread, const Side& source, const Side& target,
                                     int32_t length) {
  if (source.object == nullptr || target.object == nullptr) {
    throwNullPointer(thread);
  } else if (!haveLikeElements(source.object->klass(), target.object->klass())) {
    throwStoreFault(thread, describeTypeFault(source, target));
  } else {
    throwNew(thread, "java/lang/ArrayIndexOutOfBoundsException",
             "arraycopy: " + describeBoundsFault(source, target, length));
  }
}

[[gnu::cold]] void throwMisfit(Thread& thread, const Class* from, const Class* to) {
  throwStoreFault(thread,
                  to->isSubtypeOf(from)
                      ? fmt::format("element type mismatch: can not cast one of the elements "
                                    "of {}[] to the type of the destination array, {}",
                                    from->javaName(), to->javaName())
                      : fmt::format("type mismatch: can not copy {}[] into {}[]", from->javaName(),
                                    to->javaName()));
}

bool areGoodArguments(Object* source, int32_t sourceIndex, Object* target, int32_t targetIndex,
                      int32_t length) {
  return source != nullptr && target != nullptr &&
         haveLikeElements(source->klass(), target->klass()) &&
         isInBounds(source, sourceIndex, length) && isInBounds(target, targetIndex, length);
}

// As two pieces, which may overlap.
template <typename Piece>
void moveEnds(char* target, const char* source, size_t size) {
  Piece first;
  Piece last;
  std::memcpy(&first, source, sizeof first);
  std::memcpy(&last, source + size - sizeof last, sizeof last);
  std::memcpy(target, &first, sizeof first);
  std::memcpy(target + size - sizeof last, &last, sizeof last);
}

// Most copies are of a few characters, where the call of memmove costs more than the move.
constexpr size_t kLongestShortMove = 32;

void moveShort(char* target, const char* source, size_t size) {
  if (size >= 16) {
    moveEnds<__m128i>(target, source, size);
  } else if (size >= 4) {
    size >= 8 ? moveEnds<uint64_t>(target, source, size) : moveEnds<uint32_t>(target, source, size);
  } else if (size > 0) {
    size >= 2 ? moveEnds<uint16_t>(target, source, size) : moveEnds<uint8_t>(target, source, size);
  }
}

#define TAZZA_WITH_MASKS gnu::target("avx512bw,avx512vl,bmi2")

// The same with no branch on the size, which is seldom predictable.
[[TAZZA_WITH_MASKS]] void moveMasked(char* target, const char* source, size_t size) {
  const __mmask32 mask = _bzhi_u32(UINT32_MAX, size);
  _mm256_mask_storeu_epi8(target, mask, _mm256_maskz_loadu_epi8(mask, source));
}

bool needsElementChecks(const Class* from, const Class* to) {
  return from != to && !from->component->isSubtypeOf(to->component);
}

// The arrays are of different classes, so they do not overlap. What comes before a misfit is
// copied. Each element is read once, since another thread may be changing the source.
bool copyEachChecked(Array* source, int32_t sourceIndex, Array* target, int32_t targetIndex,
                     int32_t length) {
  const Class* wanted = target->klass()->component;
  for (int32_t offset = 0; offset < length; ++offset) {
    Object* element = source->at(sourceIndex + offset);
    if (element != nullptr && !element->klass()->isSubtypeOf(wanted)) {
      return false;
    }
    target->put(targetIndex + offset, element);
  }
  return true;
}

[[gnu::noinline]] Value copyInBounds(Array* source, int32_t sourceIndex, Array* target,
                                     int32_t targetIndex, int32_t length) {
  if (needsElementChecks(source->klass(), target->klass())) {
    return copyEachChecked(source, sourceIndex, target, targetIndex, length);
  }
  moveElements(source, sourceIndex, target, targetIndex, length);
  return true;
}

// A short copy between arrays of one class needs no call, and so saves no register.
template <auto kMoveShort>
Value tryCopy(Object* source, int32_t sourceIndex, Object* target, int32_t targetIndex,
              int32_t length) {
  if (!areGoodArguments(source, sourceIndex, target, targetIndex, length)) [[unlikely]] {
    return false;
  }
  auto* from = static_cast<Array*>(source);
  auto* to = static_cast<Array*>(target);
  const Class* klass = to->klass();
  const int shift = klass->elementShift;
  const size_t size = static_cast<size_t>(length) << shift;
  if (size > kLongestShortMove || from->klass() != klass ||
      (klass->layout == Layout::ObjectArray && !isYoung(to))) {
    return copyInBounds(from, sourceIndex, to, targetIndex, length);
  }
  kMoveShort(to->elements<char>() + (static_cast<size_t>(targetIndex) << shift),
             from->elements<char>() + (static_cast<size_t>(sourceIndex) << shift), size);
  return true;
}

}  // namespace

void moveUntorn(void* target, const void* source, size_t size) {
  // Up to this size memmove uses moves that are at least as wide as the data's alignment. Beyond it
  // it may use `rep movsb`, which promises only whole bytes.
  constexpr size_t kPiece = 2 * kKiB;
  if (size <= kPiece) [[likely]] {
    std::memmove(target, source, size);
    return;
  }
  for (size_t done = 0; done < size; done += kPiece) {
    const size_t piece = std::min(kPiece, size - done);
    const size_t offset = target < source ? done : size - done - piece;
    std::memmove(static_cast<char*>(target) + offset, static_cast<const char*>(source) + offset,
                 piece);
  }
}

void moveElements(Array* source, int32_t sourceIndex, Array* target, int32_t targetIndex,
                  int32_t length) {
  const Class* klass = target->klass();
  const auto bytes = [&](int32_t count) {
    return static_cast<size_t>(count) << klass->elementShift;
  };
  char* start = target->elements<char>() + bytes(targetIndex);
  moveUntorn(start, source->elements<char>() + bytes(sourceIndex), bytes(length));
  if (klass->layout == Layout::ObjectArray && !isYoung(target) && length != 0) {
    dirtyCards(start, bytes(length));
  }
}

[[gnu::flatten]] Value tryCopyArray(Object* source, int32_t sourceIndex, Object* target,
                                    int32_t targetIndex, int32_t length) {
  return tryCopy<moveShort>(source, sourceIndex, target, targetIndex, length);
}

[[gnu::flatten, TAZZA_WITH_MASKS]] Value tryCopyArrayWithMasks(Object* source, int32_t sourceIndex,
                                                               Object* target, int32_t targetIndex,
                                                               int32_t length) {
  return tryCopy<moveMasked>(source, sourceIndex, target, targetIndex, length);
}

bool copyArray(Thread& thread, Object* source, int32_t sourceIndex, Object* target,
               int32_t targetIndex, int32_t length) {
  if (tryCopyArray(source, sourceIndex, target, targetIndex, length).asInt() != 0) [[likely]] {
    return true;
  }
  if (areGoodArguments(source, sourceIndex, target, targetIndex, length)) {
    throwMisfit(thread, source->klass()->component, target->klass()->component);
  } else {
    throwBadArguments(thread, {"source", source, sourceIndex}, {"destination", target, targetIndex},
                      length);
  }
  return false;
}

}  // namespace tazza
