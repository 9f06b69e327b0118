// Calling an object's method by name, for work that is too rare to earn a row in library.h.
#pragma once

#include "vm/core/classes/resolution.h"
#include "vm/core/engine.h"
#include "vm/core/exceptions.h"

namespace tazza::reflect {

// References come as handles. It does nothing while an exception is pending, so that a chain of
// calls needs one test at its end.
template <typename... Arguments>
Value callMethod(Thread& thread, Handle<Object> receiver, std::string_view name,
                 std::string_view descriptor, const Arguments&... arguments) {
  if (thread.hasException()) return {};
  Method* method =
      resolveMethod(thread, nullptr, receiver->klass(), intern(name), intern(descriptor));
  const Value result = method ? callJava(thread, method, receiver, arguments...) : Value();
  return thread.hasException() ? Value() : result;
}

// The same, for a method that returns a reference.
template <typename... Arguments>
Handle<Object> callForObject(Thread& thread, const Arguments&... arguments) {
  return thread.handle(callMethod(thread, arguments...).asObject());
}

}  // namespace tazza::reflect
