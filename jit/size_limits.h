// The methods that are left to the interpreter, because a compile would take seconds or hundreds
// of megabytes. Length alone does not: the compiler is linear in that, and takes 64 KiB of straight
// code in 50 ms.
#pragma once

#include <string>

#include "vm/core/code/code.h"

namespace tazza::jit {

// The reason, for the log. Empty if the method may be compiled.
std::string whyTooBig(Code& code);

}  // namespace tazza::jit
