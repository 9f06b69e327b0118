// Building the arrays and strings that reflection hands to Java. Null with no exception pending is
// a result like any other here: it stands for an attribute that is absent.
#pragma once

#include <span>
#include <string_view>

#include "vm/core/classes/loader.h"
#include "vm/core/heap/heap.h"
#include "vm/core/library.h"

namespace tazza::reflect {

[[nodiscard]] Array* newClassArray(Thread& thread, std::span<Class* const> classes);

// The attributes of a class, or of something that it declares, as reflection wants them.
struct ReflectedAttributes {
  const Class* holder;
  classfile::Attributes attributes;

  // The generic signature, as a String.
  Object* signature(Thread& thread) const;
  // Java parses annotations itself, from a byte[] and the class's constant pool.
  Object* bytes(Thread& thread, std::string_view name) const;
  Object* annotations(Thread& thread) const { return bytes(thread, "RuntimeVisibleAnnotations"); }
  Object* typeAnnotations(Thread& thread) const {
    return bytes(thread, "RuntimeVisibleTypeAnnotations");
  }
};

inline ReflectedAttributes attributesOf(const Class* klass) { return {klass, klass->attributes}; }
inline ReflectedAttributes attributesOf(const Field* field) {
  return {field->holder, field->attributes};
}
inline ReflectedAttributes attributesOf(const Method* method) {
  return {method->holder, method->attributes};
}

}  // namespace tazza::reflect
