#include "vm/jdk/java_threads.h"

#include <algorithm>
#include <cstdio>

#include "vm/core/classes/initialization.h"
#include "vm/core/classes/loader.h"
#include "vm/core/classes/selection.h"
#include "vm/core/exceptions.h"
#include "vm/core/heap/strings.h"
#include "vm/core/known.h"
#include "vm/core/threads/monitor.h"
#include "vm/core/threads/parking.h"
#include "vm/core/threads/thread_list.h"
#include "vm/jdk/boot.h"
#include "vm/jdk/jni_table.h"
#include "vm/jdk/library.h"

namespace tazza::jdk {
namespace {

constexpr int32_t kNormalPriority = 5;

TAZZA_SAVED Root* systemGroup = nullptr;
TAZZA_SAVED Root* mainGroup = nullptr;
TAZZA_SAVED Root* suspendedThread = nullptr;
TAZZA_SAVED uint32_t suspendedHashState = 0;

// The live threads that are not daemons.
std::atomic<int32_t> userThreads = 0;

template <typename T>
T& threadField(Object* javaThread, std::string_view name) {
  return javaThread->field<T>(libraryField(known::Thread, name));
}

void countThread(Object* javaThread, int32_t change) {
  const int32_t live = threadCounts.live += change;
  threadCounts.started += change > 0 ? 1 : 0;
  for (int32_t peak = threadCounts.peak; live > peak;) {
    threadCounts.peak.compare_exchange_weak(peak, live);
  }
  if (threadField<bool>(javaThread, "daemon")) {
    threadCounts.daemons += change;
  } else if ((userThreads += change) == 0) {
    userThreads.notify_all();
  }
}

void markEnded(Thread& thread) {
  setThreadStatus(thread, kThreadTerminated);
  thread.javaThread->field<Thread*>(offsets::Thread_eetop) = nullptr;
}

// A Thread's constructor copies from the current thread, which here is the one under construction.
[[nodiscard]] bool constructOwnThread(Thread& thread, Handle<Object> group, const char* name,
                                      bool daemon) {
  thread.jniFunctions = jniFunctions();
  const auto text = thread.handle(name != nullptr ? newString(thread, name) : nullptr);
  thread.javaThread = thread.hasException() ? nullptr : newInstance(thread, known::Thread);
  if (thread.javaThread == nullptr) {
    return false;
  }
  threadField<int32_t>(thread.javaThread, "priority") = kNormalPriority;
  thread.javaThread->field<Thread*>(offsets::Thread_eetop) = &thread;
  Method* constructor = libraryMethod(known::Thread, "<init>",
                                      text ? "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V"
                                           : "(Ljava/lang/ThreadGroup;Ljava/lang/Runnable;)V");
  callJava(thread, constructor, thread.javaThread, group, text);
  if (thread.hasException()) {
    markEnded(thread);
    return false;
  }
  threadField<bool>(thread.javaThread, "daemon") = daemon;
  setThreadStatus(thread, kThreadRunnable);
  countThread(thread.javaThread, 1);
  return true;
}

void runJavaThread(Thread& thread) {
  thread.jniFunctions = jniFunctions();
  Method* run = libraryMethod(known::Thread, "run", "()V");
  Method* selected = selectMethod(thread, thread.javaThread->klass(), run);
  if (selected != nullptr && !threadField<bool>(thread.javaThread, "stillborn")) {
    callJava(thread, selected, thread.javaThread);
  }
  endJavaThread(thread);
}

void releaseJniMonitors(Thread& thread) {
  for (Object** slot : std::exchange(thread.jniMonitors, {})) {
    if (!monitorExit(thread, *slot)) {
      thread.takeException();
    }
    deleteGlobalSlot(slot);
  }
}

void reportUncaughtException(Thread& thread) {
  Method* dispatch =
      libraryMethod(known::Thread, "dispatchUncaughtException", "(Ljava/lang/Throwable;)V");
  callJava(thread, dispatch, thread.javaThread, thread.takeException());
  if (const Object* failure = thread.takeException()) {
    Object* name = thread.javaThread->load(offsets::Thread_name);
    std::fprintf(stderr,
                 "\nException: %s thrown from the UncaughtExceptionHandler in thread \"%s\"\n",
                 failure->klass()->javaName().c_str(), toUtf8(name).c_str());
  }
}

}  // namespace

bool createMainThread(Thread& thread) {
  const HandleScope scope(thread);
  systemGroup = newRoot(bootLoader(), newLibraryObject(thread, "java/lang/ThreadGroup", "()V"));
  const auto name = thread.handle(thread.hasException() ? nullptr : newString(thread, "main"));
  if (!name) {
    return false;
  }
  mainGroup = newRoot(
      bootLoader(), newLibraryObject(thread, "java/lang/ThreadGroup",
                                     "(Ljava/lang/Void;Ljava/lang/ThreadGroup;Ljava/lang/String;)V",
                                     nullptr, systemThreadGroup(), name));
  // System.initPhase1 adds the thread to its group.
  return !thread.hasException() && ensureInitialized(thread, known::Thread) &&
         constructOwnThread(thread, Handle<Object>(&mainGroup->object), "main", false);
}

Handle<Object> systemThreadGroup() { return Handle<Object>(&systemGroup->object); }

void suspendMainThread(Thread& thread) {
  thread.javaThread->field<Thread*>(offsets::Thread_eetop) = nullptr;
  suspendedThread = newRoot(bootLoader(), std::exchange(thread.javaThread, nullptr));
  suspendedHashState = thread.hashState;
}

void resumeMainThread(Thread& thread) {
  thread.javaThread = std::exchange(suspendedThread->object, nullptr);
  thread.javaThread->field<Thread*>(offsets::Thread_eetop) = &thread;
  thread.hashState = suspendedHashState;  // Or new objects would get the hashes of saved ones.
  countThread(thread.javaThread, 1);
}

void startHeldThreads(Thread& thread) {
  const Class* groupClass = systemGroup->object->klass();
  const auto members =
      thread.handle(systemGroup->object->load<Array>(libraryField(groupClass, "threads")));
  const int32_t count = systemGroup->object->field<int32_t>(libraryField(groupClass, "nthreads"));
  for (int32_t index = 0; index < count && !thread.hasException(); ++index) {
    startJavaThread(thread, thread.handle(members->at(index)));
  }
}

bool createJavaThread(Thread& thread, Handle<Object> group, const char* name, bool daemon) {
  const HandleScope scope(thread);
  if (!group) {
    group = Handle<Object>(&mainGroup->object);
  }
  if (!constructOwnThread(thread, group, name, daemon)) {
    return false;
  }
  callLibrary(thread, "java/lang/ThreadGroup", "add", "(Ljava/lang/Thread;)V", group,
              thread.handle(thread.javaThread));
  if (thread.hasException()) {
    countThread(thread.javaThread, -1);
    markEnded(thread);
  }
  return !thread.hasException();
}

void startJavaThread(Thread& thread, Handle<Object> javaThread) {
  if (bootOptions().isForSnapshot) {
    return;
  }
  const int64_t stackSize =
      std::max<int64_t>(threadField<int64_t>(javaThread.get(), "stackSize"), 0);
  javaThread->field<int32_t>(offsets::Thread_threadStatus) = kThreadRunnable;
  countThread(javaThread.get(), 1);
  if (!startThread(javaThread, stackSize, runJavaThread)) {
    countThread(javaThread.get(), -1);
    javaThread->field<int32_t>(offsets::Thread_threadStatus) = 0;
    throwOutOfMemory(thread,
                     "unable to create native thread: possibly out of memory or process/resource "
                     "limits reached");
  }
}

void endJavaThread(Thread& thread) {
  thread.isEnding = true;
  if (thread.hasException()) {
    reportUncaughtException(thread);
  }
  callJava(thread, libraryMethod(known::Thread, "exit", "()V"), thread.javaThread);
  thread.takeException();
  releaseJniMonitors(thread);

  // Thread.join waits on the thread's own monitor.
  monitorEnter(thread, thread.javaThread);
  markEnded(thread);
  countThread(thread.javaThread, -1);
  if (!monitorNotify(thread, thread.javaThread, true) || !monitorExit(thread, thread.javaThread)) {
    thread.takeException();
  }
  thread.javaThread = nullptr;
}

void forEachJavaThread(const std::function<void(Thread&)>& action) {
  forEachThread([&](Thread& each) {
    // One that is still attaching has yet to run its constructor.
    if (each.javaThread != nullptr &&
        each.javaThread->field<Thread*>(offsets::Thread_eetop) != nullptr &&
        each.javaThread->field<int32_t>(offsets::Thread_threadStatus) != 0) {
      action(each);
    }
  });
}

void waitForUserThreads(Thread& thread) {
  const SafeRegion safe(thread);
  for (int32_t count = userThreads; count != 0; count = userThreads) {
    userThreads.wait(count);
  }
}

}  // namespace tazza::jdk
