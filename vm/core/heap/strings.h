// java.lang.String from C++. Text is modified UTF-8 (JVMS 4.4.7), as in class files and JNI.
// A null result means that an exception is pending.
#pragma once

#include <string>
#include <string_view>

#include "vm/core/threads/thread.h"

namespace tazza {

// Also accepts the four-byte sequences of standard UTF-8.
[[nodiscard]] Object* newString(Thread& thread, std::string_view text);
[[nodiscard]] Object* newString(Thread& thread, std::u16string_view text);

[[nodiscard]] Object* internString(Thread& thread, std::string_view text);
[[nodiscard]] Object* internString(Thread& thread, Handle<Object> string);

int32_t stringLength(Object* string);
char16_t stringCharAt(Object* string, int32_t index);
std::string toUtf8(Object* string);
std::string toUtf8(Object* string, int32_t start, int32_t length);

}  // namespace tazza
