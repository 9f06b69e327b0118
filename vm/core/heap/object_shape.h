// How large an object is and where its references lie. Both come from the object's own words and
// from metadata, never from another object, so they hold in the middle of a collection.
#pragma once

#include <span>

#include "vm/core/classes/class.h"
#include "vm/core/heap/object.h"
#include "vm/core/known.h"

namespace tazza {

inline size_t arraySize(const Class* arrayClass, size_t length) {
  return alignUp(kArrayDataOffset + (length << arrayClass->elementShift), kObjectAlignment);
}

inline size_t sizeOf(Object* object) {
  const Class* klass = object->klass();
  if (klass->layout == Layout::Instance) [[likely]] {
    return klass->instanceSize;
  }
  if (klass->isArray()) {
    return arraySize(klass, static_cast<Array*>(object)->length);
  }
  return klass->layout == Layout::Mirror ? classOfMirror(object)->mirrorSize : klass->instanceSize;
}

inline bool hasReferent(const Class* klass) {
  return klass->layout >= Layout::SoftReference && klass->layout <= Layout::PhantomReference;
}

// The references that lie in a row: an array's elements, or the static fields in a mirror.
inline std::span<Ref> referenceRow(Object* object) {
  const Class* klass = object->klass();
  if (klass->layout == Layout::ObjectArray) {
    auto* array = static_cast<Array*>(object);
    return {array->elements<Ref>(), static_cast<size_t>(array->length)};
  }
  if (klass->layout == Layout::Mirror) {
    return {&object->field<Ref>(klass->instanceSize), classOfMirror(object)->staticReferenceCount};
  }
  return {};
}

// Calls `visit(Ref&)` for each slot of the object, null or not. The referent of a Reference is
// visited only if `isStrong(object)`.
template <typename Visit, typename IsStrong>
[[gnu::always_inline]] inline void forEachSlot(Object* object, Visit&& visit, IsStrong&& isStrong) {
  const Class* klass = object->klass();
  for (const uint32_t offset : klass->referenceOffsets) {
    visit(object->field<Ref>(offset));
  }
  if (klass->layout == Layout::Instance) [[likely]] {
    return;
  }
  for (Ref& slot : referenceRow(object)) {
    visit(slot);
  }
  if (hasReferent(klass) && isStrong(object)) {
    visit(object->field<Ref>(offsets::Reference_referent));
  }
}

template <typename Visit>
[[gnu::always_inline]] inline void forEachSlot(Object* object, Visit&& visit) {
  forEachSlot(object, visit, [](Object*) { return true; });
}

}  // namespace tazza
