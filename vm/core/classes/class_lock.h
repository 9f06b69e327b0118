// The one lock under which shared metadata changes: the loaders' tables, the module graph, itables,
// the outcomes of resolution and the states of classes. Readers need no lock. Every holder does a
// few steps of plain C++, so running and safe threads alike may take it (see safepoint.h).
#pragma once

#include <functional>
#include <mutex>

namespace tazza {

struct Thread;

inline std::mutex classLock;

// Blocks, safely, for as long as `mustWait` says so under the class lock. The caller does not hold
// that lock. `subject` is any address on which waiter and waker agree.
void waitWhile(Thread& thread, const void* subject, const std::function<bool()>& mustWait);

// Makes those who wait for `subject` ask again. The caller holds the class lock.
void wakeWaiters(const void* subject);

}  // namespace tazza
