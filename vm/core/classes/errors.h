// What the errors of loading and linking have in common. Their messages follow HotSpot's.
#pragma once

#include <cstddef>
#include <string>

#include "vm/core/classes/loader.h"

namespace tazza {

constexpr std::string_view kAbstractMethodError = "java/lang/AbstractMethodError";
constexpr std::string_view kClassFormatError = "java/lang/ClassFormatError";
constexpr std::string_view kIllegalAccessError = "java/lang/IllegalAccessError";
constexpr std::string_view kIncompatibleClassChangeError = "java/lang/IncompatibleClassChangeError";
constexpr std::string_view kLinkageError = "java/lang/LinkageError";
constexpr std::string_view kNoClassDefFoundError = "java/lang/NoClassDefFoundError";
constexpr std::string_view kVerifyError = "java/lang/VerifyError";

// The result of a function that has thrown: false or null, whichever it returns.
struct Thrown {
  operator bool() const { return false; }
  template <typename T>
  operator T*() const {
    return nullptr;
  }
};

// Throws, with the concatenated parts as the message.
Thrown fail(Thread& thread, std::string_view className,
            std::initializer_list<std::string_view> message);

// Whether the pending exception, if any, is an instance of this boot class.
bool isPending(Thread& thread, std::string_view className);

// For C++ that recurses as deep as its input says. Throws StackOverflowError if there is no room.
[[nodiscard]] bool checkStack(Thread& thread);

// "interface", "abstract class" or "class".
std::string_view describeKind(const Class* klass);
// "'app'", or "'name' @1b6d3586".
std::string describeLoader(const Loader& loader);
// "A is in unnamed module of loader 'name' @1b6d3586, parent loader 'app'".
std::string describeOrigin(const Class* klass);

}  // namespace tazza
