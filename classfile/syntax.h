// Which text, names and descriptors a class file may hold (JVMS 4.2, 4.3 and 4.4.7). The rules
// depend on its version: before Java 5 a name had to be an identifier of the Java language.
#pragma once

#include <cstdint>
#include <string_view>

namespace tazza::classfile {

constexpr int kMaxArrayDimensions = 255;

enum class Flaw : uint8_t { None, Malformed, BadClassName, TooManyDimensions };

struct Syntax {
  uint16_t majorVersion;

  bool isModifiedUtf8(std::string_view text) const;
  bool isFieldName(std::string_view name) const;
  bool isMethodName(std::string_view name) const;

  // The name in a Class entry, which may be an array's descriptor.
  Flaw classNameFlaw(std::string_view name) const;
  Flaw fieldDescriptorFlaw(std::string_view descriptor) const;
  // Also counts the local variables that the parameters take.
  Flaw methodDescriptorFlaw(std::string_view descriptor, int& parameterSlots) const;
};

}  // namespace tazza::classfile
