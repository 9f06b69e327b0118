// The natives of Object, and those of other classes that work on any object, array or string.
#include "vm/core/exceptions.h"
#include "vm/core/heap/strings.h"
#include "vm/core/known.h"
#include "vm/core/threads/monitor.h"
#include "vm/jdk/builtin.h"
#include "vm/jdk/library.h"

namespace tazza::jdk {
namespace {

Object* getClass(Thread& /*thread*/, Object* object) { return mirrorOf(object->klass()); }

int32_t hashCode(Thread& thread, Object* object) {
  return object != nullptr ? identityHash(thread, object) : 0;
}

Object* clone(Thread& thread, Handle<Object> object) {
  const Class* klass = object->klass();
  // A copy of a Reference would be one that the collector had never been told of.
  if (!klass->isSubtypeOf(known::Cloneable) || klass->isSubtypeOf(known::Reference)) {
    throwNew(thread, "java/lang/CloneNotSupportedException", klass->javaName());
    return nullptr;
  }
  return cloneObject(thread, object);
}

void wait(Thread& thread, Handle<Object> object, int64_t millis) {
  static_cast<void>(monitorWait(thread, object, millis));
}

template <bool kAll>
void notify(Thread& thread, Object* object) {
  static_cast<void>(monitorNotify(thread, object, kAll));
}

void arraycopy(Thread& thread, Object* source, int32_t sourceIndex, Object* target,
               int32_t targetIndex, int32_t length) {
  static_cast<void>(copyArray(thread, source, sourceIndex, target, targetIndex, length));
}

Object* internJavaString(Thread& thread, Handle<Object> string) {
  return internString(thread, string);
}

constexpr BuiltinNative kNatives[] = {
    {"java/lang/Object", "getClass", nullptr, builtin<getClass>},
    {"java/lang/Object", "hashCode", nullptr, builtin<hashCode>},
    {"java/lang/Object", "clone", nullptr, builtin<clone>},
    {"java/lang/Object", "wait", nullptr, builtin<wait>},
    {"java/lang/Object", "notify", nullptr, builtin<notify<false>>},
    {"java/lang/Object", "notifyAll", nullptr, builtin<notify<true>>},
    {"java/lang/System", "identityHashCode", nullptr, builtin<hashCode>},
    {"java/lang/System", "arraycopy", nullptr, builtin<arraycopy>},
    {"java/lang/String", "intern", nullptr, builtin<internJavaString>},
};

}  // namespace

std::span<const BuiltinNative> objectNatives() { return kNatives; }

TAZZA_EXPORT jint JVM_IHashCode(JNIEnv* env, jobject object) {
  return callFromNative<hashCode>(env, object);
}

TAZZA_EXPORT jobject JVM_InternString(JNIEnv* env, jstring string) {
  return callFromNative<internJavaString>(env, string);
}

TAZZA_EXPORT void JVM_ArrayCopy(JNIEnv* env, jclass /*system*/, jobject source, jint sourceIndex,
                                jobject target, jint targetIndex, jint length) {
  callFromNative<arraycopy>(env, source, sourceIndex, target, targetIndex, length);
}

}  // namespace tazza::jdk
