#include "reflect/arrays.h"

#include <vector>

#include "classfile/syntax.h"
#include "reflect/boxing.h"
#include "reflect/library.h"
#include "vm/core/classes/loader.h"
#include "vm/core/exceptions.h"
#include "vm/core/heap/heap.h"

namespace tazza::reflect {
namespace {

// The checks collect only to throw, so the raw pointers here are safe while none has failed.
Array* asArray(Thread& thread, Object* object) {
  if (object == nullptr) {
    throwNullPointer(thread);
    return nullptr;
  }
  if (!object->klass()->isArray()) return throwIllegalArgument(thread, "Argument is not an array");
  return static_cast<Array*>(object);
}

Array* asPrimitiveArray(Thread& thread, Object* object) {
  Array* array = asArray(thread, object);
  if (array == nullptr || array->klass()->component->isPrimitive()) return array;
  return throwIllegalArgument(thread, "Argument is not an array of primitive type");
}

BasicType elementType(const Array* array) { return array->klass()->component->type; }

// Null if `array` is, or after throwing.
void* addressOfElement(Thread& thread, Array* array, int32_t index) {
  if (array == nullptr) return nullptr;
  if (index < 0 || index >= array->length) {
    throwNew(thread, "java/lang/ArrayIndexOutOfBoundsException");
    return nullptr;
  }
  return array->elements<char>() + (static_cast<size_t>(index) << array->klass()->elementShift);
}

// The class of an array with one more dimension than `component` for each of the lengths.
Class* checkedArrayClass(Thread& thread, Object* component, std::span<const int32_t> lengths) {
  if (component == nullptr) {
    throwNullPointer(thread);
    return nullptr;
  }
  for (const int32_t length : lengths) {
    if (length < 0) {
      throwNew(thread, "java/lang/NegativeArraySizeException", std::to_string(length));
      return nullptr;
    }
  }
  Class* klass = classOfMirror(component);
  size_t dimensions = lengths.size();
  for (const Class* inner = klass; inner->isArray(); inner = inner->component) ++dimensions;
  if (lengths.empty() || klass->type == BasicType::Void ||
      dimensions > classfile::kMaxArrayDimensions) {
    return throwIllegalArgument(thread);
  }
  for (size_t added = 0; added < lengths.size() && klass != nullptr; ++added) {
    klass = arrayClassOf(thread, klass);
  }
  return klass;
}

}  // namespace

int32_t arrayLength(Thread& thread, Object* array) {
  const Array* checked = asArray(thread, array);
  return checked != nullptr ? checked->length : 0;
}

Object* getElement(Thread& thread, Object* array, int32_t index) {
  Array* checked = asArray(thread, array);
  const void* element = addressOfElement(thread, checked, index);
  if (element == nullptr) return nullptr;
  const BasicType type = elementType(checked);
  return box(thread, type, loadValue(element, type));
}

void setElement(Thread& thread, Object* array, int32_t index, Object* value) {
  Array* checked = asArray(thread, array);
  if (checked == nullptr) return;
  const Class* component = checked->klass()->component;
  if (component->isPrimitive() && value == nullptr) {  // HotSpot minds this before the index.
    throwIllegalArgument(thread);
    return;
  }
  void* element = addressOfElement(thread, checked, index);
  if (element == nullptr) return;
  if (component->isPrimitive()) {
    if (const auto unboxed = unbox(thread, value, component->type)) {
      storeValue(element, component->type, *unboxed);
    }
  } else if (value == nullptr || value->klass()->isSubtypeOf(component)) {
    checked->put(index, value);
  } else {
    throwIllegalArgument(thread, "array element type mismatch");
  }
}

Value getPrimitiveElement(Thread& thread, Object* array, int32_t index, BasicType wanted) {
  Array* checked = asPrimitiveArray(thread, array);
  const void* element = addressOfElement(thread, checked, index);
  if (element == nullptr) return {};
  const BasicType type = elementType(checked);
  return widen(thread, loadValue(element, type), type, wanted).value_or(Value());
}

void setPrimitiveElement(Thread& thread, Object* array, int32_t index, Value value,
                         BasicType type) {
  Array* checked = asPrimitiveArray(thread, array);
  void* element = addressOfElement(thread, checked, index);
  if (element == nullptr) return;
  if (const auto widened = widen(thread, value, type, elementType(checked))) {
    storeValue(element, elementType(checked), *widened);
  }
}

Array* newReflectedArray(Thread& thread, Object* component, int32_t length) {
  Class* arrayClass = checkedArrayClass(thread, component, {&length, 1});
  return arrayClass != nullptr ? newArray(thread, arrayClass, length) : nullptr;
}

Array* newReflectedMultiArray(Thread& thread, Object* component, Object* lengths) {
  Array* checked = asPrimitiveArray(thread, lengths);
  if (checked == nullptr) return nullptr;
  const int32_t* first = checked->elements<int32_t>();
  const std::vector<int32_t> copied(first, first + checked->length);
  Class* arrayClass = checkedArrayClass(thread, component, copied);
  return arrayClass != nullptr ? newMultiArray(thread, arrayClass, copied) : nullptr;
}

}  // namespace tazza::reflect
