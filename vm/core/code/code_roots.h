// The objects that compiled code, and compiles under way, use as constants.
#pragma once

#include "vm/core/heap/roots.h"

namespace tazza {

// Only while the world is stopped.
void visitCodeRoots(RootVisitor& visitor);

}  // namespace tazza
