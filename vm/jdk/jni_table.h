// The table of JNI functions, which the jni_*.cpp files fill in, and what those files share.
//
// A jmethodID is a Method*, a jfieldID a Field*, and a jobject the address of a slot that the
// collector updates. As the specification allows, nothing here checks for misuse by native code.
#pragma once

#include <type_traits>

#include "vm/jdk/jni_entry.h"

namespace tazza::jdk {

//  the name in JNI's functions and in BasicType, and the C type
#define TAZZA_JNI_PRIMITIVES(X) \
  X(Boolean, jboolean)          \
  X(Byte, jbyte)                \
  X(Char, jchar)                \
  X(Short, jshort)              \
  X(Int, jint)                  \
  X(Long, jlong)                \
  X(Float, jfloat)              \
  X(Double, jdouble)

void addObjectFunctions(JNINativeInterface_& table);
void addReferenceFunctions(JNINativeInterface_& table);
void addMemberFunctions(JNINativeInterface_& table);
void addArrayFunctions(JNINativeInterface_& table);
void addStringFunctions(JNINativeInterface_& table);

// What a JNIEnv points to.
const JNINativeInterface_* jniFunctions();

bool isSupportedJniVersion(jint version);

struct LocalFrame;

// The local references of one call of a JNI function, inside the call's HandleScope. It discards
// the frames that the function pushed and forgot to pop.
class NativeLocals {
 public:
  explicit NativeLocals(Thread& thread);
  NativeLocals(const NativeLocals&) = delete;
  NativeLocals& operator=(const NativeLocals&) = delete;
  ~NativeLocals();

 private:
  LocalFrame* outerFrames_;
};

inline Method* methodOf(jmethodID id) { return reinterpret_cast<Method*>(id); }
inline Field* fieldOf(jfieldID id) { return reinterpret_cast<Field*>(id); }

}  // namespace tazza::jdk
