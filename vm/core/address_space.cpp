#include "vm/core/address_space.h"

#include <fmt/core.h>
#include <sys/mman.h>

#include <cerrno>
#include <cstring>

#include "vm/core/fatal.h"

namespace tazza {
namespace {

void* reserve(void* start, size_t size, int placement) {
  void* memory = mmap(start, size, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | placement, -1, 0);
  if (memory == MAP_FAILED) {
    return nullptr;
  }
  madvise(memory, size, MADV_NOHUGEPAGE);  // Some systems use huge pages unless told not to.
  return memory;
}

}  // namespace

void reserveFixed(uintptr_t start, size_t size, const char* purpose) {
  void* wanted = reinterpret_cast<void*>(start);
  if (reserve(wanted, size, MAP_FIXED_NOREPLACE) != wanted) {
    exitWithError(fmt::format("Could not reserve {} KiB at {:#x} for {}: {}", size / kKiB, start,
                              purpose, std::strerror(errno)));
  }
}

void* reserveAnywhere(size_t size) { return reserve(nullptr, size, 0); }

void unreserve(void* start, size_t size) { munmap(start, size); }

void movePages(const void* start, size_t size, uintptr_t target) {
  size = alignUp(size, kPageSize);
  if (mremap(const_cast<void*>(start), size, size, MREMAP_MAYMOVE | MREMAP_FIXED, target) ==
      MAP_FAILED) {
    std::memcpy(reinterpret_cast<void*>(target), start, size);  // A sandbox may forbid the call.
  }
}

void releasePages(void* start, size_t size) {
  if (madvise(start, size, MADV_DONTNEED) != 0) {
    std::memset(start, 0, size);  // The pages are locked in memory.
  }
}

void preferHugePages(void* start, size_t size) { madvise(start, size, MADV_HUGEPAGE); }

}  // namespace tazza
