// Finding the old objects that may point into the nursery. A card is 512 bytes of heap with one
// byte in the card table, which a store dirties (see object.h). A second table names, for each card
// of the old space, the object that covers its first byte, which is where a scan of it can begin.
#pragma once

#include <cstring>
#include <functional>

#include "vm/core/heap/spaces.h"

namespace tazza {

constexpr size_t kCardSize = size_t{1} << kCardShift;

void initializeCardTable(size_t maxOldSize);

// `size` is not zero.
inline void dirtyCards(const void* start, size_t size) {
  uint8_t* first = cardOf(start);
  std::memset(first, kDirtyCard, cardOf(static_cast<const char*>(start) + size - 1) - first + 1);
}

// For when the nursery is empty.
void cleanAllCards();

// Cleans each run of dirty cards in the old space, and then passes `scan` the part of the heap that
// it stands for, with the object that this begins in.
void takeDirtyCards(const std::function<void(Object* first, char* start, char* end)>& scan);

// Indexed by the card's number in the old space.
inline Ref* coveringObjects = nullptr;

// Every object that is put in the old space passes through here.
inline void recordOldObject(Object* object, size_t size) {
  const size_t offset = reinterpret_cast<uintptr_t>(object) - kHeapStart;
  for (size_t card = alignUp(offset, kCardSize); card < offset + size; card += kCardSize) {
    coveringObjects[card / kCardSize] = compress(object);
  }
}

}  // namespace tazza
