// -XX:+StressGC, which finds C++ and compiled code that keeps an object's address over a safepoint.
// Threads get no allocation buffers, allocations collect first, the heap is checked, and what
// objects leave behind is overwritten and not reused for a while.
#pragma once

#include "vm/core/heap/tracer.h"
#include "vm/core/threads/thread.h"

namespace tazza {

// True for every allocation at first, and then for as many as the program can pay for.
bool isStressDue(const Thread& thread);

// Both only while the world is stopped.
Collection nextStressCollection();
void collectWithChecks(Collection collection, const std::function<void()>& collect);

}  // namespace tazza
