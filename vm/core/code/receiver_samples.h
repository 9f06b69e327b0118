// The objects that a reflective call site is given, if they are few.
//
// A Method, a Field or a method handle says by its contents, not by its class, what a call will do.
// Frameworks keep them in ordinary fields, where the compiler cannot take them for constants. So
// the interpreter samples the receivers of such calls, and the compiler guards on the very objects.
#pragma once

#include <vector>

#include "vm/core/code/profile.h"

namespace tazza {

// The caller of these two is running. A site that gets too many objects is marked as `missed`.
// The first returns whether the site has had more than one.
bool sampleReceiver(CallSite& site, Object* receiver);
std::vector<Object*> sampledReceivers(const CallSite& site);

// Before a full collection, so that samples keep nothing alive and outlive no site.
void forgetSampledReceivers();

}  // namespace tazza
