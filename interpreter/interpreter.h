// The interpreter, as the launcher and the compiler's runtime see it.
#pragma once

#include "vm/core/threads/thread.h"

namespace tazza {

struct Method;

namespace interpreter {

// Engine::invoke.
Value invoke(Thread& thread, Method* method, const Value* arguments);

// Runs the thread's top frame from its `pc`, or unwinds from there if an exception is pending,
// until control leaves the frame above the nearest anchor.
Value run(Thread& thread);

// Whether the address is in the machine code of `run`.
bool isDispatchLoop(uintptr_t address);

}  // namespace interpreter
}  // namespace tazza
