// The life of threads, below the level of java.lang.Thread.
#pragma once

#include <functional>

#include "vm/core/threads/thread.h"

namespace tazza {

// Gives the calling thread a Thread and a side stack for `stackSize` bytes of Java frames (0 for
// -Xss). It returns running, with no java.lang.Thread yet.
Thread& attachCurrentThread(size_t stackSize);
// Destroys the calling thread's Thread, which must be running and have no Java frames.
void detachCurrentThread();

// Starts a thread that runs `body`, attached and running, and then detaches. Its Thread exists and
// holds `javaThread` (which may be null), whose `eetop` points back to it, before `body` begins and
// before this returns. False if the system has no more threads to give.
[[nodiscard]] bool startThread(Handle<Object> javaThread, size_t stackSize,
                               std::function<void(Thread&)> body);

// The bytes of native stack that a thread needs for `stackSize` bytes of Java frames.
size_t nativeStackSize(size_t stackSize);

// Only while the world is stopped.
void forEachThread(const std::function<void(Thread&)>& action);

}  // namespace tazza
