// Tells the listeners about a frame that has just left compiled code.
#pragma once

#include "vm/core/code/compiled_code.h"

namespace tazza::jit {

// The thread's top frames are those rebuilt for `stop`, and the failure has been noted.
void publishDeoptimization(const Thread& thread, const StopPoint& stop);

}  // namespace tazza::jit
