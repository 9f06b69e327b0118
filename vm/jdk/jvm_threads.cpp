// The natives of java.lang.Thread.
#include <pthread.h>
#include <sched.h>

#include "vm/core/exceptions.h"
#include "vm/core/heap/strings.h"
#include "vm/core/known.h"
#include "vm/core/threads/monitor.h"
#include "vm/core/threads/parking.h"
#include "vm/core/threads/stop_and_suspend.h"
#include "vm/jdk/builtin.h"
#include "vm/jdk/java_threads.h"
#include "vm/jdk/library.h"

namespace tazza::jdk {
namespace {

Object* currentThread(Thread& thread) { return thread.javaThread; }

bool isAlive(Thread& /*thread*/, Object* javaThread) {
  return javaThread->field<Thread*>(offsets::Thread_eetop) != nullptr;
}

// A thread that is stopped before it starts will not run.
void stop(Thread& /*thread*/, Object* javaThread, Object* throwable) {
  javaThread->field<bool>(libraryField(known::Thread, "stillborn")) = true;
  stopThread(javaThread, throwable);
}

bool holdsLockOf(Thread& thread, Object* object) {
  if (object == nullptr) {
    throwNullPointer(thread);
    return false;
  }
  return holdsLock(thread, object);
}

Array* allThreads(Thread& thread) {
  std::vector<Handle<Object>> threads;
  {
    const StoppedWorld world(thread);
    forEachJavaThread([&](Thread& other) { threads.push_back(thread.handle(other.javaThread)); });
  }
  return buildArray(thread, known::Thread, threads.size(),
                    [&](size_t index) { return threads[index].get(); });
}

void setNativeName(Thread& thread, Object* javaThread, Object* name) {
  constexpr size_t kLongestName = 15;  // The kernel's limit.
  if (javaThread == thread.javaThread) {
    pthread_setname_np(pthread_self(), toUtf8(name).substr(0, kLongestName).c_str());
  }
}

constexpr BuiltinNative kNatives[] = {
    {"java/lang/Thread", "currentThread", nullptr, builtin<currentThread>},
    {"java/lang/Thread", "holdsLock", nullptr, builtin<holdsLockOf>},
};

}  // namespace

std::span<const BuiltinNative> threadNatives() { return kNatives; }

TAZZA_EXPORT jobject JVM_CurrentThread(JNIEnv* env, jclass /*thread*/) {
  return callFromNative<currentThread>(env);
}

TAZZA_EXPORT void JVM_StartThread(JNIEnv* env, jobject javaThread) {
  callFromNative<startJavaThread>(env, javaThread);
}

// Early updates of JDK 17 ask; later ones read `eetop` themselves.
TAZZA_EXPORT jboolean JVM_IsThreadAlive(JNIEnv* env, jobject javaThread) {
  return callFromNative<isAlive>(env, javaThread);
}

TAZZA_EXPORT void JVM_Interrupt(JNIEnv* env, jobject javaThread) {
  const JniEntry entry(env);
  wakeInterrupted(objectOf(javaThread));
}

TAZZA_EXPORT void JVM_StopThread(JNIEnv* env, jobject javaThread, jobject throwable) {
  callFromNative<stop>(env, javaThread, throwable);
}

TAZZA_EXPORT void JVM_SuspendThread(JNIEnv* env, jobject javaThread) {
  callFromNative<suspendThread>(env, javaThread);
}

TAZZA_EXPORT void JVM_ResumeThread(JNIEnv* env, jobject javaThread) {
  const JniEntry entry(env);
  resumeThread(objectOf(javaThread));
}

TAZZA_EXPORT void JVM_Sleep(JNIEnv* env, jclass /*thread*/, jlong millis) {
  callFromNative<sleepMillis>(env, millis);
}

TAZZA_EXPORT void JVM_Yield() { sched_yield(); }

TAZZA_EXPORT jboolean JVM_HoldsLock(JNIEnv* env, jclass /*thread*/, jobject object) {
  return callFromNative<holdsLockOf>(env, object);
}

TAZZA_EXPORT jobject JVM_GetAllThreads(JNIEnv* env, jclass /*thread*/) {
  return callFromNative<allThreads>(env);
}

TAZZA_EXPORT void JVM_SetNativeThreadName(JNIEnv* env, jobject javaThread, jstring name) {
  callFromNative<setNativeName>(env, javaThread, name);
}

// Linux gives the threads of an ordinary process no priorities.
TAZZA_EXPORT void JVM_SetThreadPriority() {}

}  // namespace tazza::jdk
