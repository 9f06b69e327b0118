#include "reflect/invocation.h"

#include <boost/container/small_vector.hpp>

#include "reflect/boxing.h"
#include "reflect/library.h"
#include "reflect/members.h"
#include "vm/core/classes/initialization.h"
#include "vm/core/classes/selection.h"
#include "vm/core/exceptions.h"
#include "vm/core/heap/heap.h"

namespace tazza::reflect {
namespace {

std::nullptr_t wrapPendingException(Thread& thread) {
  const HandleScope scope(thread);
  const Handle<Object> cause = thread.handle(thread.takeException());
  const Handle<Object> wrapper =
      thread.handle(library::InvocationTargetException.newInstance(thread));
  if (wrapper) library::InvocationTargetException_init.call(thread, wrapper, cause);
  if (!thread.hasException()) thread.exception = wrapper.get();
  return nullptr;
}

std::optional<Value> convertArgument(Thread& thread, Object* argument, const Class* wanted) {
  if (wanted->isPrimitive()) return unbox(thread, argument, wanted->type);
  if (argument == nullptr || argument->klass()->isSubtypeOf(wanted)) return argument;
  throwArgumentMismatch(thread);
  return std::nullopt;
}

// Nothing collects between here and the call, unless to throw.
Value convertAndCall(Thread& thread, Method* target, Object* receiver, Array* parameterTypes,
                     Array* arguments) {
  const int32_t count = arguments != nullptr ? arguments->length : 0;
  if (count != parameterTypes->length) {
    return throwIllegalArgument(thread, "wrong number of arguments");
  }
  boost::container::small_vector<Value, 8> values;
  if (!target->is(kStatic)) values.push_back(receiver);
  for (int32_t index = 0; index < count; ++index) {
    const std::optional<Value> value =
        convertArgument(thread, arguments->at(index), classOfMirror(parameterTypes->at(index)));
    if (!value) return {};
    values.push_back(*value);
  }
  const Value result = engine.invoke(thread, target, values.data());
  return thread.hasException() ? wrapPendingException(thread) : result;
}

Method* selectTarget(Thread& thread, Method* method, Object* receiver) {
  if (method->is(kStatic)) return method;
  if (receiver == nullptr) {
    throwNullPointer(thread);
    return nullptr;
  }
  if (!receiver->klass()->isSubtypeOf(method->holder)) {
    return throwIllegalArgument(thread, "object is not an instance of declaring class");
  }
  if (method->isStaticallyBound()) return method;
  // The generated accessor would meet a failure to select at its call instruction, and wrap it.
  Method* selected = selectMethod(thread, receiver->klass(), method);
  return selected != nullptr ? selected : wrapPendingException(thread);
}

}  // namespace

Object* invokeMethod(Thread& thread, Handle<Object> reflected, Handle<Object> receiver,
                     Handle<Array> arguments) {
  Method* method = methodOfReflected(reflected.get());
  if (!ensureInitialized(thread, method->holder)) return nullptr;
  Method* target = selectTarget(thread, method, receiver.get());
  if (target == nullptr) return nullptr;
  auto* parameterTypes = library::methodFields.parameterTypes.load<Array>(reflected.get());
  const Value result =
      convertAndCall(thread, target, receiver.get(), parameterTypes, arguments.get());
  return thread.hasException() ? nullptr : box(thread, target->signature().result, result);
}

Object* invokeConstructor(Thread& thread, Handle<Object> reflected, Handle<Array> arguments) {
  Method* constructor = methodOfReflected(reflected.get());
  if (!ensureInitialized(thread, constructor->holder)) return nullptr;
  const HandleScope scope(thread);
  const Handle<Object> object = thread.handle(newInstance(thread, constructor->holder));
  if (!object) return nullptr;
  auto* parameterTypes = library::constructorFields.parameterTypes.load<Array>(reflected.get());
  convertAndCall(thread, constructor, object.get(), parameterTypes, arguments.get());
  return thread.hasException() ? nullptr : object.get();
}

}  // namespace tazza::reflect
