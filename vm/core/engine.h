// What the core asks of the parts above it. The launcher fills in `engine`.
#pragma once

#include <string_view>
#include <vector>

#include "vm/core/heap/roots.h"
#include "vm/core/threads/thread.h"

namespace tazza {

struct Method;

// What java.lang.invoke made of a call site: a static method to call with the site's arguments and
// then, if there is one, the appendix. It lies in the caller's metadata.
struct LinkedCall {
  Method* target;
  Root* appendix;
};

// A class file from -Xbootclasspath/a, and the folder or jar that has it.
struct AppendedClass {
  std::vector<uint8_t> bytes;  // Empty if there is none.
  std::string_view location;
};

struct Engine {
  // The interpreter. Runs exactly `method`, whose class is initialised, in whichever tier has it.
  // The arguments, receiver first, are copied before anything can collect.
  Value (*invoke)(Thread& thread, Method* method, const Value* arguments);

  // vm/jdk. Binds and runs a native method, taking its lock if it is synchronized. The method has
  // a frame, which `arguments` belongs to, so each reference among them is a handle's slot.
  Value (*callNative)(Thread& thread, Method* method, Value* arguments);
  // Verifies a class that has no usable stack maps. A false result means an exception.
  bool (*verifyByInference)(Thread& thread, Class* klass);
  // Searches -Xbootclasspath/a. It does not touch the heap.
  AppendedClass (*findAppendedClass)(std::string_view name);

  // reflect. A null result means an exception. `index` is in `caller`'s constant pool.
  // One invokedynamic instruction; the interpreter settles races and remembers failures.
  LinkedCall* (*linkCallSite)(Thread& thread, Class* caller, uint16_t index);
  // A call of MethodHandle.invoke or invokeExact, or of a VarHandle's access method.
  LinkedCall* (*linkHandleCall)(Thread& thread, Class* caller, uint16_t index);
  // A MethodType, MethodHandle or Dynamic entry, with a primitive boxed. Null may be the value, so
  // ask the thread about exceptions. The resolver settles races and remembers the outcome.
  Object* (*linkConstant)(Thread& thread, Class* caller, uint16_t index);

  // The compiler; null under -Xint. Asks for `method` to be compiled, from its start or, unless
  // `loopIndex` is negative, from that instruction. It may wait, and so collect.
  void (*requestCompile)(Thread& thread, Method* method, int loopIndex);
  // Calls compiled code: that of `method` or, if it is null, OSR code with one argument.
  Value (*enterCompiled)(Thread& thread, Method* method, uintptr_t entry, const Value* arguments);
  // In a full collection: forgets the requests for methods whose loaders are not live, and takes
  // back the space of dead code.
  void (*dropDeadRequests)();
  void (*releaseCodeSpace)(uintptr_t start, size_t size);
};

extern Engine engine;

// Calls exactly `method`. The arguments are ints, longs, floats, doubles, objects or handles.
template <typename... Arguments>
Value callJava(Thread& thread, Method* method, const Arguments&... arguments) {
  const Value values[] = {Value(arguments)..., Value()};
  return engine.invoke(thread, method, values);
}

// A native method that the VM implements in C++. It runs inside a HandleScope, without leaving the
// running state. `arguments` is as for Engine::callNative.
struct BuiltinNative {
  const char* className;
  const char* name;
  const char* descriptor;  // Null matches any.
  Value (*function)(Thread& thread, Value* arguments);
};

}  // namespace tazza
