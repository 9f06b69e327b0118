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

// All that is left. Code is written there in place, and then claimed if it is to be kept.
CodeSpace freeCodeSpace();
void claimCodeSpace(size_t size);

}  // namespace tazza::jit
