// JNI's strings. Most are stored as Latin-1, which JNI has no way to hand out, so native code
// always gets a copy.
#include <cstring>

#include "vm/core/exceptions.h"
#include "vm/core/heap/strings.h"
#include "vm/jdk/jni_table.h"

namespace tazza::jdk {
namespace {

jstring newUtf16String(JNIEnv* env, const jchar* units, jsize length) {
  JniEntry entry(env);
  const std::u16string_view text(reinterpret_cast<const char16_t*>(units), length);
  return entry.local<jstring>(newString(entry.thread, text));
}

jstring newUtf8String(JNIEnv* env, const char* text) {
  JniEntry entry(env);
  return text != nullptr ? entry.local<jstring>(newString(entry.thread, text)) : nullptr;
}

jsize getLength(JNIEnv* env, jstring string) {
  const JniEntry entry(env);
  return stringLength(objectOf(string));
}

jsize getUtf8Length(JNIEnv* env, jstring string) {
  const JniEntry entry(env);
  return static_cast<jsize>(toUtf8(objectOf(string)).size());
}

void copyOut(Object* string, jsize start, jsize length, jchar* buffer) {
  for (jsize index = 0; index < length; index++) {
    buffer[index] = stringCharAt(string, start + index);
  }
}

// The JDK's own code relies on the final NUL, which the specification does not promise.
void copyOut(Object* string, jsize start, jsize length, char* buffer) {
  const std::string text = toUtf8(string, start, length);
  if (buffer != nullptr) {
    std::memcpy(buffer, text.c_str(), text.size() + 1);
  }
}

template <typename Unit>
void getRegion(JNIEnv* env, jstring reference, jsize start, jsize length, Unit* buffer) {
  const JniEntry entry(env);
  Object* string = objectOf(reference);
  if (start < 0 || length < 0 || start > stringLength(string) - length) {
    throwNew(entry.thread, "java/lang/StringIndexOutOfBoundsException");
    return;
  }
  copyOut(string, start, length, buffer);
}

template <typename Unit>
const Unit* getCopy(JNIEnv* env, jstring reference, jboolean* isCopy) {
  constexpr size_t kMostUnitsPerChar = sizeof(Unit) == 1 ? 3 : 1;
  const JniEntry entry(env);
  Object* string = objectOf(reference);
  const jsize length = stringLength(string);
  auto* copy = static_cast<Unit*>(std::calloc(length * kMostUnitsPerChar + 1, sizeof(Unit)));
  if (copy == nullptr) {
    throwOutOfMemory(entry.thread, "C heap space");
    return nullptr;
  }
  copyOut(string, 0, length, copy);
  if (isCopy != nullptr) {
    *isCopy = JNI_TRUE;
  }
  return copy;
}

template <typename Unit>
void releaseCopy(JNIEnv* /*env*/, jstring /*string*/, const Unit* copy) {
  std::free(const_cast<Unit*>(copy));
}

}  // namespace

void addStringFunctions(JNINativeInterface_& table) {
  table.NewString = newUtf16String;
  table.NewStringUTF = newUtf8String;
  table.GetStringLength = getLength;
  table.GetStringUTFLength = getUtf8Length;
  table.GetStringRegion = getRegion<jchar>;
  table.GetStringUTFRegion = getRegion<char>;
  table.GetStringChars = getCopy<jchar>;
  table.GetStringCritical = getCopy<jchar>;
  table.GetStringUTFChars = getCopy<char>;
  table.ReleaseStringChars = releaseCopy<jchar>;
  table.ReleaseStringCritical = releaseCopy<jchar>;
  table.ReleaseStringUTFChars = releaseCopy<char>;
}

}  // namespace tazza::jdk
