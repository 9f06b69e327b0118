#include "vm/core/threads/parking.h"

#include <sched.h>

#include <utility>

#include "vm/core/clock.h"
#include "vm/core/exceptions.h"
#include "vm/core/known.h"
#include "vm/core/threads/safepoint.h"

namespace tazza {
namespace {

// A volatile field of a java.lang.Thread.
template <typename T>
std::atomic<T>& threadField(Object* javaThread, uint32_t offset) {
  return javaThread->field<std::atomic<T>>(offset);
}

}  // namespace

Thread* liveThreadOf(Object* javaThread) {
  return javaThread != nullptr ? threadField<Thread*>(javaThread, offsets::Thread_eetop).load()
                               : nullptr;
}

void countContention(Thread& thread) {
  if (!measuresContention.load(std::memory_order_relaxed)) {
    return;
  }
  ContentionTimes& times = thread.contention;
  const int64_t now = monotonicNanos();
  const int64_t since = std::exchange(times.countedUntil, now);
  const int32_t status = threadField<int32_t>(thread.javaThread, offsets::Thread_threadStatus);
  if (since != 0 && status != kThreadRunnable) {
    (status == kThreadBlocked ? times.blockedNanos : times.waitedNanos) += now - since;
  }
}

void setThreadStatus(Thread& thread, int32_t status) {
  if (thread.javaThread != nullptr) {
    countContention(thread);
    threadField<int32_t>(thread.javaThread, offsets::Thread_threadStatus)
        .store(status, std::memory_order_release);
  }
}

bool isInterrupted(Thread& thread) {
  return thread.javaThread != nullptr &&
         threadField<bool>(thread.javaThread, offsets::Thread_interrupted).load();
}

bool takeInterrupt(Thread& thread) {
  return isInterrupted(thread) &&
         threadField<bool>(thread.javaThread, offsets::Thread_interrupted).exchange(false);
}

bool checkTimeout(Thread& thread, int64_t millis) {
  if (millis < 0) {
    throwNew(thread, "java/lang/IllegalArgumentException", "timeout value is negative");
  }
  return millis >= 0;
}

bool sleepMillis(Thread& thread, int64_t millis) {
  if (!checkTimeout(thread, millis)) {
    return false;
  }
  if (millis == 0) {
    const SafeRegion safe(thread);
    sched_yield();
  }
  const Deadline deadline = Deadline::afterMillis(millis);
  ++thread.timesWaited;
  setThreadStatus(thread, kThreadSleeping);
  while (!isInterrupted(thread) && !deadline.hasPassed()) {
    const SafeRegion safe(thread);
    thread.wakeUp.take(deadline);
  }
  setThreadStatus(thread, kThreadRunnable);
  if (takeInterrupt(thread)) {
    throwNew(thread, "java/lang/InterruptedException", "sleep interrupted");
    return false;
  }
  return true;
}

void park(Thread& thread, bool absolute, int64_t time) {
  if (thread.parkPermit.tryTake() || isInterrupted(thread)) {
    return;
  }
  const bool timed = absolute || time != 0;
  Deadline deadline = Deadline::never();
  if (timed) {
    deadline = absolute ? Deadline::atEpochMillis(time) : Deadline::afterNanos(time);
  }
  ++thread.timesWaited;
  setThreadStatus(thread, timed ? kThreadParkedTimed : kThreadParked);
  {
    const SafeRegion safe(thread);
    thread.parkPermit.take(deadline);
  }
  setThreadStatus(thread, kThreadRunnable);
}

void unpark(Object* javaThread) {
  if (Thread* thread = liveThreadOf(javaThread)) {
    thread->parkPermit.give();
  }
}

void wakeInterrupted(Object* javaThread) {
  if (Thread* thread = liveThreadOf(javaThread)) {
    thread->wakeUp.give();
    thread->parkPermit.give();
  }
}

}  // namespace tazza
