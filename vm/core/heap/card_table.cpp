#include "vm/core/heap/card_table.h"

#include <algorithm>

#include "vm/core/fatal.h"

namespace tazza {
namespace {

size_t oldCardCount() { return alignUp(spaces.old.used(), kCardSize) / kCardSize; }

// Nearly all cards are clean, so this reads eight at a time. It may return more than `count`.
size_t findDirty(const uint8_t* cards, size_t index, size_t count) {
  for (; index < count; index += sizeof(uint64_t)) {
    uint64_t group = 0;
    std::memcpy(&group, cards + index, sizeof(group));
    if (group != 0) {
      return index + std::countr_zero(group) / 8;
    }
  }
  return count;
}

}  // namespace

void initializeCardTable(size_t maxOldSize) {
  reserveFixed(kCardTableStart, kHeapLimit / kCardSize, "the card table");
  coveringObjects = static_cast<Ref*>(reserveAnywhere((maxOldSize / kCardSize + 1) * sizeof(Ref)));
  if (coveringObjects == nullptr) {
    exitWithError("Could not reserve the table of object starts");
  }
}

void cleanAllCards() {
  releasePages(cardOf(spaces.old.start()), alignUp(oldCardCount(), kPageSize));
}

void takeDirtyCards(const std::function<void(Object* first, char* start, char* end)>& scan) {
  uint8_t* cards = cardOf(spaces.old.start());
  const size_t count = oldCardCount();
  size_t first = findDirty(cards, 0, count);
  while (first < count) {
    const size_t last = std::find(cards + first, cards + count, 0) - cards;
    std::memset(cards + first, 0, last - first);
    scan(decompress(coveringObjects[first]), spaces.old.start() + first * kCardSize,
         std::min(spaces.old.start() + last * kCardSize, spaces.old.top()));
    first = findDirty(cards, last, count);
  }
}

}  // namespace tazza
