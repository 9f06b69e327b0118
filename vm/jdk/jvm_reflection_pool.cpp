// The exports behind jdk.internal.reflect.ConstantPool. Each gets that object, which it ignores,
// and the class whose pool it shows.
#include <bit>

#include "reflect/pool_entries.h"
#include "vm/core/heap/strings.h"
#include "vm/jdk/builtin.h"

namespace tazza::jdk {
namespace {

using namespace reflect;
using classfile::Tag;

template <typename Number, Tag kTag>
Number numberAt(Thread& thread, Class* klass, int32_t index) {
  if (!checkPoolEntry(thread, klass, index, {kTag})) return 0;
  if constexpr (sizeof(Number) == 8) {
    return std::bit_cast<Number>(klass->pool.bits64(index));
  } else {
    return std::bit_cast<Number>(klass->pool.bits32(index));
  }
}

Object* utf8At(Thread& thread, Class* klass, int32_t index) {
  if (!checkPoolEntry(thread, klass, index, {Tag::Utf8})) return nullptr;
  return newString(thread, klass->pool.utf8(index));
}

Object* stringAt(Thread& thread, Class* klass, int32_t index) {
  if (!checkPoolEntry(thread, klass, index, {Tag::String})) return nullptr;
  return internString(thread, klass->pool.utf8(klass->pool.first(index)));
}

jbyte tagAt(Thread& thread, Class* klass, int32_t index) {
  if (!checkPoolEntry(thread, klass, index, {})) return 0;
  return static_cast<jbyte>(klass->pool.tag(index));
}

int32_t classIndexAt(Thread& thread, Class* klass, int32_t index) {
  return checkMemberEntry(thread, klass, index) ? klass->pool.first(index) : 0;
}

int32_t nameAndTypeIndexAt(Thread& thread, Class* klass, int32_t index) {
  const bool hasOne =
      checkPoolEntry(thread, klass, index,
                     {Tag::Fieldref, Tag::Methodref, Tag::InterfaceMethodref, Tag::InvokeDynamic});
  return hasOne ? klass->pool.second(index) : 0;
}

template <auto kEntry, Loading kLoading>
Object* resolvedAt(Thread& thread, Class* klass, int32_t index) {
  return kEntry(thread, klass, index, kLoading);
}

int32_t poolSize(Thread& /*thread*/, Class* klass) { return klass->pool.count; }

}  // namespace

// clang-format off
//  JVM_ConstantPoolGet...   result   answer
#define TAZZA_POOL_QUESTIONS(X)                                                    \
  X(IntAt,                   jint,    numberAt<jint, Tag::Integer>)                \
  X(LongAt,                  jlong,   numberAt<jlong, Tag::Long>)                  \
  X(FloatAt,                 jfloat,  numberAt<jfloat, Tag::Float>)                \
  X(DoubleAt,                jdouble, numberAt<jdouble, Tag::Double>)              \
  X(UTF8At,                  jobject, utf8At)                                      \
  X(StringAt,                jobject, stringAt)                                    \
  X(TagAt,                   jbyte,   tagAt)                                       \
  X(ClassAt,                 jobject, resolvedAt<classEntry, Loading::Allowed>)    \
  X(ClassAtIfLoaded,         jobject, resolvedAt<classEntry, Loading::Forbidden>)  \
  X(MethodAt,                jobject, resolvedAt<methodEntry, Loading::Allowed>)   \
  X(MethodAtIfLoaded,        jobject, resolvedAt<methodEntry, Loading::Forbidden>) \
  X(FieldAt,                 jobject, resolvedAt<fieldEntry, Loading::Allowed>)    \
  X(FieldAtIfLoaded,         jobject, resolvedAt<fieldEntry, Loading::Forbidden>)  \
  X(ClassRefIndexAt,         jint,    classIndexAt)                                \
  X(NameAndTypeRefIndexAt,   jint,    nameAndTypeIndexAt)                          \
  X(MemberRefInfoAt,         jobject, memberEntryNames)                            \
  X(NameAndTypeRefInfoAt,    jobject, nameAndTypeEntryNames)
// clang-format on

#define TAZZA_DEFINE(name, Result, ...)                                                       \
  TAZZA_EXPORT Result JVM_ConstantPoolGet##name(JNIEnv* env, jobject /*pool*/, jobject klass, \
                                                jint index) {                                 \
    return callFromNative<__VA_ARGS__>(env, klass, index);                                    \
  }
TAZZA_POOL_QUESTIONS(TAZZA_DEFINE)
#undef TAZZA_DEFINE

TAZZA_EXPORT jint JVM_ConstantPoolGetSize(JNIEnv* env, jobject /*pool*/, jobject klass) {
  return callFromNative<poolSize>(env, klass);
}

TAZZA_EXPORT jobject JVM_GetClassConstantPool(JNIEnv* env, jclass klass) {
  return callFromNative<newConstantPool>(env, klass);
}

}  // namespace tazza::jdk
