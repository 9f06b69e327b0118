// Class files without stack maps are verified by type inference (JVMS 4.10.2), which the JDK's
// libverify does. This file calls it, and answers its questions about the class. A member is named
// by its place among the declared ones. Text is that of a Symbol, so there is nothing to release.
#include <dlfcn.h>

#include <algorithm>

#include "classfile/attributes.h"
#include "vm/core/classes/errors.h"
#include "vm/core/classes/initialization.h"
#include "vm/core/exceptions.h"
#include "vm/core/fatal.h"
#include "vm/jdk/boot.h"
#include "vm/jdk/jni_entry.h"
#include "vm/jdk/library.h"

namespace tazza::jdk {
namespace {

enum class Verdict : jboolean { Unsafe, Safe, OutOfMemory, BadFormat };
using Verifier = Verdict (*)(JNIEnv*, jclass, char* message, jint capacity, jint majorVersion);

constexpr size_t kMessageCapacity = 1024;
constexpr jint kNoSuchMember = -1;

Verifier openLibverify() {
  void* library = dlopen((bootOptions().javaHome + "/lib/libverify.so").c_str(), RTLD_LAZY);
  void* function = library != nullptr ? dlsym(library, "VerifyClassForMajorVersion") : nullptr;
  if (function == nullptr) {
    exitWithError(std::string("Could not open the JDK's libverify: ") + dlerror());
  }
  return reinterpret_cast<Verifier>(function);
}

// Metadata does not move, so the thread needs to run only while it reads the mirror.
const Class& classIn(JNIEnv* env, jclass mirror) {
  const JniEntry entry(env);
  return *classOf(mirror);
}

const Method& methodIn(JNIEnv* env, jclass mirror, jint index) {
  return classIn(env, mirror).methods[index];
}

// 0 for a method without code.
template <typename Read>
jint readCode(const Method& method, Read read) {
  const auto code = method.codeAttribute();
  return code ? static_cast<jint>(read(*code)) : 0;
}

classfile::IndexList declaredExceptions(const Method& method) {
  static constexpr uint8_t kNone[2] = {};
  const auto body = method.attributes.find(method.holder->pool, "Exceptions");
  return {body ? body->data() : kNone};
}

const char* textOf(const Symbol* symbol) { return symbol->text().data(); }

const char* classNameAt(const Class& klass, uint16_t index) {
  const bool isHiddenSelf = klass.isHidden && klass.resolved[index] == lowAddress(&klass);
  return textOf(isHiddenSelf ? klass.name : klass.symbolAt(klass.pool.first(index)));
}

// A Fieldref, Methodref or InterfaceMethodref.
struct MemberEntry {
  MemberEntry(JNIEnv* env, jclass mirror, jint entry)
      : from(classIn(env, mirror)), index(static_cast<uint16_t>(entry)) {}

  const char* ownerName() const { return classNameAt(from, from.pool.first(index)); }
  const Symbol* name() const { return from.symbolAt(from.pool.nameIndex(index)); }
  const Symbol* descriptor() const { return from.symbolAt(from.pool.descriptorIndex(index)); }

