// The exports behind java.lang.Class and java.lang.reflect. The work is done in reflect/.
#include "reflect/arrays.h"
#include "reflect/class_facts.h"
#include "reflect/invocation.h"
#include "reflect/members.h"
#include "reflect/results.h"
#include "vm/core/classes/resolution.h"
#include "vm/jdk/builtin.h"

namespace tazza::jdk {
namespace {

using namespace reflect;

Object* nestHostMirror(Thread& thread, Class* klass) { return mirrorOf(nestHostOf(thread, klass)); }

Object* classSignature(Thread& thread, Class* klass) {
  return attributesOf(klass).signature(thread);
}

Object* classAnnotations(Thread& thread, Class* klass) {
  return attributesOf(klass).annotations(thread);
}

Object* classTypeAnnotations(Thread& thread, Class* klass) {
  return attributesOf(klass).typeAnnotations(thread);
}

Object* fieldTypeAnnotations(Thread& thread, Object* field) {
  return attributesOf(fieldOfReflected(field)).typeAnnotations(thread);
}

Object* methodTypeAnnotations(Thread& thread, Object* executable) {
  return attributesOf(methodOfReflected(executable)).typeAnnotations(thread);
}

}  // namespace

// The questions that take one class or one object.
// clang-format off
//  export                    result    answer
#define TAZZA_QUESTIONS(X)                                      \
  X(IsInterface,              jboolean, isInterface)            \
  X(IsArrayClass,             jboolean, isArray)                \
  X(IsPrimitiveClass,         jboolean, isPrimitive)            \
  X(IsHiddenClass,            jboolean, isHidden)               \
  X(IsRecord,                 jboolean, isRecord)               \
  X(GetClassModifiers,        jint,     modifiersOf)            \
  X(GetClassAccessFlags,      jint,     accessFlagsOf)          \
  X(InitClassName,            jobject,  initializeClassName)    \
  X(GetSimpleBinaryName,      jobject,  simpleBinaryName)       \
  X(GetClassSignature,        jobject,  classSignature)         \
  X(GetDeclaringClass,        jobject,  declaringClass)         \
  X(GetNestHost,              jobject,  nestHostMirror)         \
  X(GetProtectionDomain,      jobject,  protectionDomainOf)     \
  X(GetClassInterfaces,       jobject,  interfacesOf)           \
  X(GetClassSigners,          jobject,  signersOf)              \
  X(GetDeclaredClasses,       jobject,  declaredClasses)        \
  X(GetNestMembers,           jobject,  nestMembers)            \
  X(GetPermittedSubclasses,   jobject,  permittedSubclasses)    \
  X(GetRecordComponents,      jobject,  recordComponents)       \
  X(GetEnclosingMethodInfo,   jobject,  enclosingMethodInfo)    \
  X(GetMethodParameters,      jobject,  parametersOf)           \
  X(GetClassAnnotations,      jobject,  classAnnotations)       \
  X(GetClassTypeAnnotations,  jobject,  classTypeAnnotations)   \
  X(GetFieldTypeAnnotations,  jobject,  fieldTypeAnnotations)   \
  X(GetMethodTypeAnnotations, jobject,  methodTypeAnnotations)  \
  X(GetArrayLength,           jint,     arrayLength)
// clang-format on

#define TAZZA_DEFINE(name, Result, answer)                       \
  TAZZA_EXPORT Result JVM_##name(JNIEnv* env, jobject subject) { \
    return callFromNative<answer>(env, subject);                 \
  }
TAZZA_QUESTIONS(TAZZA_DEFINE)
#undef TAZZA_DEFINE

TAZZA_EXPORT jboolean JVM_AreNestMates(JNIEnv* env, jclass first, jclass second) {
  return callFromNative<areNestmates>(env, first, second);
}

TAZZA_EXPORT void JVM_SetClassSigners(JNIEnv* env, jclass klass, jobjectArray signers) {
  callFromNative<setSigners>(env, klass, signers);
}

TAZZA_EXPORT jobject JVM_GetClassDeclaredFields(JNIEnv* env, jclass klass, jboolean publicOnly) {
  return callFromNative<declaredFields>(env, klass, publicOnly);
}

TAZZA_EXPORT jobject JVM_GetClassDeclaredMethods(JNIEnv* env, jclass klass, jboolean publicOnly) {
  return callFromNative<declaredMethods>(env, klass, publicOnly);
}

TAZZA_EXPORT jobject JVM_GetClassDeclaredConstructors(JNIEnv* env, jclass klass,
                                                      jboolean publicOnly) {
  return callFromNative<declaredConstructors>(env, klass, publicOnly);
}

TAZZA_EXPORT jobject JVM_InvokeMethod(JNIEnv* env, jobject method, jobject receiver,
                                      jobjectArray arguments) {
  return callFromNative<invokeMethod>(env, method, receiver, arguments);
}

TAZZA_EXPORT jobject JVM_NewInstanceFromConstructor(JNIEnv* env, jobject constructor,
                                                    jobjectArray arguments) {
  return callFromNative<invokeConstructor>(env, constructor, arguments);
}

TAZZA_EXPORT jobject JVM_NewArray(JNIEnv* env, jclass component, jint length) {
  return callFromNative<newReflectedArray>(env, component, length);
}

TAZZA_EXPORT jobject JVM_NewMultiArray(JNIEnv* env, jclass component, jintArray lengths) {
  return callFromNative<newReflectedMultiArray>(env, component, lengths);
}

TAZZA_EXPORT jobject JVM_GetArrayElement(JNIEnv* env, jobject array, jint index) {
  return callFromNative<getElement>(env, array, index);
}

TAZZA_EXPORT void JVM_SetArrayElement(JNIEnv* env, jobject array, jint index, jobject value) {
  callFromNative<setElement>(env, array, index, value);
}

// libjava numbers the primitive types as BasicType does.
TAZZA_EXPORT jvalue JVM_GetPrimitiveArrayElement(JNIEnv* env, jobject array, jint index,
                                                 jint wanted) {
  const Value value =
      callFromNative<getPrimitiveElement>(env, array, index, static_cast<BasicType>(wanted));
  return {.j = value.asLong()};
}

TAZZA_EXPORT void JVM_SetPrimitiveArrayElement(JNIEnv* env, jobject array, jint index, jvalue value,
                                               unsigned char given) {
  const BasicType type{given};
  callFromNative<setPrimitiveElement>(env, array, index, loadValue(&value, type), type);
}

}  // namespace tazza::jdk
