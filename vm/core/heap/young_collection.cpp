// The roots and the dirty cards name the first survivors. Each is copied to the survivor space or
// promoted, and then what it refers to, depth first: so a list's nodes, or a string and its bytes,
// stay side by side as they were made. The header of an object that has been copied says where to:
//
//   | 1 | Ref of the copy |      No class word is odd.
#include "vm/core/heap/young_collection.h"

#include <algorithm>
#include <cstring>
#include <vector>

#include "vm/core/heap/card_table.h"
#include "vm/core/heap/object_shape.h"
#include "vm/core/heap/root_set.h"

namespace tazza {
namespace {

constexpr uint32_t kForwarded = 1;

// A range of addresses, tested with one comparison.
class RefRange {
 public:
  RefRange(char* start, char* end)
      : first_(static_cast<uint32_t>(compress(objectAt(start)))),
        count_((end - start) >> kRefShift) {}
  bool contains(Ref ref) const { return static_cast<uint32_t>(ref) - first_ < count_; }

 private:
  uint32_t first_;
  uint32_t count_;
};

// Most objects are small, and for those a copy of fixed size beats a branch on the exact one.
[[gnu::always_inline]] inline void copyObject(char* to, const char* from, size_t size) {
  std::memcpy(to, from, kCopyOverrun);
  if (size <= kCopyOverrun) [[likely]] {
    return;
  }
  if (size <= 2 * kCopyOverrun) {
    std::memcpy(to + kCopyOverrun, from + kCopyOverrun, kCopyOverrun);
  } else {
    std::memcpy(to, from, size);
  }
}

// Copies that are large, or came when the stack of slots was full, and have yet to be scanned.
using Backlog = std::vector<Ref>;
constexpr size_t kLargestScannedAtOnce = 512;
constexpr size_t kMostPendingSlots = 4096;

// The state of the inner loops. They work on a local copy of it, which can live in registers.
struct Evacuator {
  RefRange from;  // Eden and the survivor space that is in use.
  RefRange eden;
  char* survivorTop;
  char* survivorEnd;
  char* oldTop;
  ReferenceProcessor* references;

  // The slots of copies that still point into the nursery.
  Ref** pendingStart;
  Ref** pendingTop;
  Ref** pendingEnd;
  Backlog* backlog;

  [[gnu::always_inline]] Ref evacuate(Ref ref) {
    Object* object = decompress(ref);
    if (object->classWord == kForwarded) {
      return static_cast<Ref>(object->lockWord);
    }
    const size_t size = sizeOf(object);
    char* copy = survivorTop;
    if (eden.contains(ref) && survivorTop + size <= survivorEnd) {
      survivorTop += size;
    } else {
      copy = oldTop;
      oldTop += size;
      recordOldObject(objectAt(copy), size);
    }
    copyObject(copy, addressOf(object), size);
    const Ref moved = compress(objectAt(copy));
    *object = {kForwarded, static_cast<uint32_t>(moved)};
    // A slot takes four bytes.
    if (size <= kLargestScannedAtOnce &&
        pendingEnd - pendingTop >= static_cast<ptrdiff_t>(size / sizeof(Ref))) [[likely]] {
      Ref** const first = pendingTop;
      forEachStrongSlot(objectAt(copy), [&](Ref& slot) __attribute__((always_inline)) {
        *pendingTop = &slot;
        pendingTop += from.contains(slot) ? 1 : 0;
      });
      std::reverse(first, pendingTop);
    } else {
      backlog->push_back(moved);
    }
    return moved;
  }

  [[gnu::always_inline]] void update(Ref& slot) {
    if (from.contains(slot)) {
      slot = evacuate(slot);
    }
    if (!isYoung(&slot) && isYoung(decompress(slot))) {
      *cardOf(&slot) = kDirtyCard;
    }
  }

  [[gnu::always_inline]] void drain() {
    while (pendingTop != pendingStart) {
      update(**--pendingTop);
    }
  }

