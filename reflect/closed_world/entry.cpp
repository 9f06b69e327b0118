#include "reflect/closed_world/entry.h"

#include <algorithm>

#include "classfile/descriptor.h"
#include "vm/core/classes/class.h"

namespace tazza::closed_world {

std::string normalTypeName(std::string_view name) {
  const std::string_view element = name.substr(std::min(name.find_first_not_of('['), name.size()));
  const bool isDescriptor = element.size() == 1
                                ? element.find_first_of("ZBCSIJFD") == 0
                                : element.starts_with('L') && element.ends_with(';');
  return name.starts_with('[') && isDescriptor ? classfile::sourceTypeName(name)
                                               : std::string(name);
}

// JVMS 4.4.7: NUL has two bytes, and each half of a surrogate pair has three.
std::string standardUtf8(std::string_view modified) {
  const auto surrogateAt = [&](size_t at) -> uint32_t {
    const bool is = at + 3 <= modified.size() && modified[at] == '\xed' && modified[at + 1] & 0x20;
    return is ? 0xd000U | (modified[at + 1] & 0x3f) << 6 | (modified[at + 2] & 0x3f) : 0;
  };
  std::string text;
  for (size_t at = 0; at < modified.size();) {
    const uint32_t high = surrogateAt(at);
    if (high == 0) {
      const bool isNul = modified[at] == '\xc0';
      text += isNul ? '\0' : modified[at];
      at += isNul ? 2 : 1;
    } else if (const uint32_t low = surrogateAt(at + 3); high < 0xdc00 && low >= 0xdc00) {
      const uint32_t code = 0x10000 + ((high & 0x3ff) << 10 | (low & 0x3ff));
      text += static_cast<char>(0xf0 | code >> 18);
      for (const int shift : {12, 6, 0}) text += static_cast<char>(0x80 | (code >> shift & 0x3f));
      at += 6;
    } else {
      text += "\ufffd";
      at += 3;
    }
  }
  return text;
}

std::string literalPattern(const std::string& name) {
  std::string pattern = "\\Q";
  for (size_t at = 0; at < name.size(); ++at) {
    // A "\E" in the name would end the quotation.
    pattern += name.compare(at, 2, "\\E") == 0 ? "\\E\\\\\\Q" : name.substr(at, 1);
  }
  return pattern + "\\E";
}

std::string typeNameOf(const Class* klass) {
  return normalTypeName(standardUtf8(klass->javaName()));
}

Entry entryOf(File file, const Method* method) {
  std::vector<std::string> parameters;
  for (const auto type : classfile::splitMethodDescriptor(method->descriptor->text()).parameters) {
    parameters.push_back(standardUtf8(classfile::sourceTypeName(type)));
  }
  return {file, EntryKind::Method, typeNameOf(method->holder), standardUtf8(method->name->text()),
          std::move(parameters)};
}

Entry entryOf(File file, const Field* field) {
  return {file, EntryKind::Field, typeNameOf(field->holder), standardUtf8(field->name->text())};
}

}  // namespace tazza::closed_world
