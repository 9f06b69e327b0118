// What monitoring may ask of the heap. All of it is for a running thread.
#pragma once

#include <array>
#include <functional>

#include "vm/core/heap/heap.h"

namespace tazza {

// Eden, the survivor space that is in use, and the old space.
constexpr size_t kSpaceCount = 3;
using SpaceUsages = std::array<HeapUsage, kSpaceCount>;
SpaceUsages spaceUsages();

// All the collections of one kind, and the last of them.
struct CollectionHistory {
  int64_t count = 0;
  int64_t totalNanos = 0;
  int64_t start = 0;
  int64_t end = 0;
  bool requested = false;
  SpaceUsages before = {};
  SpaceUsages after = {};
};

// The collector writes it while the world is stopped.
struct HeapHistory {
  CollectionHistory young;
  CollectionHistory full;
  std::array<std::atomic<size_t>, kSpaceCount> peakUsed = {};
  std::atomic<uint32_t> collections = 0;  // A safe thread may wait for it to change.
};
inline HeapHistory heapHistory;

// The world and the compiler are stopped. Only a full collection leaves a heap that can be walked,
// so this makes one.
void forEachLiveObject(const std::function<void(Object*)>& action);

// What the thread has allocated in its life. It is the caller, or the world is stopped.
inline int64_t bytesAllocatedBy(const Thread& thread) {
  return thread.allocatedBytes - (thread.allocationEnd - thread.allocationTop);
}

}  // namespace tazza
