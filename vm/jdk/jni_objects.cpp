// JNI's classes, objects, monitors and exceptions.
#include <algorithm>
#include <cstdio>

#include "vm/core/classes/initialization.h"
#include "vm/core/classes/loader.h"
#include "vm/core/classes/selection.h"
#include "vm/core/exceptions.h"
#include "vm/core/fatal.h"
#include "vm/core/heap/collector.h"
#include "vm/core/heap/strings.h"
#include "vm/core/known.h"
#include "vm/core/threads/monitor.h"
#include "vm/core/threads/stack_walker.h"
#include "vm/jdk/jni_checks.h"
#include "vm/jdk/jni_table.h"
#include "vm/jdk/library.h"

namespace tazza::jdk {
namespace {

jclass defineJniClass(JNIEnv* env, const char* name, jobject loader, const jbyte* bytes,
                      jsize length) {
  JniEntry entry(env);
  if (!checkMetadataLimit(entry.thread)) {
    return nullptr;
  }
  ClassDefinition definition;
  definition.bytes = {reinterpret_cast<const uint8_t*>(bytes), static_cast<size_t>(length)};
  definition.name = name != nullptr ? name : "";
  return entry.local<jclass>(
      mirrorOf(defineClass(entry.thread, loaderOf(objectOf(loader)), definition)));
}

// The loader that FindClass searches: that of the running native method's class; in JNI_OnLoad,
// that of the class which loads the library; on a thread with no Java frames, the system's.
Loader& contextLoader(Thread& thread) {
  StackWalker walker(thread);
  if (!walker.next()) {
    const Value loader = callLibrary(thread, "java/lang/ClassLoader", "getSystemClassLoader",
                                     "()Ljava/lang/ClassLoader;");
    return loaderOf(thread.hasException() ? nullptr : loader.asObject());
  }
  const Class* caller = walker.method->holder;
  if (caller->name->text() == "jdk/internal/loader/NativeLibraries") {
    const Value from =
        callJava(thread, libraryMethod(caller, "getFromClass", "()Ljava/lang/Class;"));
    if (!thread.hasException() && from.asObject() != nullptr) {
      caller = classOfMirror(from.asObject());
    }
  }
  return *caller->loader;
}

jclass findClass(JNIEnv* env, const char* name) {
  JniEntry entry(env);
  Thread& thread = entry.thread;
  // The JDK's own code looks for an exception's class while another is still pending.
  const auto pending = thread.handle(thread.takeException());
  Loader& loader = contextLoader(thread);
  Class* klass =
      thread.hasException() ? nullptr : loadClass(thread, loader, intern(name ? name : ""));
  if (klass == nullptr || !admitJniLookup(thread, klass, __builtin_return_address(0)) ||
      !ensureInitialized(thread, klass)) {
    return nullptr;
  }
  thread.exception = pending.get();
  return entry.local<jclass>(mirrorOf(klass));
}

jclass getSuperclass(JNIEnv* env, jclass mirror) {
  JniEntry entry(env);
  const Class* klass = classOf(mirror);
  return klass->isInterface() ? nullptr : entry.local<jclass>(mirrorOf(klass->super));
}

jboolean isAssignableFrom(JNIEnv* env, jclass from, jclass to) {
  const JniEntry entry(env);
  return classOf(from)->isSubtypeOf(classOf(to));
}

jobject getModule(JNIEnv* env, jclass mirror) {
  JniEntry entry(env);
  if (objectOf(mirror) == nullptr) {
    throwNew(entry.thread, "java/lang/NullPointerException", "class is null");
    return nullptr;
  }
  return entry.local(objectOf(mirror)->load(offsets::Class_module));
}

jobject allocObject(JNIEnv* env, jclass mirror) {
  JniEntry entry(env);
  if (!admitJniAllocation(entry.thread, classOf(mirror), __builtin_return_address(0))) {
    return nullptr;
  }
  return entry.local(instantiate(entry.thread, classOf(mirror)));
}

jclass getObjectClass(JNIEnv* env, jobject object) {
  JniEntry entry(env);
  return entry.local<jclass>(mirrorOf(objectOf(object)->klass()));
}

jboolean isInstanceOf(JNIEnv* env, jobject reference, jclass mirror) {
  const JniEntry entry(env);
  const Object* object = objectOf(reference);
  return object == nullptr || object->klass()->isSubtypeOf(classOf(mirror));
}

template <bool kEnter>
jint useMonitor(JNIEnv* env, jobject reference) {
  const JniEntry entry(env);
  Object* object = objectOf(reference);
  if (object == nullptr) {
    throwNullPointer(entry.thread);
    return JNI_ERR;
  }
  std::vector<Object**>& entered = entry.thread.jniMonitors;
  if (kEnter) {
    entered.push_back(newGlobalSlot(object, Strength::Strong));
    monitorEnter(entry.thread, object);
    return JNI_OK;
  }
  const auto newest = std::find_if(entered.rbegin(), entered.rend(),
                                   [object](Object** slot) { return *slot == object; });
  if (newest != entered.rend()) {
    deleteGlobalSlot(*newest);
    entered.erase(std::prev(newest.base()));
  }
  return monitorExit(entry.thread, object) ? JNI_OK : JNI_ERR;
}

jint throwObject(JNIEnv* env, jthrowable throwable) {
  const JniEntry entry(env);
  entry.thread.exception = objectOf(throwable);
  return JNI_OK;
}

// If the exception cannot be made, the one that says why is pending instead.
jint throwNewObject(JNIEnv* env, jclass klass, const char* message) {
  env->ExceptionClear();
  env->PushLocalFrame(2);
  jmethodID constructor =
      env->GetMethodID(klass, "<init>", message != nullptr ? "(Ljava/lang/String;)V" : "()V");
  jstring text = constructor != nullptr ? env->NewStringUTF(message) : nullptr;
  jobject throwable = env->ExceptionCheck() ? nullptr : env->NewObject(klass, constructor, text);
  const jint status =
      throwable != nullptr ? env->Throw(static_cast<jthrowable>(throwable)) : JNI_ERR;
  env->PopLocalFrame(nullptr);
  return status;
}

jthrowable exceptionOccurred(JNIEnv* env) {
  JniEntry entry(env);
  return entry.local<jthrowable>(entry.thread.exception);
}

// A collection may move the exception meanwhile, but never makes it null.
jboolean exceptionCheck(JNIEnv* env) {
  return std::atomic_ref(threadOf(env).exception).load(std::memory_order_relaxed) != nullptr;
}

void exceptionClear(JNIEnv* env) {
  const JniEntry entry(env);
  entry.thread.takeException();
}

void exceptionDescribe(JNIEnv* env) {
  const JniEntry entry(env);
  Thread& thread = entry.thread;
  const auto throwable = thread.handle(thread.takeException());
  if (!throwable) {
    return;
  }
  Object* name = thread.javaThread->load(offsets::Thread_name);
  std::fprintf(stderr, "Exception in thread \"%s\" ", toUtf8(name).c_str());
  Method* print = libraryMethod(known::Throwable, "printStackTrace", "()V");
  if (Method* selected = selectMethod(thread, throwable->klass(), print)) {
    callJava(thread, selected, throwable);
  }
  thread.takeException();
}

}  // namespace

void addObjectFunctions(JNINativeInterface_& table) {
  table.DefineClass = defineJniClass;
  table.FindClass = findClass;
  table.GetSuperclass = getSuperclass;
  table.IsAssignableFrom = isAssignableFrom;
  table.GetModule = getModule;
  table.AllocObject = allocObject;
  table.GetObjectClass = getObjectClass;
  table.IsInstanceOf = isInstanceOf;
  table.MonitorEnter = useMonitor<true>;
  table.MonitorExit = useMonitor<false>;
  table.Throw = throwObject;
  table.ThrowNew = throwNewObject;
  table.ExceptionOccurred = exceptionOccurred;
  table.ExceptionCheck = exceptionCheck;
  table.ExceptionClear = exceptionClear;
  table.ExceptionDescribe = exceptionDescribe;
  table.FatalError = [](JNIEnv*, const char* message) {
    fatal(std::string("FATAL ERROR in native method: ") + message);
  };
}

}  // namespace tazza::jdk
