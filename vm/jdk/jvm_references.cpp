// The natives of java.lang.ref. The collector does the work; these only ask it for its results.
#include "vm/core/heap/heap.h"
#include "vm/core/known.h"
#include "vm/jdk/builtin.h"

namespace tazza::jdk {
namespace {

bool refersTo(Thread& /*thread*/, Object* reference, Object* object) {
  return reference->load(offsets::Reference_referent) == object;
}

void clear(Thread& /*thread*/, Object* reference) {
  reference->store(offsets::Reference_referent, nullptr);
}

constexpr BuiltinNative kNatives[] = {
    {"java/lang/ref/Reference", "refersTo0", nullptr, builtin<refersTo>},
    {"java/lang/ref/PhantomReference", "refersTo0", nullptr, builtin<refersTo>},
    {"java/lang/ref/Reference", "clear0", nullptr, builtin<clear>},
};

}  // namespace

std::span<const BuiltinNative> referenceNatives() { return kNatives; }

TAZZA_EXPORT jboolean JVM_ReferenceRefersTo(JNIEnv* env, jobject reference, jobject object) {
  return callFromNative<refersTo>(env, reference, object);
}

TAZZA_EXPORT jboolean JVM_PhantomReferenceRefersTo(JNIEnv* env, jobject reference, jobject object) {
  return callFromNative<refersTo>(env, reference, object);
}

TAZZA_EXPORT void JVM_ReferenceClear(JNIEnv* env, jobject reference) {
  callFromNative<clear>(env, reference);
}

TAZZA_EXPORT jboolean JVM_HasReferencePendingList(JNIEnv* env) {
  const JniEntry entry(env);
  return hasPendingReferences();
}

TAZZA_EXPORT void JVM_WaitForReferencePendingList(JNIEnv* env) {
  callFromNative<waitForPendingReferences>(env);
}

TAZZA_EXPORT jobject JVM_GetAndClearReferencePendingList(JNIEnv* env) {
  JniEntry entry(env);
  return entry.local(takePendingReferences());
}

}  // namespace tazza::jdk
