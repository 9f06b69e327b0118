#include "vm/core/classes/method.h"

#include "vm/core/classes/class.h"

namespace tazza {

bool Method::isStaticallyBound() const { return is(kFinal) || holder->is(kFinal) || !isVirtual(); }

bool Method::isHidden() const { return has(kHidden) || holder->isHidden; }

void Method::setDescriptor(const Symbol* methodDescriptor) {
  descriptor = methodDescriptor;
  argumentCount = static_cast<uint8_t>(signature().parameters.size() + (is(kStatic) ? 0 : 1));
}

std::optional<classfile::CodeAttribute> Method::codeAttribute() const {
  if (const auto body = attributes.find(holder->pool, "Code")) {
    return classfile::CodeAttribute(*body);
  }
  return std::nullopt;
}

int Method::lineNumber(int bci) const {
  if (is(kNative)) {
    return -2;
  }
  const auto body = codeAttribute();
  return body ? body->lineNumber(holder->pool, bci) : -1;
}

std::string Method::logName() const { return holder->javaName().append("::").append(name->text()); }

std::string Method::sourceName() const {
  return spellMethod(holder->javaName().append(".").append(name->text()), descriptor);
}

std::string spellMethod(std::string_view name, const Symbol* descriptor) {
  const auto types = classfile::splitMethodDescriptor(descriptor->text());
  std::string text = classfile::sourceTypeName(types.result).append(" ").append(name).append("(");
  const char* separator = "";
  for (const std::string_view parameter : types.parameters) {
    text += std::exchange(separator, ", ") + classfile::sourceTypeName(parameter);
  }
  return text + ")";
}

bool Field::isTrustedFinal() const {
  return is(kFinal) && (is(kStatic) || holder->isRecord || holder->isHidden);
}

}  // namespace tazza
