// The stopping thread raises `stopRequested`, arms the poll of each running thread and waits until
// all are safe. A thread disarms its own poll, and looks at the request after that, so letting the
// world go is one store and one wake-up however many threads there are.
#include "vm/core/threads/safepoint.h"

#include <sched.h>
#include <unistd.h>

#include <climits>

#include "vm/core/fatal.h"
#include "vm/core/threads/thread_list.h"

namespace tazza {
namespace {

std::mutex stopMutex;

// A thread on another processor reaches its poll within the spins. One that is not scheduled needs
// this processor, and one that takes longer still is in a long stretch of VM or critical code.
void waitUntilSafe(const Thread& thread) {
  constexpr int kSpins = 100;
  constexpr int kYields = 100;
  constexpr int kSleepMicros = 50;
  for (int64_t round = 0; thread.runDepth.load() != 0; ++round) {
    if (round < kSpins) {
      __builtin_ia32_pause();
    } else if (round < kSpins + kYields) {
      sched_yield();
    } else {
      usleep(kSleepMicros);
    }
  }
}

}  // namespace

void blockForSafepoint(Thread& thread) {
  if (isInCritical(thread)) {
    return;
  }
  while (true) {
    thread.pollLimit.store(thread.stackLimit);
    if (thread.isSuspended.load() != 0 || thread.stopWith().load() != nullptr ||
        thread.owesMemoryFault) {
      thread.pollLimit.store(UINTPTR_MAX);
    }
    if (stopRequested.load() == 0) {
      return;
    }
    thread.runDepth.store(0);
    futexWait(stopRequested, 1);
    thread.runDepth.store(1);
  }
}

std::unique_lock<std::mutex> lockSafely(Thread& thread, std::mutex& mutex) {
  const SafeRegion safe(thread);
  return std::unique_lock(mutex);
}

StoppedWorld::StoppedWorld(Thread& thread) {
  require(thread.runDepth.load() == 1, "the world is stopped from safe or critical code");
  turn_ = lockSafely(thread, stopMutex);
  stopRequested.store(1);
  forEachThread([&](Thread& other) {
    if (&other != &thread && other.runDepth.load() != 0) {
      other.pollLimit.store(UINTPTR_MAX);
    }
  });
  forEachThread([&](Thread& other) {
    if (&other != &thread) {
      waitUntilSafe(other);
    }
  });
}

StoppedWorld::~StoppedWorld() {
  stopRequested.store(0);
  futexWake(stopRequested, INT_MAX);
}

}  // namespace tazza
