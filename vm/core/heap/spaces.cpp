#include "vm/core/heap/spaces.h"

#include <algorithm>
#include <cstring>

namespace tazza {

char* Space::initialize(char* start, size_t maxCapacity) {
  top_ = start_ = end_ = fresh_ = start;
  return start + alignUp(maxCapacity + kCopyOverrun, kHugePageSize);
}

char* Space::allocate(size_t size) {
  char* memory = top();
  do {
    if (static_cast<ptrdiff_t>(size) > end_ - memory) {
      return nullptr;
    }
  } while (!top_.compare_exchange_weak(memory, memory + size, std::memory_order_relaxed));
  if (memory < fresh_) {
    std::memset(memory, 0, std::min<size_t>(size, fresh_ - memory));
  }
  return memory;
}

void Space::setTop(char* top) {
  fresh_ = std::max({fresh_, top_.load(), top + kCopyOverrun});
  top_ = top;
}

void Space::setCapacity(size_t capacity) {
  end_ = start_ + capacity;
  char* kept = start_ + alignUp(std::max(capacity, used() + kCopyOverrun), kHugePageSize);
  if (fresh_ > kept) {
    releasePages(kept, alignUp(fresh_ - kept, kHugePageSize));
    fresh_ = kept;
  }
}

void Spaces::reserve(size_t heapLimit, size_t maxEden, size_t maxSurvivor) {
  end = old.initialize(reinterpret_cast<char*>(kHeapStart), heapLimit);
  end = lowSurvivor.initialize(end, maxSurvivor);
  end = eden.initialize(end, maxEden);
  end = highSurvivor.initialize(end, maxSurvivor);
  reserveFixed(kHeapStart, reservedSize(), "the Java heap");
}

}  // namespace tazza
