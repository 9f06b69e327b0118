// Stopping the world. A running thread polls at loop back edges and calls; a safe one stops when it
// tries to run again.
//
// The rule for locks: a running thread may take a plain mutex only if no holder of that mutex ever
// allocates, polls, blocks or runs Java code. To wait for anything else, become safe first.
#pragma once

#include "vm/core/threads/thread.h"

namespace tazza {

// Waits until the world runs again, if someone wants it stopped.
void blockForSafepoint(Thread& thread);

void becomeSafe(Thread& thread);
void becomeRunning(Thread& thread);

// Between these two no object moves, for JNI's Get*Critical. They nest, and both are called while
// running. The thread stays running in between, even in native code, so a collection waits for it.
void enterCritical(Thread& thread);
void leaveCritical(Thread& thread);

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

// While one lives, no other thread runs. Making one may first wait out another thread's, so objects
// can move.
class StoppedWorld {
 public:
  explicit StoppedWorld(Thread& thread);
  StoppedWorld(const StoppedWorld&) = delete;
  StoppedWorld& operator=(const StoppedWorld&) = delete;
  ~StoppedWorld();
};

}  // namespace tazza
