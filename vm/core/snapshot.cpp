#include "vm/core/snapshot.h"

#include <algorithm>
#include <vector>

#include "vm/core/classes/metadata.h"
#include "vm/core/fatal.h"
#include "vm/core/heap/card_table.h"
#include "vm/core/heap/heap.h"
#include "vm/core/heap/intern_table.h"
#include "vm/core/heap/spaces.h"

// The linker gathers the variables that are marked TAZZA_SAVED, and defines these around them.
extern char savedGlobalsStart[] __asm__("__start_tazza_saved");
extern char savedGlobalsEnd[] __asm__("__stop_tazza_saved");

namespace tazza {
namespace {

TAZZA_SAVED std::span<const char> soonWritten;

template <typename T>
std::span<const char> bytesOf(std::span<T> items) {
  return {reinterpret_cast<const char*>(items.data()), items.size_bytes()};
}
template <typename T>
std::span<const T> itemsIn(std::span<const char> bytes) {
  return {reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)};
}

}  // namespace

bool Snapshot::mayHaveInterned(std::string_view latin1) const {
  return !withHashOf({Coder::Latin1, latin1}, itemsIn<InternedString>(parts[kInternedStrings]))
              .empty();
}

void expectWritesTo(std::span<const char> metadata) { soonWritten = metadata; }

Snapshot takeSnapshot(Thread& thread) {
  collectGarbage(thread);
  require(!hasPendingReferences(), "a snapshot would lose pending references");
  // The soft references' clock starts again in each process.
  known::SoftReference->mirror.object->field<int64_t>(offsets::SoftReference_clock) = 0;
  const size_t used = spaces.old.used();
  // Released pages of a file would not read as zero, and a space never releases its first ones.
  require(used < kHugePageSize / 2, "the heap is too large for a snapshot");
  static const auto& interned = *new std::vector(listInternedStrings());

  Snapshot snapshot;
  snapshot.parts[Snapshot::kGlobals] = {+savedGlobalsStart, +savedGlobalsEnd};
  snapshot.parts[Snapshot::kObjectStarts] =
      bytesOf(std::span(coveringObjects, alignUp(used, kCardSize) / kCardSize));
  snapshot.parts[Snapshot::kInternedStrings] = bytesOf(std::span(interned));
  snapshot.parts[Snapshot::kHeap] = {spaces.old.start(), used};
  snapshot.parts[Snapshot::kMetadata] = {fromLowAddress<char>(kMetadataStart),
                                         metadata().unused - kMetadataStart};
  return snapshot;
}

void restoreSnapshot(const Snapshot& snapshot) {
  const auto& [globals, objectStarts, interned, heap, classes] = snapshot.parts;
  std::copy(globals.begin(), globals.end(), savedGlobalsStart);
  reserveMetadataSpace();
  movePages(classes.data(), classes.size(), kMetadataStart);
  prepareToWrite(lowAddress(soonWritten.data()), soonWritten.size());
  initializeHeap(heap.size());
  movePages(heap.data(), heap.size(), kHeapStart);
  std::copy(objectStarts.begin(), objectStarts.end(), reinterpret_cast<char*>(coveringObjects));
  adoptInternedStrings(itemsIn<InternedString>(interned));
}

}  // namespace tazza
