// Inflation: the library calls a reflected method through the VM at first, and generates an
// accessor class for it once it has been called often enough.
#pragma once

#include "vm/core/threads/thread.h"

namespace tazza::reflect {

// Before a cold boot: publishes an event for each accessor that is generated.
void traceInflation();

// Gives the accessor of a Method or a Constructor its generated class now, unless it has one or can
// have none. It may throw.
void inflateNow(Thread& thread, Handle<Object> accessor);

}  // namespace tazza::reflect
