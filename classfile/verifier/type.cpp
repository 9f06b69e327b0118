#include "classfile/verifier/type.h"

namespace tazza::classfile::verifier {

std::string Type::text() const {
  switch (kind_) {
    case Kind::Top: return "top";
    case Kind::Int: return "integer";
    case Kind::Float: return "float";
    case Kind::Double: return "double";
    case Kind::Long: return "long";
    case Kind::Null: return "null";
    case Kind::UninitializedThis: return "uninitializedThis";
    case Kind::Uninitialized: return "uninitialized " + std::to_string(creationSite_);
    case Kind::SecondHalf: return "second half of a long or double";
    case Kind::Object: break;
  }
  std::string quoted = "'";
  quoted.append(dimensions_, '[');
  if (!isArray()) return quoted.append(name()).append("'");
  if (primitiveElement_ != 0) return quoted + primitiveElement_ + "'";
  return quoted.append("L").append(name()).append(";'");
}

}  // namespace tazza::classfile::verifier
