#include "jit/runtime/code_cache.h"

#include <sys/mman.h>

#include <cstring>
#include <string>

#include "vm/core/address_space.h"
#include "vm/core/code/compiled_code.h"
#include "vm/core/fatal.h"
#include "vm/core/flags.h"
#include "vm/core/free_ranges.h"

namespace tazza::jit {
namespace {

constexpr size_t kCapacity = kMetadataStart - kCodeStart;

// The size of code is known only once it is written, so it goes where any method would fit.
constexpr size_t kRoomForAnyMethod = 2 * kMiB;

uint8_t* writableStart = nullptr;
FreeRanges& freeRanges = *new FreeRanges;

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
  freeRanges.add({kCodeStart, kCapacity});
}

CodeSpace freeCodeSpace() {
  const AddressRange range =
      freeRanges.findBestFit(kRoomForAnyMethod).value_or(AddressRange{kCodeStart, 0});
  return {range.start, writableAt(range.start), range.size};
}

void claimCodeSpace(size_t size) {
  freeRanges.take({freeCodeSpace().executable, alignUp(size, kCodeAlignment)});
}

void releaseCodeSpace(uintptr_t start, size_t size) {
  // A perf map can give an address only one name.
  if (!flags.DumpPerfMapAtExit) {
    const AddressRange pages = freeRanges.add({start, alignUp(size, kCodeAlignment)}).wholePages();
    madvise(writableAt(pages.start), pages.size, MADV_REMOVE);
  }
}

}  // namespace tazza::jit
