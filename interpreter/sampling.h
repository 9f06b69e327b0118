// What the interpreter does at every so many calls of a site, apart from counting.
#pragma once

#include "vm/core/code/profile.h"
#include "vm/core/threads/frame.h"

namespace tazza::interpreter {

// The frame's call of `callee` has counted another kCallsPerContextCheck.
void sampleCall(const Frame& frame, Receiver& receiver, Method* callee);

}  // namespace tazza::interpreter
