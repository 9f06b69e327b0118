#include "jit/runtime/code_cache.h"

#include <sys/mman.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstring>
#include <mutex>
#include <string>

#include "vm/core/address_space.h"
#include "vm/core/code/compiled_code.h"
#include "vm/core/fatal.h"
#include "vm/core/flags.h"
#include "vm/core/free_ranges.h"
#include "vm/core/heap/heap.h"

namespace tazza::jit {
namespace {

constexpr size_t kCapacity = kMetadataStart - kCodeStart;

// The size of code is known only once it is written, so it goes where any method would fit.
constexpr size_t kRoomForAnyMethod = 2 * kMiB;

// After a collection that frees little, the next waits for four times as many refused requests.
constexpr uint64_t kBackOff = 4;
constexpr size_t kShareWorthCollecting = 8;

std::atomic<bool> isFull = false;
std::atomic<size_t> bytesFreed = 0;
uint8_t* writableStart = nullptr;
FreeRanges& freeRanges = *new FreeRanges;

size_t limit() {
  return std::min<size_t>(flags.ReservedCodeCacheSize, kCapacity) / kCodeAlignment * kCodeAlignment;
}

uint8_t* writableAt(uintptr_t executable) { return writableStart + (executable - kCodeStart); }

}  // namespace

void reserveCodeCache() {
  reserveFixed(kCodeStart, kCapacity, "compiled code");
  void* executable = reinterpret_cast<void*>(kCodeStart);
  void* writable = mmap(nullptr, kCapacity, PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  // Remapping none of a shared mapping makes a second view of it.
  if (writable == MAP_FAILED ||
      mremap(writable, 0, kCapacity, MREMAP_MAYMOVE | MREMAP_FIXED, executable) == MAP_FAILED ||
      mprotect(executable, kCapacity, PROT_READ | PROT_EXEC) != 0) {
    exitWithError(std::string("Could not map the code cache: ") + std::strerror(errno));
  }
  writableStart = static_cast<uint8_t*>(writable);
  freeRanges.add({kCodeStart, limit()});
}

CodeSpace freeCodeSpace() {
  const std::optional<AddressRange> roomy = freeRanges.findBestFit(kRoomForAnyMethod);
  AddressRange range = roomy.value_or(AddressRange{kCodeStart, 0});
  if (!roomy) {
    freeRanges.forEachOfAtLeast(0, [&](AddressRange larger) { range = larger; });
  }
  return {range.start, writableAt(range.start), range.size};
}

void claimCodeSpace(size_t size) {
  freeRanges.take({freeCodeSpace().executable, alignUp(size, kCodeAlignment)});
}

void markCodeCacheFull() {
  static std::once_flag warning;
  std::call_once(warning, [] {
    std::fprintf(
        stderr,
        "tazza warning: CodeCache is full. Hot methods are interpreted unless dead code can "
        "be freed. Raise -XX:ReservedCodeCacheSize=%zuk.\n",
        limit() / kKiB);
  });
  isFull = true;
}

bool isCodeCacheFull() { return isFull; }

void makeRoomForCode(Thread& thread) {
  static std::atomic<uint64_t> refusals = 0;
  static std::atomic<uint64_t> patience = 1;
  if (++refusals != patience) {
    return;
  }
  bytesFreed = 0;
  collectGarbage(thread);
  patience = bytesFreed >= limit() / kShareWorthCollecting ? 1 : patience * kBackOff;
  refusals = 0;
}

void releaseCodeSpace(uintptr_t start, size_t size) {
  // A perf map can give an address only one name.
  if (!flags.DumpPerfMapAtExit) {
    const AddressRange pages = freeRanges.add({start, alignUp(size, kCodeAlignment)}).wholePages();
    madvise(writableAt(pages.start), pages.size, MADV_REMOVE);
    bytesFreed += size;
    isFull = false;
  }
}

}  // namespace tazza::jit
