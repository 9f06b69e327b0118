// Reading or writing a mapped file beyond its end raises SIGBUS, and any other process can cause
// that by truncating the file. Java code gets an InternalError instead. Only Unsafe reaches such
// memory, in its natives or as compiled code; a fault anywhere else remains a crash.
#pragma once

#include <ucontext.h>

#include <csetjmp>

#include "vm/core/threads/thread.h"

namespace tazza {

// For the handler of SIGBUS. If this gives true, the handler may return to the changed context.
bool recoverFromMemoryFault(ucontext_t& context);

void throwMemoryFault(Thread& thread);

// Runs `access`, which must hold nothing that needs tidying up. A fault abandons it, and throws.
template <typename Access>
void guardMemoryAccess(Thread& thread, const Access& access) {
  sigjmp_buf exit;
  if (sigsetjmp(exit, 0) == 0) {
    thread.memoryFaultExit = &exit;
    std::atomic_signal_fence(std::memory_order_seq_cst);
    access();
    std::atomic_signal_fence(std::memory_order_seq_cst);
    thread.memoryFaultExit = nullptr;
  } else {
    throwMemoryFault(thread);
  }
}

}  // namespace tazza
