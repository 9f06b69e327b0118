// The classes that have no class file: arrays (JVMS 5.3.3) and the primitive types.
#include "vm/core/classes/creation.h"
#include "vm/core/classes/metadata.h"
#include "vm/core/classes/supertypes.h"
#include "vm/core/classes/vtable.h"
#include "vm/core/known.h"

namespace tazza {
namespace {

Class* buildArrayClass(Class* component) {
  Class* array = allocateClass(*component->loader, known::Object->vtableLength);
  const std::string name = '[' + component->descriptor();
  array->name =
      component->elementClass()->isHidden ? privateName(*array->loader, name) : intern(name);
  array->package = component->package;
  array->component = component;
  array->access = (component->access & kPublic) | kFinal | kAbstract;
  array->layout = component->isPrimitive() ? Layout::PrimitiveArray : Layout::ObjectArray;
  array->elementShift = static_cast<uint8_t>(sizeShift(component->type));
  array->super = known::Object;
  array->interfaces = array->loader->arena.copy(std::array{known::Cloneable, known::Serializable});
  array->state = ClassState::Initialized;
  buildSupertypeTables(array);
  inheritVtable(array);
  return array;
}

Class* buildPrimitiveClass(BasicType type) {
  Class* primitive = allocateClass(bootLoader(), 0);
  primitive->name = intern(classfile::primitiveName(type));
  primitive->package = known::Object->package;
  primitive->type = type;
  primitive->access = kPublic | kFinal | kAbstract;
  primitive->state = ClassState::Initialized;
  buildSupertypeTables(primitive);
  return primitive;
}

}  // namespace

Class* arrayClassOf(Thread& thread, Class* component) {
  Class* existing = component->arrayClass.load(std::memory_order_acquire);
  if (existing != nullptr) {
    return existing;
  }
  Class* array = buildArrayClass(component);
  if (!createMirror(thread, array)) {
    return nullptr;
  }
  // Nothing leads to the class that loses a race, so no lock need be held across the allocation.
  if (!component->arrayClass.compare_exchange_strong(existing, array)) {
    return existing;
  }
  listAsDefined(array);
  return array;
}

Class* primitiveClass(BasicType type) {
  return metadata().primitiveClasses[static_cast<size_t>(type)];
}

Class* primitiveArrayClass(BasicType type) {
  return primitiveClass(type)->arrayClass.load(std::memory_order_relaxed);
}

bool createPrimitiveClasses(Thread& thread) {
  using enum BasicType;
  for (const BasicType type : {Boolean, Char, Float, Double, Byte, Short, Int, Long, Void}) {
    Class* primitive = buildPrimitiveClass(type);
    metadata().primitiveClasses[static_cast<size_t>(type)] = primitive;
    listAsDefined(primitive);
    if (!createMirror(thread, primitive) ||
        (type != Void && arrayClassOf(thread, primitive) == nullptr)) {
      return false;
    }
  }
  return true;
}

}  // namespace tazza
