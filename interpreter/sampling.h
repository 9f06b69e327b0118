// Profiling that is too costly for every call, and so is done at every so many of a site: growing
// the tree of profiles (vm/core/code/profile.h), and sampling the objects of reflective calls.
#pragma once

#include "vm/core/code/profile.h"
#include "vm/core/threads/frame.h"

namespace tazza::interpreter {

constexpr uint32_t kCallsPerContextCheck = 64;
// The frame's call of `callee` has counted another kCallsPerContextCheck.
void sampleCall(const Frame& frame, Receiver& receiver, Method* callee);

}  // namespace tazza::interpreter
