#include "jit/runtime/code_cache.h"

#include <sys/mman.h>

#include <cstring>
#include <string>

#include "vm/core/address_space.h"
#include "vm/core/code/compiled_code.h"
#include "vm/core/fatal.h"

namespace tazza::jit {
namespace {

constexpr size_t kCapacity = kMetadataStart - kCodeStart;

CodeSpace remaining;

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
  remaining = {kCodeStart, static_cast<uint8_t*>(writable), kCapacity};
}

CodeSpace freeCodeSpace() { return remaining; }

void claimCodeSpace(size_t size) {
  size = alignUp(size, kCodeAlignment);
  remaining = {remaining.executable + size, remaining.writable + size, remaining.size - size};
}

}  // namespace tazza::jit