  const Class& from;
  uint16_t index;
};

}  // namespace

bool verifyByInference(Thread& thread, Class* klass) {
  static const Verifier verifier = openLibverify();
  const HandleScope scope(thread);
  auto* mirror = reinterpret_cast<jclass>(thread.handle(klass->mirror.object).slot());
  char message[kMessageCapacity] = {};
  const Verdict verdict = [&] {
    const SafeRegion native(thread);
    return verifier(envOf(thread), mirror, message, sizeof message, klass->majorVersion);
  }();
  if (thread.hasException()) return false;
  switch (verdict) {
    case Verdict::Safe: return true;
    case Verdict::OutOfMemory: throwOutOfMemory(thread, message); return false;
    case Verdict::BadFormat: return fail(thread, kClassFormatError, {message});
    default: return fail(thread, kVerifyError, {message});
  }
}

// Classes.

TAZZA_EXPORT jobject JVM_FindClassFromClass(JNIEnv* env, const char* name, jboolean initialize,
                                            jclass from) {
  JniEntry entry(env);
  Class* klass = classOf(from);
  if (klass->name->text() != name) klass = loadClass(entry.thread, *klass->loader, intern(name));
  if (klass == nullptr || (initialize && !ensureInitialized(entry.thread, klass))) return nullptr;
  return entry.local(mirrorOf(klass));
}

TAZZA_EXPORT const char* JVM_GetClassNameUTF(JNIEnv* env, jclass klass) {
  return textOf(classIn(env, klass).name);
}

TAZZA_EXPORT void JVM_ReleaseUTF(const char* /*text*/) {}

TAZZA_EXPORT jboolean JVM_IsSameClassPackage(JNIEnv* env, jclass first, jclass second) {
  return classIn(env, first).package == classIn(env, second).package;
}

TAZZA_EXPORT jint JVM_GetClassFieldsCount(JNIEnv* env, jclass klass) {
  return static_cast<jint>(classIn(env, klass).fields.size());
}

TAZZA_EXPORT jint JVM_GetClassMethodsCount(JNIEnv* env, jclass klass) {
  return static_cast<jint>(classIn(env, klass).methods.size());
}

// Members.

TAZZA_EXPORT jint JVM_GetFieldIxModifiers(JNIEnv* env, jclass klass, jint index) {
  return classIn(env, klass).fields[index].access;
}

TAZZA_EXPORT jint JVM_GetMethodIxModifiers(JNIEnv* env, jclass klass, jint index) {
  return methodIn(env, klass, index).access;
}

TAZZA_EXPORT jboolean JVM_IsConstructorIx(JNIEnv* env, jclass klass, jint index) {
  return methodIn(env, klass, index).isConstructor();
}

TAZZA_EXPORT jboolean JVM_IsVMGeneratedMethodIx(JNIEnv* /*env*/, jclass /*klass*/, jint /*index*/) {
  return JNI_FALSE;
}

TAZZA_EXPORT const char* JVM_GetMethodIxNameUTF(JNIEnv* env, jclass klass, jint index) {
  return textOf(methodIn(env, klass, index).name);
}

TAZZA_EXPORT const char* JVM_GetMethodIxSignatureUTF(JNIEnv* env, jclass klass, jint index) {
  return textOf(methodIn(env, klass, index).descriptor);
}

TAZZA_EXPORT jint JVM_GetMethodIxArgsSize(JNIEnv* env, jclass klass, jint index) {
  const Method& method = methodIn(env, klass, index);
  const std::span<const BasicType> parameters = method.signature().parameters;
  return method.argumentCount +
         static_cast<jint>(std::count_if(parameters.begin(), parameters.end(), classfile::isWide));
}

TAZZA_EXPORT jint JVM_GetMethodIxExceptionsCount(JNIEnv* env, jclass klass, jint index) {
  return declaredExceptions(methodIn(env, klass, index)).size();
}

TAZZA_EXPORT void JVM_GetMethodIxExceptionIndexes(JNIEnv* env, jclass klass, jint index,
                                                  uint16_t* entries) {
  const classfile::IndexList exceptions = declaredExceptions(methodIn(env, klass, index));
  for (size_t at = 0; at < exceptions.size(); ++at) entries[at] = exceptions[at];
}

// Code.

TAZZA_EXPORT jint JVM_GetMethodIxLocalsCount(JNIEnv* env, jclass klass, jint index) {
  return readCode(methodIn(env, klass, index), [](const auto& code) { return code.maxLocals; });
}

TAZZA_EXPORT jint JVM_GetMethodIxMaxStack(JNIEnv* env, jclass klass, jint index) {
  return readCode(methodIn(env, klass, index), [](const auto& code) { return code.maxStack; });
}

TAZZA_EXPORT jint JVM_GetMethodIxByteCodeLength(JNIEnv* env, jclass klass, jint index) {
  return readCode(methodIn(env, klass, index),
                  [](const auto& code) { return code.bytecode.size(); });
}

TAZZA_EXPORT void JVM_GetMethodIxByteCode(JNIEnv* env, jclass klass, jint index, uint8_t* bytes) {
  if (const auto code = methodIn(env, klass, index).codeAttribute()) {
    std::copy(code->bytecode.begin(), code->bytecode.end(), bytes);
  }
}

TAZZA_EXPORT jint JVM_GetMethodIxExceptionTableLength(JNIEnv* env, jclass klass, jint index) {
  return readCode(methodIn(env, klass, index), [](const auto& code) { return code.handlerCount; });
}

TAZZA_EXPORT void JVM_GetMethodIxExceptionTableEntry(JNIEnv* env, jclass klass, jint index,
                                                     jint number, jint* entry) {
  const auto [start, end, handler, catchType] =
      methodIn(env, klass, index).codeAttribute()->handler(number);
  const jint values[] = {start, end, handler, catchType};
  std::copy(std::begin(values), std::end(values), entry);
}

// The constant pool. libverify checks an entry's tag before it asks for its parts.

TAZZA_EXPORT jint JVM_GetClassCPEntriesCount(JNIEnv* env, jclass klass) {
  return classIn(env, klass).pool.count;
}

TAZZA_EXPORT void JVM_GetClassCPTypes(JNIEnv* env, jclass klass, classfile::Tag* tags) {
  const classfile::ConstantPool& pool = classIn(env, klass).pool;
  for (uint32_t index = 0; index < pool.count; ++index) tags[index] = pool.tag(index);
}

TAZZA_EXPORT const char* JVM_GetCPClassNameUTF(JNIEnv* env, jclass klass, jint index) {
  return classNameAt(classIn(env, klass), static_cast<uint16_t>(index));
}

TAZZA_EXPORT const char* JVM_GetCPFieldClassNameUTF(JNIEnv* env, jclass klass, jint index) {
  return MemberEntry(env, klass, index).ownerName();
}

TAZZA_EXPORT const char* JVM_GetCPMethodClassNameUTF(JNIEnv* env, jclass klass, jint index) {
  return MemberEntry(env, klass, index).ownerName();
}

TAZZA_EXPORT const char* JVM_GetCPMethodNameUTF(JNIEnv* env, jclass klass, jint index) {
  return textOf(MemberEntry(env, klass, index).name());
}

TAZZA_EXPORT const char* JVM_GetCPFieldSignatureUTF(JNIEnv* env, jclass klass, jint index) {
  return textOf(MemberEntry(env, klass, index).descriptor());
}

TAZZA_EXPORT const char* JVM_GetCPMethodSignatureUTF(JNIEnv* env, jclass klass, jint index) {
  return textOf(MemberEntry(env, klass, index).descriptor());
}

TAZZA_EXPORT jint JVM_GetCPFieldModifiers(JNIEnv* env, jclass klass, jint index, jclass holder) {
  const MemberEntry entry(env, klass, index);
  const Field* field = classIn(env, holder).findField(entry.name(), entry.descriptor());
  return field != nullptr ? field->access : kNoSuchMember;
}

TAZZA_EXPORT jint JVM_GetCPMethodModifiers(JNIEnv* env, jclass klass, jint index, jclass holder) {
  const MemberEntry entry(env, klass, index);
  const Method* method = classIn(env, holder).findMethod(entry.name(), entry.descriptor());
  return method != nullptr ? method->access : kNoSuchMember;
}

}  // namespace tazza::jdk
