// Whether a call's arguments are constants in the calling method. An image builder would make such
// a lookup ahead of time, so it needs no entry.
//
// A constant is a literal, a primitive type's class, an array that is filled with constants where
// it is made, a local variable that only one store reaches with a constant, or the result of
// Class.forName or MethodType.methodType for constants.
#pragma once

#include "vm/core/classes/method.h"

namespace tazza::closed_world {

// False too if the instruction at `bci` is no call of `callee`, as when reflection lies between.
bool callsWithConstants(const Method* method, int bci, const Method* callee);

}  // namespace tazza::closed_world
