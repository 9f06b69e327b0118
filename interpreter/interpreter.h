// The interpreter, as the launcher and the compiler's runtime see it.
#pragma once

#include "vm/core/threads/thread.h"

namespace tazza {

struct Method;

namespace interpreter {

// Engine::invoke.
Value invoke(Thread& thread, Method* method, const Value* arguments);

}  // namespace interpreter
}  // namespace tazza
