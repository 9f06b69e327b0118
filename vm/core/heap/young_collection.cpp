// Cheney's algorithm with two destinations. The roots and the dirty cards name the first survivors.
// Each is copied to the survivor space or promoted, and the copies are themselves the queue of
// objects yet to be scanned, so there is no stack to overflow. The header of an object that has
// been copied says where to:
//
//   | 1 | Ref of the copy |      No class word is odd.
#include "vm/core/heap/young_collection.h"

#include <algorithm>
#include <cstring>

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

// The state of the inner loops. They work on a local copy of it, which can live in registers.
struct Evacuator {
  RefRange from;  // Eden and the survivor space that is in use.
  RefRange eden;
  char* survivorTop;
  char* survivorEnd;
  char* oldTop;
  ReferenceProcessor* references;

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
    }
    copyObject(copy, addressOf(object), size);
    const Ref moved = compress(objectAt(copy));
    *object = {kForwarded, static_cast<uint32_t>(moved)};
    return moved;
  }

  template <bool kInOldSpace>
  [[gnu::always_inline]] void update(Ref& slot) {
    if (from.contains(slot)) {
      slot = evacuate(slot);
    }
    if (kInOldSpace && isYoung(decompress(slot))) {
      *cardOf(&slot) = kDirtyCard;
    }
  }

  template <bool kInOldSpace>
  [[gnu::always_inline]] void scan(Object* object) {
    forEachSlot(
        object, [&](Ref & slot) __attribute__((always_inline)) { update<kInOldSpace>(slot); },
        [&](Object * reference) __attribute__((always_inline)) {
          return !from.contains(reference->field<Ref>(offsets::Reference_referent)) ||
                 !references->discover(reference);
        });
  }
};

Evacuator startEvacuation(ReferenceProcessor& references) {
  const Space& eden = spaces.eden;
  const Space& target = spaces.emptySurvivor();
  return {.from = {std::min(eden.start(), spaces.survivors->start()),
                   std::max(eden.top(), spaces.survivors->top())},
          .eden = {eden.start(), eden.top()},
          .survivorTop = target.start(),
          .survivorEnd = target.end(),
          .oldTop = spaces.old.top(),
          .references = &references};
}

class YoungCollection final : public Tracer {
 public:
  explicit YoungCollection(ReferenceProcessor& references)
      : evacuator_(startEvacuation(references)),
        survivorScan_(evacuator_.survivorTop),
        oldScan_(evacuator_.oldTop) {}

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
  Evacuator evacuator_;
  // The copies below these have been scanned.
  char* survivorScan_;
  char* oldScan_;
};

void YoungCollection::scanCards(Object* first, char* start, char* end) {
  Evacuator evacuator = evacuator_;
  for (char* next = addressOf(first); next < end; next += sizeOf(objectAt(next))) {
    Object* object = objectAt(next);
    if (object->klass()->layout != Layout::ObjectArray) {
      evacuator.scan<true>(object);
      continue;
    }
    // An array can be far larger than its dirty part.
    const std::span<Ref> row = referenceRow(object);
    Ref* last = std::min(row.data() + row.size(), reinterpret_cast<Ref*>(end));
    for (Ref* slot = std::max(row.data(), reinterpret_cast<Ref*>(start)); slot < last; ++slot) {
      evacuator.update<true>(*slot);
    }
  }
  evacuator_ = evacuator;
}

void YoungCollection::trace() {
  Evacuator evacuator = evacuator_;
  char* survivorScan = survivorScan_;
  char* oldScan = oldScan_;
  while (survivorScan < evacuator.survivorTop || oldScan < evacuator.oldTop) {
    while (survivorScan < evacuator.survivorTop) {
      Object* object = objectAt(survivorScan);
      survivorScan += sizeOf(object);
      evacuator.scan<false>(object);
    }
    while (oldScan < evacuator.oldTop) {
      Object* object = objectAt(oldScan);
      const size_t size = sizeOf(object);
      oldScan += size;
      recordOldObject(object, size);
      evacuator.scan<true>(object);
    }
  }
  evacuator_ = evacuator;
  survivorScan_ = survivorScan;
  oldScan_ = oldScan;
}

}  // namespace

void collectYoung(ReferenceProcessor& references) {
  YoungCollection collection(references);
  visitStrongRoots(collection, Collection::Young);
  takeDirtyCards(
      [&](Object* first, char* start, char* end) { collection.scanCards(first, start, end); });
  collection.trace();
  references.process(collection);
  sweepWeakRoots([&](Object* object) { return collection.reached(object); }, Collection::Young);
  collection.finish();
}

}  // namespace tazza
