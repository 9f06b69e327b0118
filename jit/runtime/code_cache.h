// The memory that holds machine code. It is mapped twice, executable at kCodeStart and writable
// somewhere else, so that no address is both. Only the compiler thread adds to it.
#pragma once

#include <cstddef>
#include <cstdint>

#include "vm/core/threads/thread.h"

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

// A method has not fitted. Nothing is compiled until some code has been freed.
void markCodeCacheFull();
bool isCodeCacheFull();
// For each request that a full cache turns away. Only a full collection finds dead code, so this
// starts one now and then.
void makeRoomForCode(Thread& thread);

// Engine::releaseCodeSpace. No compile is under way.
void releaseCodeSpace(uintptr_t start, size_t size);

}  // namespace tazza::jit
