// One Java thread, on one thread of the operating system.
//
// A thread is either running, when it may touch the heap and must reach a safepoint poll soon, or
// safe (in native code or blocked), when it may not and nobody waits for it: see safepoint.h.
// Compiled code keeps the Thread in a register and uses the first group of fields directly.
#pragma once

#include <atomic>
#include <cstdint>
#include <ctime>
#include <optional>
#include <vector>

#include "vm/core/threads/futex.h"
#include "vm/core/threads/handle.h"

namespace tazza {

class Monitor;
struct Frame;

constexpr int kMaxArguments = 256;  // JVMS 4.3.3 allows 255; a linked call adds an appendix.

// A compiled frame whose return address was swapped, so that it deoptimises when it is returned to.
struct SwappedReturn {
  const uint8_t** slot;
  const uint8_t* original;
};

// Measured only on request: see parking.h.
struct ContentionTimes {
  int64_t blockedNanos = 0;
  int64_t waitedNanos = 0;
  int64_t countedUntil = 0;  // 0 before the first count.
};

struct Thread {
  // A JNIEnv* points here, so it converts to a Thread* for free.
  const void* jniFunctions = nullptr;

  char* allocationTop = nullptr;
  char* allocationEnd = nullptr;
  // Equal to stackLimit, or all ones when a safepoint is wanted. So one comparison with the stack
  // pointer is both the stack check and the poll.
  std::atomic<uintptr_t> pollLimit = 0;
  // Java code may not take the native stack below this. What lies below is for the VM and JNI code.
  uintptr_t stackLimit = 0;
  Object* exception = nullptr;  // Pending.
  Object* javaThread = nullptr;
  uint32_t thinLockWord = 0;  // The lock word of an object that this thread has locked once.

  // The top of the Java stack: see frame.h.
  Frame* frame = nullptr;
  const uint8_t** compiledExit = nullptr;
  std::vector<SwappedReturn> swappedReturns;

  HandleStack handles;
  // Compiled code passes here the arguments that do not fit in registers. The callee takes them
  // before it can reach a safepoint, so the collector ignores them.
  Value arguments[kMaxArguments];

  // 0 while safe and 1 while running, plus one for each critical region. Only this thread writes
  // it.
  std::atomic<uint32_t> runDepth = 0;
  Permit parkPermit;        // LockSupport's.
  Permit wakeUp;            // Ends a sleep or a wait, which then looks for the reason.
  uint32_t hashState = 0;   // Of the generator of identity hashes.
  uint32_t bufferSize = 0;  // Of the last allocation buffer.
  // Making one exception can fail and throw another. These two bound the recursion.
  uint8_t throwDepth = 0;
  bool throwingOutOfMemory = false;
  std::vector<Object**> jniMonitors;  // A global slot for each MonitorEnter not yet undone.

  // See stop_and_suspend.h.
  Object* stopThrowable = nullptr;
  std::atomic<uint32_t> isSuspended = 0;
  bool isEnding = false;  // It has left `run`, and nothing may stop it from tidying up.

  // See memory_faults.h.
  void* memoryFaultExit = nullptr;
  std::atomic<bool> owesMemoryFault = false;

  // For thread dumps and java.lang.management.
  const Monitor* awaitedMonitor = nullptr;  // That it is blocked on, or waits in.
  int64_t timesBlocked = 0;
  int64_t timesWaited = 0;
  ContentionTimes contention;
  int64_t allocatedBytes = 0;         // With all of the current buffer.
  std::optional<clockid_t> cpuClock;  // Once it runs.

  bool hasException() const { return exception != nullptr; }
  Object* takeException() {
    Object* taken = exception;
    exception = nullptr;
    return taken;
  }
  std::atomic_ref<Object*> stopWith() { return std::atomic_ref(stopThrowable); }
  bool safepointWanted() const { return pollLimit.load(std::memory_order_relaxed) != stackLimit; }

  template <typename T>
  Handle<T> handle(T* object) {
    return Handle<T>(handles.push(object));
  }

  // Null on a thread that is not attached.
  static Thread* current();
};

// Frees the handles made during its life. Each native method runs inside one.
class HandleScope {
 public:
  explicit HandleScope(Thread& thread) : handles_(thread.handles), mark_(handles_.mark()) {}
  HandleScope(const HandleScope&) = delete;
  HandleScope& operator=(const HandleScope&) = delete;
  ~HandleScope() { handles_.release(mark_); }

 private:
  HandleStack& handles_;
  HandleStack::Mark mark_;
};

}  // namespace tazza
