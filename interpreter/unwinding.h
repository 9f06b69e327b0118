// Finding the handler of an exception (JVMS 2.10).
#pragma once

#include "vm/core/threads/frame.h"

namespace tazza::interpreter {

// Pops frames until one catches the pending exception, and leaves that one at its handler. False,
// with the exception still pending, if an anchor comes first.
[[nodiscard]] bool unwind(Thread& thread);

}  // namespace tazza::interpreter
