// Stopping the world. A running thread polls at loop back edges and calls; a safe one stops when it
// tries to run again.
//
// The rule for locks: a running thread may take a plain mutex only if no holder of that mutex ever
// allocates, polls, blocks or runs Java code. To wait for anything else, become safe first.
#pragma once

#include <mutex>

#include "vm/core/threads/thread.h"

namespace tazza {

// Waits until the world runs again, if someone wants it stopped.
void blockForSafepoint(Thread& thread);

// 1 from the request to stop until the world runs again. Held-up threads sleep on it.
inline std::atomic<uint32_t> stopRequested = 0;

// It wakes nobody: whoever stops the world watches for the change.
inline void becomeSafe(Thread& thread) {
  thread.runDepth.store(thread.runDepth.load(std::memory_order_relaxed) - 1,
                        std::memory_order_release);
}

// The increment is also a fence, so either the stopping thread sees it or this one sees the
// request. membarrier(2) on the stopping side would save its 5 ns, but takes 15 ms to register for
// once a process has two threads.
inline void becomeRunning(Thread& thread) {
  thread.runDepth.fetch_add(1);
  if (stopRequested.load() != 0) [[unlikely]] {
    blockForSafepoint(thread);
  }
}

// Between these two no object moves, for JNI's Get*Critical. They nest, and both are called while
// running. The thread stays running in between, even in native code, so a collection waits for it.
inline void enterCritical(Thread& thread) { thread.runDepth.fetch_add(1); }
inline void leaveCritical(Thread& thread) { thread.runDepth.fetch_sub(1); }
inline bool isInCritical(const Thread& thread) {
  return thread.runDepth.load(std::memory_order_relaxed) > 1;
}

// A stretch in which the thread leaves the heap alone: a blocking wait, or native code.
class SafeRegion {
 public:
  explicit SafeRegion(Thread& thread) : thread_(thread) { becomeSafe(thread); }
  SafeRegion(const SafeRegion&) = delete;
  SafeRegion& operator=(const SafeRegion&) = delete;
  ~SafeRegion() { becomeRunning(thread_); }

 private:
  Thread& thread_;
};

// The opposite, inside a SafeRegion.
class RunningRegion {
 public:
  explicit RunningRegion(Thread& thread) : thread_(thread) { becomeRunning(thread); }
  RunningRegion(const RunningRegion&) = delete;
  RunningRegion& operator=(const RunningRegion&) = delete;
  ~RunningRegion() { becomeSafe(thread_); }

 private:
  Thread& thread_;
};

// Takes a mutex whose holders may reach a safepoint. Objects can move meanwhile.
[[nodiscard]] std::unique_lock<std::mutex> lockSafely(Thread& thread, std::mutex& mutex);

// While one lives, no other thread runs. Making one may first wait out another thread's, so objects
// can move.
class StoppedWorld {
 public:
  explicit StoppedWorld(Thread& thread);
  StoppedWorld(const StoppedWorld&) = delete;
  StoppedWorld& operator=(const StoppedWorld&) = delete;
  ~StoppedWorld();

 private:
  std::unique_lock<std::mutex> turn_;
};

}  // namespace tazza
