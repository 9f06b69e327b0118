// Lets the VM see the calls of a few Java methods of the library, whose class files stay as they
// are. As its class is built, such a method becomes a native one, and its body moves to a copy that
// only `callOriginal` calls. So the interpreter, the compiler, reflection and method handles all
// arrive at the same C++ function, and none of them knows. Stack traces and caller-sensitive
// methods see the copy's frame, and pass over the native one.
#pragma once

#include <span>

#include "vm/core/engine.h"

namespace tazza {

// Before a cold boot: the classes of a start-up image have been built already.
void intercept(std::span<const BuiltinNative> methods);
std::span<const BuiltinNative> interceptedMethods();

// For a boot class that is being built.
void applyInterceptions(Class* klass);

// The copy that has the body; `method` itself unless it is intercepted.
Method* originalOf(Method* method);

// For the function of an intercepted method.
Method* interceptedMethodOf(Thread& thread);
Value callOriginal(Thread& thread, Value* arguments);

}  // namespace tazza
