// Sleeping, parking and waking. These keep java.lang.Thread's `threadStatus` up to date.
#pragma once

#include "vm/core/threads/thread.h"

namespace tazza {

// Thread.sleep, with its exceptions.
[[nodiscard]] bool sleepMillis(Thread& thread, int64_t millis);

// Unsafe.park: `time` is a deadline in milliseconds if absolute, else nanoseconds or 0 for ever.
void park(Thread& thread, bool absolute, int64_t time);

// Both take a java.lang.Thread, and do nothing unless it is alive. The caller is running, and a
// Thread is freed only when that makes it safe to use.
void unpark(Object* javaThread);
// Wakes it from sleep, wait or park. Java code has already set its `interrupted` field.
void wakeInterrupted(Object* javaThread);

}  // namespace tazza
