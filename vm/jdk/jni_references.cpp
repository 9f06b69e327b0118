// JNI's local, global and weak references.
//
// Local references are slots of the thread's handle stack. Deleting one clears it, and cleared
// slots at the top are given back, so a loop that deletes what it makes runs in constant space.
// Each frame of locals starts with a slot that is never cleared, at which that stops.
#include <mutex>
#include <unordered_map>
#include <utility>

#include "vm/core/known.h"
#include "vm/jdk/jni_table.h"
#include "vm/jdk/library.h"

namespace tazza::jdk {

struct LocalFrame {
  HandleStack::Mark start;
  LocalFrame* outer;
};

namespace {

// Those that the innermost native call has pushed.
thread_local LocalFrame* localFrames = nullptr;

void pushFrameFloor(Thread& thread) { thread.handles.push(mirrorOf(known::Object)); }

void dropLocalFrame() { delete std::exchange(localFrames, localFrames->outer); }

jint pushLocalFrame(JNIEnv* env, jint capacity) {
  if (capacity < 0) {
    return JNI_ERR;
  }
  Thread& thread = threadOf(env);
  const RunningRegion running(thread);
  localFrames = new LocalFrame{thread.handles.mark(), localFrames};
  pushFrameFloor(thread);
  return JNI_OK;
}

jobject popLocalFrame(JNIEnv* env, jobject result) {
  Thread& thread = threadOf(env);
  const RunningRegion running(thread);
  Object* object = objectOf(result);
  if (localFrames != nullptr) {
    thread.handles.release(localFrames->start);
    dropLocalFrame();
  }
  return object != nullptr ? reinterpret_cast<jobject>(thread.handles.push(object)) : nullptr;
}

jobject newLocalRef(JNIEnv* env, jobject reference) {
  JniEntry entry(env);
  return entry.local(objectOf(reference));
}

void deleteLocalRef(JNIEnv* env, jobject reference) {
  if (reference != nullptr) {
    Thread& thread = threadOf(env);
    const RunningRegion running(thread);
    *handleOf(reference).slot() = nullptr;
    thread.handles.dropClearedSlots();
  }
}

jboolean isSameObject(JNIEnv* env, jobject first, jobject second) {
  const JniEntry entry(env);
  return objectOf(first) == objectOf(second);
}

// A slot does not say what kind it is, and GetObjectRefType asks.
std::mutex globalsMutex;
std::unordered_map<jobject, Strength>& globals() {
  static auto& strengths = *new std::unordered_map<jobject, Strength>();
  return strengths;
}

template <Strength kStrength>
jobject newGlobalRef(JNIEnv* env, jobject reference) {
  const JniEntry entry(env);
  if (objectOf(reference) == nullptr) {
    return nullptr;
  }
  auto* global = reinterpret_cast<jobject>(newGlobalSlot(objectOf(reference), kStrength));
  const std::lock_guard lock(globalsMutex);
  globals()[global] = kStrength;
  return global;
}

void deleteGlobalRef(JNIEnv* env, jobject reference) {
  const JniEntry entry(env);
  const std::lock_guard lock(globalsMutex);
  if (globals().erase(reference) != 0) {
    deleteGlobalSlot(handleOf(reference).slot());
  }
}

jobjectRefType getObjectRefType(JNIEnv* /*env*/, jobject reference) {
  const std::lock_guard lock(globalsMutex);
  const auto global = globals().find(reference);
  if (global == globals().end()) {
    return reference != nullptr ? JNILocalRefType : JNIInvalidRefType;
  }
  return global->second == Strength::Strong ? JNIGlobalRefType : JNIWeakGlobalRefType;
}

}  // namespace

NativeLocals::NativeLocals(Thread& thread) : outerFrames_(std::exchange(localFrames, nullptr)) {
  pushFrameFloor(thread);
}

NativeLocals::~NativeLocals() {
  while (localFrames != nullptr) {
    dropLocalFrame();
  }
  localFrames = outerFrames_;
}

void addReferenceFunctions(JNINativeInterface_& table) {
  table.PushLocalFrame = pushLocalFrame;
  table.PopLocalFrame = popLocalFrame;
  table.EnsureLocalCapacity = [](JNIEnv*, jint capacity) {
    return capacity < 0 ? JNI_ERR : JNI_OK;  // The handle stack grows by itself.
  };
  table.NewLocalRef = newLocalRef;
  table.DeleteLocalRef = deleteLocalRef;
  table.IsSameObject = isSameObject;
  table.NewGlobalRef = newGlobalRef<Strength::Strong>;
  table.NewWeakGlobalRef = newGlobalRef<Strength::Weak>;
  table.DeleteGlobalRef = deleteGlobalRef;
  table.DeleteWeakGlobalRef = deleteGlobalRef;
  table.GetObjectRefType = getObjectRefType;
}

}  // namespace tazza::jdk
