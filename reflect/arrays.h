// java.lang.reflect.Array. An object that is no array, and a value that does not convert, give an
// IllegalArgumentException. Any result may be zero or null: ask the thread about exceptions.
#pragma once

#include "vm/core/classes/class.h"
#include "vm/core/threads/thread.h"

namespace tazza::reflect {

int32_t arrayLength(Thread& thread, Object* array);

// These box and unbox the elements of a primitive array.
Object* getElement(Thread& thread, Object* array, int32_t index);
void setElement(Thread& thread, Object* array, int32_t index, Object* value);

Value getPrimitiveElement(Thread& thread, Object* array, int32_t index, BasicType wanted);
void setPrimitiveElement(Thread& thread, Object* array, int32_t index, Value value, BasicType type);

// `component` is a java.lang.Class, and `lengths` an int[].
Array* newReflectedArray(Thread& thread, Object* component, int32_t length);
Array* newReflectedMultiArray(Thread& thread, Object* component, Object* lengths);

}  // namespace tazza::reflect
