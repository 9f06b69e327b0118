// JNI's lookups in a closed world. Each returns whether native code may go on with what it has
// found; if not, an exception is pending. `site` is where the JNI function will return to.
#pragma once

#include "vm/core/classes/class.h"
#include "vm/core/threads/thread.h"

namespace tazza::jdk {

bool admitJniLookup(Thread& thread, const Class* klass, const void* site);
bool admitJniLookup(Thread& thread, const Method* method, const void* site);
bool admitJniLookup(Thread& thread, const Field* field, const void* site);
bool admitJniAllocation(Thread& thread, const Class* klass, const void* site);

}  // namespace tazza::jdk
