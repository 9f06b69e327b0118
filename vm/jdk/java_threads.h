// The life of a java.lang.Thread. It is alive exactly while its `eetop` points to the VM's Thread.
#pragma once

#include <functional>

#include "vm/core/threads/thread.h"

namespace tazza::jdk {

// Makes the groups "system" and "main", and the first thread. False means an exception.
[[nodiscard]] bool createMainThread(Thread& thread);

Handle<Object> systemThreadGroup();

// For snapshots. The first leaves the thread without its java.lang.Thread, and the second gives
// that to the calling thread of another process. The third starts the threads that the library
// believes to be running, because BootOptions::isForSnapshot held them back.
void suspendMainThread(Thread& thread);
void resumeMainThread(Thread& thread);
void startHeldThreads(Thread& thread);

// Gives an attached thread a java.lang.Thread of its own. With no group it joins "main", and with
// no name the library makes one up. False means an exception.
[[nodiscard]] bool createJavaThread(Thread& thread, Handle<Object> group, const char* name,
                                    bool daemon);

// Thread.start, with its exceptions.
void startJavaThread(Thread& thread, Handle<Object> javaThread);

// Reports a pending exception as uncaught, and ends the thread as far as Java can see.
void endJavaThread(Thread& thread);

// The threads that Java sees as alive. Only while the world is stopped.
void forEachJavaThread(const std::function<void(Thread&)>& action);

struct ThreadCounts {
  std::atomic<int64_t> started = 0;
  std::atomic<int32_t> live = 0;
  std::atomic<int32_t> daemons = 0;
  std::atomic<int32_t> peak = 0;
};
inline ThreadCounts threadCounts;

// Blocks until every thread that is not a daemon has ended.
void waitForUserThreads(Thread& thread);

}  // namespace tazza::jdk
