// The one object that a reflective call site is always given, if there is one.
//
// A Method, a Field or a method handle says by its contents, not by its class, what a call will do.
// Frameworks keep them in ordinary fields, where the compiler cannot take them for constants. So
// the interpreter samples the receivers of such calls, and the compiler guards on the very object.
#pragma once

#include "vm/core/code/profile.h"

namespace tazza {

// The caller of these two is running. A site that gets a second object is marked as `missed`.
void sampleReceiver(CallSite& site, Object* receiver);
Object* sampledReceiver(const CallSite& site);

// Before a full collection, so that samples keep nothing alive and outlive no site.
void forgetSampledReceivers();

}  // namespace tazza
