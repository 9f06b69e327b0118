#include "vm/jdk/shutdown.h"

#include <unistd.h>

#include <cstdio>

#include "vm/jdk/boot.h"
#include "vm/jdk/java_threads.h"
#include "vm/jdk/jni_entry.h"
#include "vm/jdk/library.h"

namespace tazza::jdk {

void shutDownLibrary(Thread& thread) {
  waitForUserThreads(thread);
  if (createJavaThread(thread, {}, "DestroyJavaVM", false)) {
    callLibrary(thread, "java/lang/Shutdown", "shutdown", "()V");
    thread.takeException();
    endJavaThread(thread);
  }
  thread.takeException();
}

void finishVm(Thread& thread) {
  static std::atomic_flag halting;
  if (halting.test_and_set()) {
    becomeSafe(thread);
    while (true) {
      pause();
    }
  }
  for (const auto& action : bootOptions().beforeExit) {
    action(thread);
  }
}

void halt(Thread& thread, int status) {
  finishVm(thread);
  if (bootOptions().exitHook != nullptr) {
    becomeSafe(thread);
    bootOptions().exitHook(status);
  }
  fcloseall();  // Flushes C's streams as `exit` would, even if another thread is reading one.
  _exit(status);
}

TAZZA_EXPORT void JVM_BeforeHalt() {}

TAZZA_EXPORT void JVM_Halt(jint status) {
  Thread& thread = *Thread::current();
  becomeRunning(thread);
  halt(thread, status);
}

}  // namespace tazza::jdk
