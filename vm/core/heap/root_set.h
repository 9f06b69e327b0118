// All the roots, for the collector. Only while the world is stopped.
#pragma once

#include "vm/core/heap/tracer.h"

namespace tazza {

// Each slot is visited once. For a young collection some that hold old objects are left out.
void visitStrongRoots(RootVisitor& visitor, Collection collection);

// Updates or clears the weak global slots and the interned strings.
void sweepWeakRoots(const SurvivorOf& survivorOf, Collection collection);

}  // namespace tazza
