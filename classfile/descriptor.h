// Field and method descriptors (JVMS 4.3).
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tazza {

// The primitive types carry the codes that `newarray` gives them.
enum class BasicType : uint8_t {
  Boolean = 4,
  Char,
  Float,
  Double,
  Byte,
  Short,
  Int,
  Long,
  Reference,
  Void
};

namespace classfile {

// The type whose descriptor starts with `first`.
BasicType basicTypeOf(char first);
// Whether a value takes two slots of the operand stack or the local variables.
constexpr bool isWide(BasicType type) {
  return type == BasicType::Long || type == BasicType::Double;
}
constexpr int slotsOf(BasicType type) { return type == BasicType::Void ? 0 : isWide(type) ? 2 : 1; }
// "int", "void"; and 'I', 'V'. Not for references.
std::string_view primitiveName(BasicType type);
char primitiveDescriptor(BasicType type);

struct MethodDescriptor {
  std::vector<std::string_view> parameters;
  std::string_view result;
};
// `descriptor` must be well formed.
MethodDescriptor splitMethodDescriptor(std::string_view descriptor);

// A field descriptor as source code spells it: "[Ljava/lang/String;" is "java.lang.String[]".
std::string sourceTypeName(std::string_view descriptor);

}  // namespace classfile
}  // namespace tazza
