#include "vm/core/heap/collector.h"

#include <unistd.h>

#include <utility>

#include "vm/core/activity.h"
#include "vm/core/classes/arena.h"
#include "vm/core/classes/unloading.h"
#include "vm/core/clock.h"
#include "vm/core/events.h"
#include "vm/core/exceptions.h"
#include "vm/core/flags.h"
#include "vm/core/heap/card_table.h"
#include "vm/core/heap/full_collection.h"
#include "vm/core/heap/heap.h"
#include "vm/core/heap/inspection.h"
#include "vm/core/heap/sizing.h"
#include "vm/core/heap/stress.h"
#include "vm/core/heap/young_collection.h"
#include "vm/core/statistics.h"
#include "vm/core/threads/monitor.h"
#include "vm/core/threads/safepoint.h"
#include "vm/core/threads/thread_list.h"

namespace tazza {
namespace {

// Below this, the memory that huge pages round up to matters more than the faults that they save.
// So does the time: under a hypervisor, clearing a fresh one can take 6 ms.
constexpr size_t kHugePagesFrom = 16 * kMiB;

// Between full collections metadata may grow by half, or by this much if that is more.
constexpr size_t kLeastMetadataGrowth = 16 * kMiB;
// Only defining a class can fail, so the rest is kept for what the existing ones will need.
constexpr size_t kMetadataLimit = kMetadataCapacity - 64 * kMiB;

using Cause = CollectionCause;

// Of the threads that find eden full together, only the first should stop the world.
std::mutex exhaustionMutex;

// These change only while the world is stopped.
HeapSizing sizing;
int64_t lastCollectionEnd = 0;
size_t metadataThreshold = kLeastMetadataGrowth;
bool ranOutOfMemory = false;  // Then the program has probably dropped much of its old data.

std::once_flag hugePages;

void useHugePagesIfLarge(size_t size) {
  if (size >= kHugePagesFrom) {
    std::call_once(hugePages, [] { preferHugePages(spaces.old.start(), spaces.reservedSize()); });
  }
}

// Such an object would fill the nursery, and be copied at great cost if it lived.
bool isLarge(size_t size) { return size > spaces.eden.capacity() / 2; }

char* allocateOld(size_t size) {
  char* memory = spaces.old.allocate(size);
  if (memory != nullptr) {
    recordOldObject(objectAt(memory), size);
    useHugePagesIfLarge(spaces.old.used());
  }
  return memory;
}

char* tryAllocate(size_t size) {
  return isLarge(size) ? allocateOld(size) : spaces.eden.allocate(size);
}

// `promised` bytes are kept for an object that may be large.
void resizeSpaces(size_t promised) {
  const Capacities capacities =
      sizing.capacities(spaces.old.used() + promised, spaces.survivors->used());
  spaces.old.setCapacity(capacities.old);
  spaces.eden.setCapacity(capacities.eden);
  spaces.lowSurvivor.setCapacity(capacities.survivor);
  spaces.highSurvivor.setCapacity(capacities.survivor);
  useHugePagesIfLarge(std::max(capacities.eden, spaces.old.used()));
}

void retireBuffer(Thread& thread) {
  thread.allocatedBytes = bytesAllocatedBy(thread);
  thread.allocationTop = thread.allocationEnd = nullptr;
  thread.bufferSize /= 4;  // Only a thread that goes on allocating gets large ones again.
}

void reclaim(Collection collection, Cause cause) {
  forEachThread(retireBuffer);
  deflateIdleMonitors();
  ReferenceProcessor references(cause == Cause::LastResort ? -1 : sizing.softLifeMillis());
  if (collection == Collection::Young) {
    collectYoung(references);
  } else {
    collectFull(references);
  }
  announceCollection();
}

void remember(Collection collection, Cause cause, const PoolUsages& before, int64_t start,
              int64_t end) {
  CollectionHistory& history =
      collection == Collection::Full ? heapHistory.full : heapHistory.young;
  history = {history.count + 1, history.totalNanos + (end - start), start, end, cause, before,
             poolUsages()};
  for (size_t pool = 0; pool < kPoolCount; ++pool) {
    heapHistory.peakUsed[pool] = std::max(heapHistory.peakUsed[pool].load(), before[pool].used);
  }
  ++heapHistory.collections;
  heapHistory.collections.notify_all();
}

// The world is stopped. After a full collection, `wanted` bytes can be had if this returns true.
bool collect(Collection collection, Cause cause, size_t wanted = 0) {
  const ActivityTimer timer(Activity::Collecting);
  const int64_t start = monotonicNanos();
  const size_t usedBefore = spaces.used();
  const PoolUsages before = poolUsages();
  if (flags.StressGC) {
    collectWithChecks(collection, [&] { reclaim(collection, cause); });
  } else {
    reclaim(collection, cause);
  }
  const int64_t end = monotonicNanos();

  if (cause == Cause::Allocation) {
    sizing.recordPause(end - start, start - lastCollectionEnd);
  }
  lastCollectionEnd = end;
  const bool hasRoom = sizing.leavesRoom(spaces.used() + wanted);
  const size_t promised = hasRoom ? wanted : 0;
  if (collection == Collection::Full) {
    sizing.recordLive(spaces.used() + promised);
    ranOutOfMemory = !hasRoom;
    const size_t metadataUsed = metadataInUse();
    metadataThreshold =
        std::min(metadataUsed + std::max(metadataUsed / 2, kLeastMetadataGrowth), kMetadataLimit);
  }
  resizeSpaces(promised);
  remember(collection, cause, before, start, end);

  if (events::wanted()) {
    events::publish(events::Collected{collection == Collection::Full, usedBefore, spaces.used(),
                                      heapUsage().committed, end - start});
  }
  return hasRoom;
}

// In these two the world is still stopped for the allocation, so no other thread takes the room.
char* collectYoungAndAllocate(Thread& thread, size_t size) {
  const StoppedWorld stopped(thread);
  const size_t oldNeeded = spaces.old.used() + (isLarge(size) ? size : 0);
  if (oldNeeded > spaces.old.capacity() || ranOutOfMemory) {
    return nullptr;
  }
  collect(Collection::Young, Cause::Allocation);
  return tryAllocate(size);
}

char* collectFullAndAllocate(Thread& thread, size_t size) {
  const StoppedWorldAndCompiler stopped(thread);
  const bool hasRoom = collect(Collection::Full, Cause::Allocation, size) ||
                       collect(Collection::Full, Cause::LastResort, size);
  return hasRoom ? tryAllocate(size) : nullptr;
}

void collectOnRequest(Thread& thread, Collection collection) {
  if (collection == Collection::Young) {
    const StoppedWorld stopped(thread);
    collect(collection, Cause::Request);
  } else {
    const StoppedWorldAndCompiler stopped(thread);
    collect(collection, Cause::Request);
  }
}

// Soft references are cleared before it gives up: they hold the library's caches of method handles.
bool collectMetadataOrThrow(Thread& thread, bool (*isTooMuch)()) {
  if (!isTooMuch() || isInCritical(thread)) {
    return true;
  }
  {
    const StoppedWorldAndCompiler stopped(thread);
    for (const Cause cause : {Cause::Metadata, Cause::LastResort}) {
      if (isTooMuch()) {
        collect(Collection::Full, cause);
      }
    }
    if (!isTooMuch()) {
      return true;
    }
  }
  throwOutOfMemory(thread, "Metaspace");
  return false;
}

}  // namespace

void initializeHeap(size_t oldUsed) {
  sizing = HeapSizing(chooseHeapLimit());
  const Capacities largest = sizing.largest();
  spaces.reserve(largest.old, largest.eden, largest.survivor);
  initializeCardTable(largest.old);
  spaces.old.setTop(spaces.old.start() + oldUsed);
  resizeSpaces(0);
  metadataThreshold += metadataInUse();
  lastCollectionEnd = monotonicNanos();
}

char* allocateMemory(Thread& thread, size_t size) {
  if (isInCritical(thread)) {  // JNI forbids this, but it is better not to move objects.
    char* memory = tryAllocate(size);
    return memory != nullptr ? memory : allocateOld(size);
  }
  if (flags.StressGC && isStressDue(thread)) {
    collectOnRequest(thread, nextStressCollection());
  }
  if (char* memory = tryAllocate(size)) {
    return memory;
  }
  const auto turn = lockSafely(thread, exhaustionMutex);
  if (char* memory = tryAllocate(size)) {
    return memory;
  }
  char* memory = collectYoungAndAllocate(thread, size);
  return memory != nullptr ? memory : collectFullAndAllocate(thread, size);
}

void collectGarbage(Thread& thread) {
  if (isInCritical(thread)) {
    return;
  }
  collectOnRequest(thread, Collection::Full);
  // Programs call System.gc in a loop until another thread has done something. Without this pause
  // the next stop would come before that thread had woken from the last.
  constexpr int kHeadStartMicros = 100;
  const SafeRegion safe(thread);
  usleep(kHeadStartMicros);
}

void forEachLiveObject(const std::function<void(Object*)>& action) {
  collect(Collection::Full, Cause::Inspection);
  for (char* next = spaces.old.start(); next < spaces.old.top(); next += sizeOf(objectAt(next))) {
    action(objectAt(next));
  }
}

PoolUsages poolUsages() {
  const auto usageOf = [](const Space& space, size_t limit) {
    const size_t used = space.used();
    return HeapUsage{used, std::max(space.capacity(), used), limit};
  };
  const auto inPages = [](size_t used, size_t limit) {
    return HeapUsage{used, alignUp(used, kPageSize), limit};
  };
  const Capacities largest = sizing.largest();
  return {usageOf(spaces.eden, largest.eden), usageOf(*spaces.survivors, largest.survivor),
          usageOf(spaces.old, largest.old), inPages(metadataInUse(), kMetadataCapacity),
          inPages(statistics.codeBytes,
                  std::min<size_t>(flags.ReservedCodeCacheSize, kMetadataStart - kCodeStart))};
}

bool makeRoomForMetadata(Thread& thread) {
  return collectMetadataOrThrow(thread, [] { return metadataInUse() > metadataThreshold; });
}

bool checkMetadataLimit(Thread& thread) {
  return collectMetadataOrThrow(thread, [] {
    return flags.MaxMetaspaceSize != 0 && std::cmp_greater(metadataInUse(), flags.MaxMetaspaceSize);
  });
}

HeapUsage heapUsage() {
  size_t committed = 0;
  for (const Space* space : spaces.inAddressOrder()) {
    committed += std::max(space->capacity(), space->used());
  }
  return {spaces.used(), std::min(committed, sizing.limit()), sizing.limit()};
}

}  // namespace tazza
