#include "reflect/results.h"

#include <algorithm>

#include "vm/core/heap/strings.h"
#include "vm/core/known.h"

namespace tazza::reflect {

Array* newClassArray(Thread& thread, std::span<Class* const> classes) {
  return buildArray(thread, known::Class, classes.size(),
                    [&](size_t index) { return classes[index]->mirror.object; });
}

Object* ReflectedAttributes::signature(Thread& thread) const {
  const auto body = attributes.find(holder->pool, "Signature");
  return body ? internString(thread, holder->pool.utf8(classfile::readU2(body->data()))) : nullptr;
}

Object* ReflectedAttributes::bytes(Thread& thread, std::string_view name) const {
  const auto body = attributes.find(holder->pool, name);
  if (!body) return nullptr;
  Array* array =
      newArray(thread, primitiveArrayClass(BasicType::Byte), static_cast<int32_t>(body->size()));
  if (array != nullptr) std::copy(body->begin(), body->end(), array->elements<uint8_t>());
  return array;
}

}  // namespace tazza::reflect
