// The library's objects that stand for methods and fields, and the way back from them.
//
// Java copies these objects, so the VM keeps nothing in them: the declaring class and the slot,
// which is the member's index in that class, identify a member.
#pragma once

#include "vm/core/classes/class.h"
#include "vm/core/threads/thread.h"

namespace tazza::reflect {

// What a java.lang.reflect.Method or Constructor stands for, and what a Field does.
Method* methodOfReflected(Object* executable);
Field* fieldOfReflected(Object* field);

// For a Class[] and a Class.
std::string methodDescriptor(Array* parameterTypes, Object* resultType);

// A Method or a Constructor, and a Field. Null means that an exception is pending.
[[nodiscard]] Object* newReflectedMethod(Thread& thread, Method* method);
[[nodiscard]] Object* newReflectedField(Thread& thread, Field* field);

// A Field[], a Method[] and a Constructor[] of what the class declares, in the class file's order.
[[nodiscard]] Array* declaredFields(Thread& thread, Class* klass, bool publicOnly);
[[nodiscard]] Array* declaredMethods(Thread& thread, Class* klass, bool publicOnly);
[[nodiscard]] Array* declaredConstructors(Thread& thread, Class* klass, bool publicOnly);

// A RecordComponent[] and a Parameter[]. Each is null, with no exception, if the class file does
// not list them.
Array* recordComponents(Thread& thread, Class* klass);
Array* parametersOf(Thread& thread, Handle<Object> executable);

}  // namespace tazza::reflect
