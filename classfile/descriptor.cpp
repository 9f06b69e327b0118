#include "classfile/descriptor.h"

#include <algorithm>

namespace tazza::classfile {
namespace {

// Both in the order of BasicType.
constexpr std::string_view kDescriptors = "ZCFDBSIJLV";
constexpr char kNames[][sizeof "boolean"] = {"boolean", "char", "float", "double", "byte",
                                             "short",   "int",  "long",  "",       "void"};

size_t ordinal(BasicType type) {
  return static_cast<size_t>(type) - static_cast<size_t>(BasicType::Boolean);
}

}  // namespace

BasicType basicTypeOf(char first) {
  switch (first) {
    case 'Z': return BasicType::Boolean;
    case 'C': return BasicType::Char;
    case 'F': return BasicType::Float;
    case 'D': return BasicType::Double;
    case 'B': return BasicType::Byte;
    case 'S': return BasicType::Short;
    case 'I': return BasicType::Int;
    case 'J': return BasicType::Long;
    case 'V': return BasicType::Void;
    default: return BasicType::Reference;
  }
}

std::string_view primitiveName(BasicType type) { return kNames[ordinal(type)]; }

char primitiveDescriptor(BasicType type) { return kDescriptors[ordinal(type)]; }

MethodDescriptor splitMethodDescriptor(std::string_view descriptor) {
  MethodDescriptor parts;
  size_t start = 1;
  while (descriptor[start] != ')') {
    size_t last = descriptor.find_first_not_of('[', start);
    if (descriptor[last] == 'L') last = descriptor.find(';', last);
    parts.parameters.push_back(descriptor.substr(start, last + 1 - start));
    start = last + 1;
  }
  parts.result = descriptor.substr(start + 1);
  return parts;
}

std::string sourceTypeName(std::string_view descriptor) {
  const size_t dimensions = descriptor.find_first_not_of('[');
  const std::string_view element = descriptor.substr(dimensions);
  const BasicType type = basicTypeOf(element.front());
  std::string name(type == BasicType::Reference ? element.substr(1, element.size() - 2)
                                                : primitiveName(type));
  std::replace(name.begin(), name.end(), '/', '.');
  for (size_t count = 0; count < dimensions; ++count) name += "[]";
  return name;
}

}  // namespace tazza::classfile
