// The interned strings (JLS 3.10.5). The table does not keep them alive. Any running thread may use
// it, and nothing here reaches a safepoint.
#pragma once

#include "vm/core/heap/string_contents.h"
#include "vm/core/heap/tracer.h"

namespace tazza {

// Null if there is none.
Object* findInterned(const StringContents& contents);
// The interned string that is equal to `string`, which is itself if there was none.
Object* findOrAddInterned(Object* string);

// Only while the world is stopped.
void sweepInternTable(const SurvivorOf& survivorOf, Collection collection);

}  // namespace tazza
