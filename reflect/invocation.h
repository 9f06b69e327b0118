// The VM's half of the native accessors, which serve a Method's or a Constructor's first calls.
// Java has checked access. After the inflation threshold it generates a class that does the same
// work in bytecode, and these are no longer called.
//
// Bad arguments throw as they are; what the callee throws comes wrapped in an
// InvocationTargetException. Null may be the result: ask the thread.
#pragma once

#include "vm/core/threads/thread.h"

namespace tazza::reflect {

// A null `arguments` stands for none.
Object* invokeMethod(Thread& thread, Handle<Object> reflected, Handle<Object> receiver,
                     Handle<Array> arguments);
Object* invokeConstructor(Thread& thread, Handle<Object> reflected, Handle<Array> arguments);

}  // namespace tazza::reflect
