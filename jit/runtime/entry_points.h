// The C++ functions that compiled code calls. Classes and methods come as low addresses.
#pragma once

#include "vm/core/threads/thread.h"

namespace tazza::jit {

// It may collect and throw. The collector does not see `arguments`.
using RuntimeFunction = Value (*)(Thread& thread, Value* arguments);

namespace runtime {

Value poll(Thread& thread, Value* arguments);
Value checkStack(Thread& thread, Value* arguments);
Value recompile(Thread& thread, Value* arguments);            // Code
Value newInstance(Thread& thread, Value* arguments);          // class
Value registerFinalizer(Thread& thread, Value* arguments);    // object
Value newArray(Thread& thread, Value* arguments);             // array class, length
Value newMultiArray(Thread& thread, Value* arguments);        // array class, count, lengths
Value clone(Thread& thread, Value* arguments);                // object
Value monitorEnter(Thread& thread, Value* arguments);         // object
Value monitorExit(Thread& thread, Value* arguments);          // object
Value selectForHandle(Thread& thread, Value* arguments);      // receiver, resolved method
Value throwForFailedCheck(Thread& thread, Value* arguments);  // DeoptReason, the test's operands

// These two neither collect nor throw.
Value selectOrNull(Thread& thread, Value* arguments);  // class, resolved method
Value isSubtype(Thread& thread, Value* arguments);     // supertype, class

// Leaves: they get no Thread, and the frame that calls them cannot be walked.
Value floatRemainder(Value left, Value right);
Value doubleRemainder(Value left, Value right);
Value identityHash(Object* object);
Value isBeingInitializedHere(Class* klass);

}  // namespace runtime
}  // namespace tazza::jit