  template <typename Visit>
  [[gnu::always_inline]] void forEachStrongSlot(Object* object, Visit visit) {
    forEachSlot(object, visit, [&](Object* reference) __attribute__((always_inline)) {
      return !from.contains(reference->field<Ref>(offsets::Reference_referent)) ||
             !references->discover(reference);
    });
  }
};

Evacuator startEvacuation(ReferenceProcessor& references, std::span<Ref*> pending,
                          Backlog& backlog) {
  const Space& eden = spaces.eden;
  const Space& target = spaces.emptySurvivor();
  return {.from = {std::min(eden.start(), spaces.survivors->start()),
                   std::max(eden.top(), spaces.survivors->top())},
          .eden = {eden.start(), eden.top()},
          .survivorTop = target.start(),
          .survivorEnd = target.end(),
          .oldTop = spaces.old.top(),
          .references = &references,
          .pendingStart = pending.data(),
          .pendingTop = pending.data(),
          .pendingEnd = pending.data() + pending.size(),
          .backlog = &backlog};
}

class YoungCollection final : public Tracer {
 public:
  explicit YoungCollection(ReferenceProcessor& references)
      : evacuator_(startEvacuation(references, pending_, backlog_)) {}

  void visit(Object** slot) override {
    const Ref ref = compress(*slot);
    if (evacuator_.from.contains(ref)) {
      *slot = decompress(evacuator_.evacuate(ref));
    }
  }

  void scanCards(Object* first, char* start, char* end);
  void trace() override;

  Object* reached(Object* object) const override {
    if (!evacuator_.from.contains(compress(object))) {
      return object;
    }
    return object->classWord == kForwarded ? decompress(static_cast<Ref>(object->lockWord))
                                           : nullptr;
  }

  void finish() {
    spaces.old.setTop(evacuator_.oldTop);
    spaces.eden.clear();
    spaces.survivors->clear();
    spaces.survivors = &spaces.emptySurvivor();
    spaces.survivors->setTop(evacuator_.survivorTop);
  }

 private:
  void follow(Ref& slot);
  void drain();

  std::vector<Ref*> pending_ = std::vector<Ref*>(kMostPendingSlots);
  Backlog backlog_;
  Evacuator evacuator_;
};

// Updates the slot, and all that can be reached from it short of the backlog.
[[gnu::always_inline]] inline void YoungCollection::follow(Ref& slot) {
  if (evacuator_.from.contains(slot)) {
    *evacuator_.pendingTop++ = &slot;
    drain();
  } else if (!isYoung(&slot) && isYoung(decompress(slot))) {
    *cardOf(&slot) = kDirtyCard;
  }
}

[[gnu::noinline]] void YoungCollection::drain() {
  Evacuator evacuator = evacuator_;
  evacuator.drain();
  evacuator_ = evacuator;
}

void YoungCollection::scanCards(Object* first, char* start, char* end) {
  for (char* next = addressOf(first); next < end; next += sizeOf(objectAt(next))) {
    Object* object = objectAt(next);
    if (object->klass()->layout != Layout::ObjectArray) {
      evacuator_.forEachStrongSlot(object, [this](Ref& slot) { follow(slot); });
      continue;
    }
    // An array can be far larger than its dirty part.
    const std::span<Ref> row = referenceRow(object);
    Ref* last = std::min(row.data() + row.size(), reinterpret_cast<Ref*>(end));
    for (Ref* slot = std::max(row.data(), reinterpret_cast<Ref*>(start)); slot < last; ++slot) {
      follow(*slot);
    }
  }
}

void YoungCollection::trace() {
  drain();
  while (!backlog_.empty()) {
    Object* object = decompress(backlog_.back());
    backlog_.pop_back();
    evacuator_.forEachStrongSlot(object, [this](Ref& slot) { follow(slot); });
  }
}

}  // namespace

void collectYoung(ReferenceProcessor& references) {
  YoungCollection collection(references);
  visitStrongRoots(collection, Collection::Young);
  takeDirtyCards(
      [&](Object* first, char* start, char* end) { collection.scanCards(first, start, end); });
  // Objects have been promoted onto the last card, perhaps before it was cleaned.
  dirtyCards(spaces.old.top(), 1);
  collection.trace();
  references.process(collection);
  sweepWeakRoots([&](Object* object) { return collection.reached(object); }, Collection::Young);
  collection.finish();
}

}  // namespace tazza
