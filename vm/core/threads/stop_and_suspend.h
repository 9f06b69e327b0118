// Thread.stop, suspend and resume. They leave a request and arm the thread's poll, which stays
// armed until the thread has acted on it. It does that only where Java code polls, never inside
// the VM, which may hold locks and cannot take an exception just anywhere.
#pragma once

#include "vm/core/threads/thread.h"

namespace tazza {

// The poll of Java code: waits out a safepoint, and a suspension.
void pollInJava(Thread& thread);
// The same where an exception may come: at a loop's head, on entering compiled code, and after a
// native method.
void pollInJavaOrThrow(Thread& thread);

// These take a java.lang.Thread, and do nothing unless it is alive.
void stopThread(Object* javaThread, Object* throwable);
void suspendThread(Thread& thread, Object* javaThread);
void resumeThread(Object* javaThread);

}  // namespace tazza
