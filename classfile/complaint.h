// How the parser and the format checker say what is wrong with a class file. Their words are
// HotSpot's, because people search for them. A function that finds a fault records it here and
// returns false, and so does each of its callers.
#pragma once

#include <string>
#include <string_view>

#include "classfile/class_file.h"

namespace tazza::classfile {

constexpr std::string_view kUnknownClassName = "<Unknown>";

struct Complaint {
  std::string_view className;
  FormatError error;

  // The message is the parts, which are text or numbers, joined.
  template <typename... Parts>
  [[gnu::cold, gnu::noinline]] bool raise(FormatError::Kind kind, Parts... parts) {
    error = {kind, {}};
    (append(parts), ...);
    return false;
  }
  template <typename... Parts>
  bool malformed(Parts... parts) {
    return raise(FormatError::Kind::ClassFormat, parts...);
  }
  // Most messages end by naming the file.
  template <typename... Parts>
  bool inFile(Parts... parts) {
    return malformed(parts..., " in class file ", className);
  }
  bool truncated() { return malformed("Truncated class file"); }

 private:
  void append(std::string_view text) { error.message += text; }
  void append(int64_t number) { error.message += std::to_string(number); }
};

}  // namespace tazza::classfile
