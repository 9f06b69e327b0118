// A profile shows a program's first moments, and compiled code adds nothing to it. If the receivers
// change later, calls that were thought rare take the slow way for ever.
//
// So where few calls should get past a site's type guards, the code counts those that do, and
// enters a sample of their classes in the profile. When there have been many, it is compiled again.
#pragma once

#include "vm/core/code/compiled_code.h"

namespace tazza::jit::runtime {

// False once the misses are too many.
Value countMiss(MissCounter* counter, Class* receiver);

}  // namespace tazza::jit::runtime
