// The memory that holds machine code. It is mapped twice, executable at kCodeStart and writable
// somewhere else, so that no address is both. Only the compiler thread adds to it.
#pragma once

#include <cstddef>
#include <cstdint>

namespace tazza::jit {

struct CodeSpace {
  uintptr_t executable;
  uint8_t* writable;
  size_t size;
};

void reserveCodeCache();

// A large free range, unless the cache is full. Code is written there in place, and then claimed if
// it is to be kept.
CodeSpace freeCodeSpace();
void claimCodeSpace(size_t size);
// Engine::releaseCodeSpace. No compile is under way.
void releaseCodeSpace(uintptr_t start, size_t size);

}  // namespace tazza::jit
