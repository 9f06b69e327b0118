// Mark, then slide. Every new address can be computed from the LiveMap alone, so a single pass over
// the heap both updates an object's references and moves it, where a collector that keeps
// forwarding addresses in headers needs three.
#include "vm/core/heap/full_collection.h"

#include <cstring>

#include "vm/core/classes/unloading.h"
#include "vm/core/code/receiver_samples.h"
#include "vm/core/heap/card_table.h"
#include "vm/core/heap/live_map.h"
#include "vm/core/heap/loader_marking.h"
#include "vm/core/heap/object_shape.h"
#include "vm/core/heap/root_set.h"

namespace tazza {
namespace {

size_t wordOf(const void* address) {
  return (reinterpret_cast<uintptr_t>(address) - kHeapStart) / kObjectAlignment;
}
Object* objectAtWord(size_t word) {
  return reinterpret_cast<Object*>(kHeapStart + word * kObjectAlignment);
}

class Marker final : public Tracer {
 public:
  Marker(LiveMap& live, ReferenceProcessor& references) : live_(live), references_(references) {}

  void visit(Object** slot) override { reach(*slot); }

  void trace() override {
    while (!unscanned_.empty()) {
      Object* object = decompress(unscanned_.back());
      unscanned_.pop_back();
      live_.mark(wordOf(object), sizeOf(object) / kObjectAlignment);
      markLoadersOf(object, *this);
      forEachSlot(
          object, [&](Ref slot) { reach(decompress(slot)); },
          [&](Object* reference) { return !references_.discover(reference); });
    }
  }

  Object* reached(Object* object) const override {
    return live_.isMarked(wordOf(object)) ? object : nullptr;
  }

 private:
  // Only the first word is marked here: the object's size is not needed until it has been fetched.
  void reach(Object* object) {
    if (object != nullptr && !live_.isMarked(wordOf(object))) {
      __builtin_prefetch(object);
      live_.mark(wordOf(object));
      unscanned_.push_back(compress(object));
    }
  }

  LiveMap& live_;
  ReferenceProcessor& references_;
  std::vector<Ref> unscanned_;
};

void markAndUnload(LiveMap& live, ReferenceProcessor& references) {
  Marker marker(live, references);
  markPermanentAndRunningLoaders(marker);
  visitProgramRoots(marker);
  marker.trace();
  references.process(marker);
  unloadDeadLoaders(marker);
  for (const Space* space : spaces.inAddressOrder()) {
    live.count(wordOf(space->start()), wordOf(space->top()));
  }
}

Object* destinationOf(const LiveMap& live, const Object* object) {
  return objectAtWord(live.markedBefore(wordOf(object)));
}

void updateRoots(const LiveMap& live) {
  EachRoot update([&](Object*& object) { object = destinationOf(live, object); });
  visitStrongRoots(update, Collection::Full);
  forgetYoungRoots();
  sweepWeakRoots(
      [&](Object* object) {
        return live.isMarked(wordOf(object)) ? destinationOf(live, object) : nullptr;
      },
      Collection::Full);
}

void slide(const LiveMap& live, const Space& space) {
  const size_t end = wordOf(space.top());
  size_t word = live.nextMarked(wordOf(space.start()), end);
  while (word < end) {
    Object* object = objectAtWord(word);
    const size_t size = sizeOf(object);
    forEachSlot(object, [&](Ref& slot) {
      if (slot != Ref::Null) {
        slot = compress(destinationOf(live, decompress(slot)));
      }
    });
    Object* destination = destinationOf(live, object);
    if (destination != object) {
      std::memmove(destination, object, size);
      recordOldObject(destination, size);
    }
    word = live.nextMarked(word + size / kObjectAlignment, end);
  }
}

}  // namespace

void collectFull(ReferenceProcessor& references) {
  LiveMap live(spaces.reservedSize() / kObjectAlignment);
  forgetSampledReceivers();
  markAndUnload(live, references);
  updateRoots(live);
  cleanAllCards();
  for (Space* space : spaces.inAddressOrder()) {
    slide(live, *space);
    space->clear();
  }
  spaces.old.setTop(addressOf(objectAtWord(live.markedCount())));
}

}  // namespace tazza
