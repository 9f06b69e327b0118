#include "classfile/syntax.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "classfile/class_file.h"
#include "classfile/descriptor.h"

namespace tazza::classfile {
namespace {

// What keeps a character out of a name.
enum Barrier : uint8_t { kPunctuation = 1, kSlash = 2, kAngleBracket = 4, kNotInIdentifier = 8 };

constexpr bool isDigit(int character) { return character >= '0' && character <= '9'; }

// Every character beyond ASCII passes for a letter, which spares the VM Unicode's tables.
constexpr auto kBarriers = [] {
  std::array<uint8_t, 256> barriers{};
  for (int character = 0; character < 0x80; ++character) {
    const int lower = character | 0x20;
    const bool inIdentifier = (lower >= 'a' && lower <= 'z') || isDigit(character) ||
                              character == '_' || character == '$';
    barriers[character] = inIdentifier ? 0 : kNotInIdentifier;
  }
  barriers['.'] = barriers[';'] = barriers['['] = kPunctuation;
  barriers['<'] = barriers['>'] = kAngleBracket | kNotInIdentifier;
  barriers['/'] = kSlash;
  return barriers;
}();

bool isName(std::string_view name, uint8_t forbidden, uint16_t majorVersion) {
  if (name.empty()) return false;
  if (majorVersion < kJava5) {
    if (isDigit(name.front())) return false;
    forbidden |= kNotInIdentifier;
  }
  uint8_t found = 0;
  for (const char character : name) found |= kBarriers[static_cast<uint8_t>(character)];
  return (found & forbidden) == 0;
}

// JVMS 4.2.1.
bool isBinaryName(std::string_view name, uint16_t majorVersion) {
  return isName(name, kPunctuation, majorVersion) && !name.contains("//") &&
         (majorVersion < kJava5 || (name.front() != '/' && name.back() != '/'));
}

// Takes one field type off the front of `text`.
Flaw takeFieldType(std::string_view& text, uint16_t majorVersion) {
  const size_t dimensions = std::min(text.find_first_not_of('['), text.size());
  if (dimensions > kMaxArrayDimensions) return Flaw::TooManyDimensions;
  if (dimensions == text.size()) return Flaw::Malformed;
  const char first = text[dimensions];
  text.remove_prefix(dimensions + 1);
  if (first != 'L') return basicTypeOf(first) < BasicType::Reference ? Flaw::None : Flaw::Malformed;
  const size_t end = text.find(';');
  if (end == std::string_view::npos) return Flaw::Malformed;
  if (!isBinaryName(text.substr(0, end), majorVersion)) {
    return majorVersion < kJava5 ? Flaw::Malformed : Flaw::BadClassName;
  }
  text.remove_prefix(end + 1);
  return Flaw::None;
}

// Whether the next eight bytes are all in 1..127. Taking one from a zero byte sets its top bit.
bool isPlainWord(const char* at) {
  uint64_t word = 0;
  std::memcpy(&word, at, sizeof word);
  return ((word | (word - 0x0101'0101'0101'0101)) & 0x8080'8080'8080'8080) == 0;
}

// The length of the two- or three-byte character that `text` starts with, or 0 if it is not one.
size_t wideCharacterLength(std::string_view text, bool mayBeOverlong) {
  const auto lead = static_cast<uint8_t>(text.front());
  if (lead < 0xc0 || lead >= 0xf0) return 0;
  const size_t length = lead < 0xe0 ? 2 : 3;
  if (text.size() < length) return 0;
  uint32_t character = lead & 0x1f;
  for (const char next : text.substr(1, length - 1)) {
    if ((next & 0xc0) != 0x80) return 0;
    character = character << 6 | (next & 0x3f);
  }
  const bool isShortest = length == 2 ? character == 0 || character >= 0x80 : character >= 0x800;
  return isShortest || mayBeOverlong ? length : 0;
}

}  // namespace

bool Syntax::isModifiedUtf8(std::string_view text) const {
  while (!text.empty()) {
    size_t length = 1;
    if (text.size() >= 8 && isPlainWord(text.data())) {
      length = 8;
    } else if (static_cast<int8_t>(text.front()) <= 0) {
      length = wideCharacterLength(text, /*mayBeOverlong=*/majorVersion < kJava4);
      if (length == 0) return false;
    }
    text.remove_prefix(length);
  }
  return true;
}

bool Syntax::isFieldName(std::string_view name) const {
  return isName(name, kPunctuation | kSlash, majorVersion);
}

bool Syntax::isMethodName(std::string_view name) const {
  return isName(name, kPunctuation | kSlash | kAngleBracket, majorVersion) || name == "<init>" ||
         name == "<clinit>";
}

Flaw Syntax::classNameFlaw(std::string_view name) const {
  if (name.starts_with('[')) return fieldDescriptorFlaw(name);
  return isBinaryName(name, majorVersion) && name.front() != '<' ? Flaw::None : Flaw::Malformed;
}

Flaw Syntax::fieldDescriptorFlaw(std::string_view descriptor) const {
  const Flaw flaw = takeFieldType(descriptor, majorVersion);
  return flaw == Flaw::None && !descriptor.empty() ? Flaw::Malformed : flaw;
}

Flaw Syntax::methodDescriptorFlaw(std::string_view descriptor, int& parameterSlots) const {
  parameterSlots = 0;
  if (!descriptor.starts_with('(')) return Flaw::Malformed;
  descriptor.remove_prefix(1);
  while (!descriptor.starts_with(')')) {
    parameterSlots += descriptor.starts_with('J') || descriptor.starts_with('D') ? 2 : 1;
    if (const Flaw flaw = takeFieldType(descriptor, majorVersion); flaw != Flaw::None) return flaw;
  }
  return descriptor == ")V" ? Flaw::None : fieldDescriptorFlaw(descriptor.substr(1));
}

}  // namespace tazza::classfile
