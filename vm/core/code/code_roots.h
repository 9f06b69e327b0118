// The objects that compiled code, and compiles under way, use as constants.
#pragma once

#include "vm/core/heap/roots.h"

namespace tazza {

// A slot at a low address. The caller is running.
Object** newCodeRoot(Object* object);
void deleteCodeRoot(Object** slot);

// Only while the world is stopped.
void visitCodeRoots(RootVisitor& visitor);

}  // namespace tazza
