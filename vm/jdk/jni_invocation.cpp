// The JavaVM that native code sees, through which its own threads attach, and the JNIEnv's table.
#include "vm/core/threads/stack_walker.h"
#include "vm/core/threads/thread_list.h"
#include "vm/jdk/boot.h"
#include "vm/jdk/java_threads.h"
#include "vm/jdk/jni_table.h"
#include "vm/jdk/shutdown.h"

namespace tazza::jdk {
namespace {

std::atomic<bool> destroyed = false;

jint getEnv(JavaVM* /*vm*/, void** env, jint version) {
  *env = nullptr;
  Thread* thread = Thread::current();
  if (thread == nullptr) {
    return JNI_EDETACHED;
  }
  if (!isSupportedJniVersion(version)) {  // JVMTI is asked for as a version too.
    return JNI_EVERSION;
  }
  *env = envOf(*thread);
  return JNI_OK;
}

template <bool kDaemon>
jint attach(JavaVM* vm, void** env, void* rawArguments) {
  if (destroyed) {
    return JNI_ERR;
  }
  if (Thread::current() == nullptr) {
    const auto* arguments = static_cast<const JavaVMAttachArgs*>(rawArguments);
    const bool given = arguments != nullptr && isSupportedJniVersion(arguments->version);
    Thread& thread = attachCurrentThread(0);
    if (!createJavaThread(thread, given ? handleOf(arguments->group) : Handle<Object>(),
                          given ? arguments->name : nullptr, kDaemon)) {
      detachCurrentThread();
      return JNI_ERR;
    }
    becomeSafe(thread);
  }
  return getEnv(vm, env, JNI_VERSION_10);
}

jint detach(JavaVM* /*vm*/) {
  Thread* thread = Thread::current();
  if (thread == nullptr || destroyed) {
    return JNI_OK;
  }
  becomeRunning(*thread);
  if (StackWalker(*thread).next()) {
    becomeSafe(*thread);
    return JNI_ERR;
  }
  endJavaThread(*thread);
  detachCurrentThread();
  return JNI_OK;
}

// The host goes on, and may free what daemon threads use. So the world stays stopped for good.
jint destroy(JavaVM* vm) {
  if (destroyed || detach(vm) != JNI_OK) {
    return JNI_ERR;
  }
  Thread& thread = attachCurrentThread(0);
  shutDownLibrary(thread);
  finishVm(thread);
  destroyed = true;
  [[maybe_unused]] static const auto* const forever = new StoppedWorld(thread);
  detachCurrentThread();
  return JNI_OK;
}

constexpr JNIInvokeInterface_ kInvocationFunctions = {
    nullptr, nullptr, nullptr, destroy, attach<false>, detach, getEnv, attach<true>};

JavaVM javaVm = {&kInvocationFunctions};

JNINativeInterface_ makeTable() {
  JNINativeInterface_ table = {};
  table.GetVersion = [](JNIEnv*) { return JNI_VERSION_10; };
  table.GetJavaVM = [](JNIEnv*, JavaVM** vm) {
    *vm = &javaVm;
    return JNI_OK;
  };
  addObjectFunctions(table);
  addReferenceFunctions(table);
  addMemberFunctions(table);
  addArrayFunctions(table);
  addStringFunctions(table);
  return table;
}

}  // namespace

const JNINativeInterface_* jniFunctions() {
  static const JNINativeInterface_ table = makeTable();
  return &table;
}

bool isSupportedJniVersion(jint version) {
  switch (version) {
    case JNI_VERSION_1_1:
    case JNI_VERSION_1_2:
    case JNI_VERSION_1_4:
    case JNI_VERSION_1_6:
    case JNI_VERSION_1_8:
    case JNI_VERSION_9:
    case JNI_VERSION_10: return true;
    default: return false;
  }
}

TAZZA_EXPORT jboolean JVM_IsSupportedJNIVersion(jint version) {
  return isSupportedJniVersion(version);
}

}  // namespace tazza::jdk

TAZZA_EXPORT jint JNI_GetCreatedJavaVMs(JavaVM** vms, jsize capacity, jsize* count) {
  const bool exists = tazza::jdk::hasBooted() && !tazza::jdk::destroyed;
  if (exists && capacity > 0) {
    vms[0] = &tazza::jdk::javaVm;
  }
  if (count != nullptr) {
    *count = exists ? 1 : 0;
  }
  return JNI_OK;
}
