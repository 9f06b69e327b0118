// Memory for metadata, in the fixed low range. It is zeroed, never freed piece by piece, and holds
// plain data only: no virtual tables, no malloc pointers, no addresses of C++ functions.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <new>
#include <span>
#include <utility>

#include "vm/core/address_space.h"

namespace tazza {

// Reserves the range that arenas draw from, and makes the boot loader. A second call does nothing.
void initializeMetadataSpace();
// Only reserves it, for a snapshot to fill.
void reserveMetadataSpace();
// Takes the page faults of a range of it in one system call, if that is worth one.
void prepareToWrite(uintptr_t start, size_t size);

constexpr size_t kMetadataCapacity = kCardTableStart - kMetadataStart;
// The bytes that arenas hold.
size_t metadataInUse();
// Gives the pages of freed arenas back to the system.
void releaseFreeMetadata();

// Any thread may allocate, running or safe. It starts with no memory and takes ever larger chunks.
class Arena {
 public:
  // Aligned to 8 bytes.
  void* allocate(size_t size);

  template <typename T, typename... Arguments>
  T* make(Arguments&&... arguments) {
    return new (allocate(sizeof(T))) T{std::forward<Arguments>(arguments)...};
  }
  // Zeroed; no constructor runs.
  template <typename T>
  std::span<T> array(size_t count) {
    return {static_cast<T*>(allocate(count * sizeof(T))), count};
  }
  template <typename Range>
  auto copy(const Range& items) {
    auto copied = array<typename Range::value_type>(items.size());
    size_t index = 0;
    for (const auto& item : items) {
      copied[index++] = item;
    }
    return copied;
  }

  // Frees all that it has handed out. The arena itself may lie in there.
  void free();

 private:
  struct Chunk;
  void* allocateInNewChunk(size_t size);

  Chunk* chunks_ = nullptr;
  size_t capacity_ = 0;  // Of all chunks together.
  // The low addresses of the free range: its start in the lower half and its end in the upper, so
  // that one compare-and-swap allocates.
  uint64_t free_ = 0;
};

}  // namespace tazza
