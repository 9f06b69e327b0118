#include "vm/core/heap/stress.h"

#include <fmt/core.h>

#include <algorithm>

#include "vm/core/clock.h"
#include "vm/core/fatal.h"
#include "vm/core/flags.h"
#include "vm/core/heap/object_shape.h"
#include "vm/core/heap/root_set.h"
#include "vm/core/heap/spaces.h"

namespace tazza {
namespace {

// Collections may take this long, and then as long as the program itself runs.
constexpr int64_t kFreeNanos = 3 * kNanosPerSecond;
constexpr int kYoungPerFull = 500;

// Whether it is taken for a class word or for a Ref, it leads to an address that is not mapped.
constexpr uint32_t kPoison = 0xbad0;

const int64_t kStartTime = monotonicNanos();
std::atomic<int64_t> nanosSpent = 0;
std::atomic<int64_t> collections = 0;

// Under stress, allocation in eden goes on from where it was before the collection, so that a stale
// pointer finds poison and not a newer object. This is where eden's objects begin.
size_t edenSkipped = 0;

bool isObject(Object* object) {
  const auto all = spaces.inAddressOrder();
  return std::any_of(all.begin(), all.end(),
                     [&](const Space* space) { return space->contains(object); }) &&
         reinterpret_cast<uintptr_t>(object) % kObjectAlignment == 0 &&
         object->classWord >= kMetadataStart && object->classWord < kCardTableStart &&
         object->klass()->isSubtypeOf(known::Object);
}

void checkSlot(Object* holder, Ref& slot) {
  Object* target = decompress(slot);
  const char* fault = nullptr;
  if (target != nullptr && !isObject(target)) {
    fault = "is not an object";
  } else if (!isYoung(holder) && isYoung(target) && *cardOf(&slot) != kDirtyCard) {
    fault = "is young, but its card is clean";
  }
  if (fault != nullptr) {
    fatal(fmt::format("the reference at offset {} of a {} {}",
                      reinterpret_cast<char*>(&slot) - addressOf(holder),
                      holder->klass()->javaName(), fault));
  }
}

void checkObjects(char* start, const char* end) {
  for (char* next = start; next < end; next += sizeOf(objectAt(next))) {
    Object* object = objectAt(next);
    require(isObject(object), "an object's header has been overwritten");
    forEachSlot(object, [&](Ref& slot) { checkSlot(object, slot); });
  }
}

// It looks at as much as the collection will.
void checkHeap(Collection collection) {
  EachRoot check([](Object* object) { require(isObject(object), "a root is not an object"); });
  visitStrongRoots(check, collection);
  checkObjects(spaces.eden.start() + edenSkipped, spaces.eden.top());
  checkObjects(spaces.survivors->start(), spaces.survivors->top());
  if (collection == Collection::Full) {
    checkObjects(spaces.old.start(), spaces.old.top());
  }
}

void poison(char* start, char* end) {
  std::fill(reinterpret_cast<uint32_t*>(start), reinterpret_cast<uint32_t*>(std::max(start, end)),
            kPoison);
}

}  // namespace

bool isStressDue(const Thread& thread) {
  const int64_t spent = nanosSpent.load();
  const int64_t programNanos = monotonicNanos() - kStartTime - spent;
  // Until there is a java.lang.Thread, the classes that the collector needs may be half made.
  return thread.javaThread != nullptr && spent < kFreeNanos + programNanos;
}

Collection nextStressCollection() {
  return ++collections % kYoungPerFull == flags.StressSeed % kYoungPerFull ? Collection::Full
                                                                           : Collection::Young;
}

void collectWithChecks(Collection collection, const std::function<void()>& collect) {
  const int64_t start = monotonicNanos();
  checkHeap(collection);
  const size_t edenUsed = spaces.eden.used();
  Space& survivors = *spaces.survivors;
  char* survivorTop = survivors.top();
  char* oldTop = spaces.old.top();

  collect();

  poison(spaces.eden.start() + edenSkipped, spaces.eden.start() + edenUsed);
  poison(survivors.start(), survivorTop);
  poison(spaces.old.top(), oldTop);
  // A full collection has promised room in eden.
  const bool canSkip = collection == Collection::Young && edenUsed < spaces.eden.capacity() / 4;
  edenSkipped = canSkip ? edenUsed : 0;
  spaces.eden.setTop(spaces.eden.start() + edenSkipped);
  nanosSpent += monotonicNanos() - start;
}

}  // namespace tazza
