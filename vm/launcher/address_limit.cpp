#include "vm/launcher/address_limit.h"

#include <fmt/core.h>
#include <malloc.h>
#include <sys/resource.h>

#include "vm/core/address_space.h"
#include "vm/core/heap/sizing.h"
#include "vm/launcher/command.h"

namespace tazza::launcher {
namespace {

// The JDK's lib/modules, which the library maps again (250 MiB), the executable, malloc, and the
// stacks of a few threads.
constexpr size_t kRoomForTheRest = 512 * kMiB;
constexpr size_t kLeastDefaultHeap = 64 * kMiB;
// glibc reserves 64 MiB for each further arena, and would make one for each thread.
constexpr int kMallocArenas = 2;

size_t addressesNeeded(size_t heapLimit) {
  const size_t code = flags.UseCompiler ? 2 * (kMetadataStart - kCodeStart) : 0;  // Two views.
  const Capacities heap = HeapSizing(heapLimit).largest();
  const size_t collectorTables = heapLimit / 16;
  return code + (kHeapStart - kMetadataStart) + heap.old + heap.eden + 2 * heap.survivor +
         collectorTables + kRoomForTheRest;
}

}  // namespace

void fitAddressLimit() {
  rlimit limit = {};
  if (getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) {
    return;
  }
  mallopt(M_ARENA_MAX, kMallocArenas);
  size_t heap = chooseHeapLimit();
  if (flags.MaxHeapSize == 0) {
    // As much again is left for the stacks of more threads.
    while (heap / 2 >= kLeastDefaultHeap && addressesNeeded(2 * heap) > limit.rlim_cur) {
      heap /= 2;
    }
    flags.MaxHeapSize = static_cast<int64_t>(heap);
  }
  if (const size_t needed = addressesNeeded(heap); needed > limit.rlim_cur) {
    throw LaunchError(fmt::format(
        "Error occurred during initialization of VM\n"
        "With a heap of {} MiB, tazza needs `ulimit -v {}' or more, and the limit is {}.",
        heap / kMiB, alignUp(needed, kMiB) / kKiB, limit.rlim_cur / kKiB));
  }
}

}  // namespace tazza::launcher
