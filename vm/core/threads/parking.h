// Sleeping, parking and waking. These keep java.lang.Thread's `threadStatus` up to date.
#pragma once

#include "vm/core/threads/thread.h"

namespace tazza {

// The values of `threadStatus`, which are sums of JVMTI's thread state flags.
constexpr int32_t kThreadTerminated = 0x002;
constexpr int32_t kThreadRunnable = 0x005;
constexpr int32_t kThreadSleeping = 0x0e1;
constexpr int32_t kThreadWaiting = 0x191;
constexpr int32_t kThreadWaitingTimed = 0x1a1;
constexpr int32_t kThreadParked = 0x291;
constexpr int32_t kThreadParkedTimed = 0x2a1;
constexpr int32_t kThreadBlocked = 0x401;

// Null unless the java.lang.Thread is alive. The result lasts while the caller stays running.
Thread* liveThreadOf(Object* javaThread);

// The thread is running. It does nothing if there is no java.lang.Thread yet.
void setThreadStatus(Thread& thread, int32_t status);

inline std::atomic<bool> measuresContention = false;
// Brings the thread's ContentionTimes up to the present. It has a java.lang.Thread.
void countContention(Thread& thread);

// Thread.interrupted, and the same that clears it.
bool isInterrupted(Thread& thread);
bool takeInterrupt(Thread& thread);

// Throws the IllegalArgumentException of sleep and wait for a negative time.
[[nodiscard]] bool checkTimeout(Thread& thread, int64_t millis);

// Thread.sleep, with its exceptions.
[[nodiscard]] bool sleepMillis(Thread& thread, int64_t millis);

// Unsafe.park: `time` is a deadline in milliseconds if absolute, else nanoseconds or 0 for ever.
void park(Thread& thread, bool absolute, int64_t time);

// Both take a java.lang.Thread, and do nothing unless it is alive. The caller is running.
void unpark(Object* javaThread);
// Wakes it from sleep, wait or park. Java code has already set its `interrupted` field.
void wakeInterrupted(Object* javaThread);

}  // namespace tazza
