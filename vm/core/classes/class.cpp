#include "vm/core/classes/class.h"

#include <algorithm>

#include "vm/core/heap/object.h"
#include "vm/core/known.h"

namespace tazza {

Method* Class::findMethod(const Symbol* methodName, const Symbol* descriptor) const {
  return methodTable.find(methods, methodName, descriptor);
}

Method* Class::findMethod(std::string_view methodName, std::string_view descriptor) const {
  return findMethod(intern(methodName), intern(descriptor));
}

Field* Class::findField(const Symbol* fieldName, const Symbol* descriptor) const {
  return fieldTable.find(fields, fieldName, descriptor);
}

Field* Class::findField(std::string_view fieldName) const {
  const auto found = std::find_if(fields.begin(), fields.end(), [&](const Field& field) {
    return field.name->text() == fieldName;
  });
  return found != fields.end() ? &*found : nullptr;
}

const Symbol* Class::symbolAt(uint16_t index) const {
  if (const uint32_t address = resolved[index].load(std::memory_order_acquire)) {
    return fromLowAddress<const Symbol>(address);
  }
  const Symbol* symbol = intern(pool.utf8(index));
  resolved[index].store(lowAddress(symbol), std::memory_order_release);
  return symbol;
}

const Class* Class::elementClass() const {
  const Class* element = this;
  while (element->isArray()) {
    element = element->component;
  }
  return element;
}

std::string Class::descriptor() const {
  if (isPrimitive()) {
    return {classfile::primitiveDescriptor(type)};
  }
  const std::string text(name->text());
  return isArray() ? text : "L" + text + ";";
}

std::string Class::javaName() const {
  std::string dotted = withDots(name->text());
  if (elementClass()->isHidden) {
    dotted[dotted.rfind('+')] = '/';
  }
  return dotted;
}

std::string_view Class::packageName() const { return packageOfName(elementClass()->name->text()); }

std::string withDots(std::string_view name) {
  std::string dotted(name);
  std::replace(dotted.begin(), dotted.end(), '/', '.');
  return dotted;
}

std::string_view packageOfName(std::string_view name) {
  const size_t slash = name.rfind('/');
  return name.substr(0, slash != std::string_view::npos ? slash : 0);
}

Class* classOfMirror(Object* mirror) {
  return fromLowAddress<Class>(mirror->field<uint32_t>(offsets::Class_vmClass));
}

}  // namespace tazza
