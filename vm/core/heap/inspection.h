// What monitoring may ask of the heap. All of it is for a running thread.
#pragma once

#include <array>
#include <functional>

#include "vm/core/heap/heap.h"

namespace tazza {

// The heap's spaces, of the survivor spaces the one in use; and then what else a full collection
// frees.
enum Pool : uint8_t { kEdenPool, kSurvivorPool, kOldPool, kMetadataPool, kCodePool, kPoolCount };
constexpr size_t kHeapPoolCount = kMetadataPool;
using PoolUsages = std::array<HeapUsage, kPoolCount>;
PoolUsages poolUsages();

enum class CollectionCause : uint8_t {
  Allocation,
  LastResort,  // Soft references must all be cleared before an OutOfMemoryError.
  Metadata,
  Inspection,
  Request
};

// All the collections of one kind, and the last of them.
struct CollectionHistory {
  int64_t count = 0;
  int64_t totalNanos = 0;
  int64_t start = 0;
  int64_t end = 0;
  CollectionCause cause = CollectionCause::Allocation;
  PoolUsages before = {};
  PoolUsages after = {};
};

// The collector writes it while the world is stopped.
struct HeapHistory {
  CollectionHistory young;
  CollectionHistory full;
  std::array<std::atomic<size_t>, kPoolCount> peakUsed = {};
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
