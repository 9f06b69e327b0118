// What every JNI and JVM_* function starts with.
#pragma once

#include <jni.h>

#include "vm/core/classes/class.h"
#include "vm/core/threads/safepoint.h"

#define TAZZA_EXPORT extern "C" JNIEXPORT

namespace tazza::jdk {

inline Thread& threadOf(JNIEnv* env) { return *reinterpret_cast<Thread*>(env); }
inline JNIEnv* envOf(Thread& thread) { return reinterpret_cast<JNIEnv*>(&thread); }

template <typename T = Object>
Handle<T> handleOf(jobject reference) {
  return Handle<T>(reinterpret_cast<Object**>(reference));
}
template <typename T = Object>
T* objectOf(jobject reference) {
  return handleOf<T>(reference).get();
}
inline Class* classOf(jclass reference) { return classOfMirror(objectOf(reference)); }

// Native code is safe; this makes the thread run for the length of one call from it. Handles made
// meanwhile are freed, so a result goes through `local`, last of all.
class JniEntry {
 public:
  explicit JniEntry(JNIEnv* env)
      : thread(threadOf(env)), running_(thread), mark_(thread.handles.mark()) {}
  JniEntry(const JniEntry&) = delete;
  JniEntry& operator=(const JniEntry&) = delete;
  ~JniEntry() { thread.handles.release(mark_); }

  // A local reference in the native caller's frame.
  template <typename Reference = jobject>
  Reference local(Object* object) {
    if (object == nullptr) {
      return nullptr;
    }
    thread.handles.release(mark_);
    Object** slot = thread.handles.push(object);
    mark_ = thread.handles.mark();
    return reinterpret_cast<Reference>(slot);
  }

  Thread& thread;

 private:
  RunningRegion running_;
  HandleStack::Mark mark_;
};

}  // namespace tazza::jdk
