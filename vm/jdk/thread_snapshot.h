// What every thread is doing at one instant, for thread dumps and ThreadMXBean.
#pragma once

#include <span>

#include "vm/core/exceptions.h"

namespace tazza::jdk {

// Its handles belong to the scope of the thread that took it.
struct ThreadSnapshot {
  Handle<Object> javaThread;
  int64_t id = 0;
  int32_t status = 0;  // See parking.h.
  bool inNative = false;
  bool isSuspended = false;
  int64_t timesBlocked = 0;
  int64_t timesWaited = 0;
  ContentionTimes contention;
  std::vector<BacktraceEntry> stack;

  // The object that it is blocked on, waits on or is parked for; and the thread that holds that.
  Handle<Object> lock;
  const ThreadSnapshot* lockOwner = nullptr;

  // Only if asked for.
  std::vector<Handle<Object>> heldMonitors;
  std::vector<Handle<Object>> heldSynchronizers;
  // Which frame of `stack` has locked which object, newest first.
  std::vector<std::pair<int32_t, Handle<Object>>> lockingFrames;

  bool isParked() const;
};

// Frames keep no record of their locks, so finding those that are held takes a walk of the heap.
struct SnapshotDetail {
  size_t maxDepth = SIZE_MAX;
  bool heldMonitors = false;
  bool heldSynchronizers = false;
  bool lockingFrames = false;  // It needs no such walk, but misses what native code has locked.

  bool needsHeapWalk() const { return heldMonitors || heldSynchronizers; }
};

// Oldest thread first.
std::vector<ThreadSnapshot> snapshotThreads(Thread& thread, SnapshotDetail detail);

// Each cycle of threads that need one another's locks.
using Deadlock = std::vector<const ThreadSnapshot*>;
std::vector<Deadlock> findDeadlocks(std::span<const ThreadSnapshot> threads, bool monitorsOnly);

// Thread.getId.
int64_t idOf(const Thread& thread);

}  // namespace tazza::jdk
