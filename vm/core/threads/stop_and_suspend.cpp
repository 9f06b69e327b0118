#include "vm/core/threads/stop_and_suspend.h"

#include "vm/core/known.h"
#include "vm/core/threads/memory_faults.h"
#include "vm/core/threads/parking.h"
#include "vm/core/threads/safepoint.h"

namespace tazza {

void pollInJava(Thread& thread) {
  if (!thread.safepointWanted()) {
    return;
  }
  blockForSafepoint(thread);
  while (thread.isSuspended.load() != 0 && !isInCritical(thread)) {
    const SafeRegion safe(thread);
    futexWait(thread.isSuspended, 1);
  }
}

void pollInJavaOrThrow(Thread& thread) {
  pollInJava(thread);
  if (thread.stopWith().load() != nullptr && !isInCritical(thread)) {
    Object* throwable = thread.stopWith().exchange(nullptr);
    thread.exception = thread.isEnding ? thread.exception : throwable;
  } else if (thread.owesMemoryFault && !isInCritical(thread)) {
    thread.owesMemoryFault = false;
    throwMemoryFault(thread);
  }
}

void stopThread(Object* javaThread, Object* throwable) {
  Thread* target = liveThreadOf(javaThread);
  if (target == nullptr) {
    return;
  }
  target->stopWith().store(throwable);
  target->pollLimit.store(UINTPTR_MAX);
  if (target != Thread::current()) {
    javaThread->field<std::atomic<bool>>(offsets::Thread_interrupted) = true;
    wakeInterrupted(javaThread);
  }
}

void suspendThread(Thread& thread, Object* javaThread) {
  if (Thread* target = liveThreadOf(javaThread)) {
    target->isSuspended.store(1);
    target->pollLimit.store(UINTPTR_MAX);
    const StoppedWorld untilItHasPolled(thread);
  }
}

void resumeThread(Object* javaThread) {
  Thread* target = liveThreadOf(javaThread);
  if (target != nullptr && target->isSuspended.exchange(0) != 0) {
    futexWake(target->isSuspended, 1);
  }
}

}  // namespace tazza
