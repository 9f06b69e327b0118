#include "vm/core/classes/arena.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <mutex>

#include "vm/core/classes/metadata.h"
#include "vm/core/fatal.h"
#include "vm/core/free_ranges.h"

namespace tazza {
namespace {

constexpr size_t kAlignment = 8;
// Each inflated accessor has a loader, and so an arena, of its own: the first chunk must be small.
constexpr size_t kSmallestChunk = 2 * kKiB;
constexpr size_t kLargestChunk = 256 * kKiB;

// Smaller free ranges will soon be used again, and are not worth a system call.
constexpr size_t kLeastToRelease = 64 * kKiB;

std::mutex chunkMutex;
FreeRanges& freedChunks = *new FreeRanges;
size_t freedBytes = 0;

uintptr_t takeUnusedSpace(size_t size) {
  const uintptr_t start = metadata().unused;
  if (size > kCardTableStart - start) {
    exitWithError("Out of memory for class metadata");
  }
  metadata().unused += size;
  // A chunk is soon written all over: this saves a cold boot 0.7 ms. Huge pages would save 2 ms,
  // but under a hypervisor a fresh one can cost 6.
  prepareToWrite(start, size);
  return start;
}

uintptr_t takeSpace(size_t size) {
  const std::optional<AddressRange> freed = freedChunks.findBestFit(size);
  if (!freed) {
    return takeUnusedSpace(size);
  }
  freedChunks.take({freed->start, size});
  freedBytes -= size;
  std::memset(fromLowAddress<void>(freed->start), 0, size);
  return freed->start;
}

}  // namespace

// A kernel that lacks the call just leaves the pages to fault.
void prepareToWrite(uintptr_t start, size_t size) {
  if (size >= 4 * kPageSize) {
    const uintptr_t first = alignUp(start, kPageSize);
    madvise(reinterpret_cast<void*>(first), start + size - first, MADV_POPULATE_WRITE);
  }
}

size_t metadataInUse() {
  const std::lock_guard lock(chunkMutex);
  return metadata().unused - kMetadataStart - freedBytes;
}

void releaseFreeMetadata() {
  const std::lock_guard lock(chunkMutex);
  freedChunks.forEachOfAtLeast(kLeastToRelease, [](AddressRange range) {
    const AddressRange pages = range.wholePages();
    releasePages(fromLowAddress<void>(pages.start), pages.size);
  });
}

struct Arena::Chunk {
  Chunk* next;
  size_t size;
};

void* Arena::allocate(size_t size) {
  size = alignUp(size, kAlignment);
  const std::atomic_ref<uint64_t> shared(free_);
  uint64_t range = shared.load(std::memory_order_relaxed);
  do {
    if (size > (range >> 32) - static_cast<uint32_t>(range)) [[unlikely]] {
      return allocateInNewChunk(size);
    }
  } while (!shared.compare_exchange_weak(range, range + size, std::memory_order_relaxed));
  return fromLowAddress<void>(static_cast<uint32_t>(range));
}

void* Arena::allocateInNewChunk(size_t size) {
  const std::lock_guard lock(chunkMutex);
  const size_t usualSize = std::clamp(capacity_, kSmallestChunk, kLargestChunk);
  // A large block gets a chunk that just fits, and what is free in the current one stays in use.
  const bool isLarge = size > usualSize / 4;
  const size_t chunkSize = isLarge ? sizeof(Chunk) + size : usualSize;
  const uintptr_t start = takeSpace(chunkSize);
  chunks_ = new (fromLowAddress<void>(start)) Chunk{chunks_, chunkSize};
  capacity_ += chunkSize;
  if (!isLarge) {
    const uint64_t range = (start + chunkSize) << 32 | (start + sizeof(Chunk) + size);
    std::atomic_ref(free_).store(range, std::memory_order_relaxed);
  }
  return chunks_ + 1;
}

void Arena::free() {
  const std::lock_guard lock(chunkMutex);
  freedBytes += capacity_;
  for (const Chunk* chunk = chunks_; chunk != nullptr; chunk = chunk->next) {
    freedChunks.add({lowAddress(chunk), chunk->size});
  }
}

}  // namespace tazza
