// All the roots, for the collector. Only while the world is stopped.
#pragma once

#include "vm/core/heap/tracer.h"

namespace tazza {

// Each slot is visited once. For a young collection some that hold old objects are left out.
void visitStrongRoots(RootVisitor& visitor, Collection collection);
// All of them but those of loaders and compiled code, which a full collection may find dead.
void visitProgramRoots(RootVisitor& visitor);
void visitRootsOf(Loader& loader, RootVisitor& visitor);

// For when the nursery has been emptied. Some of those roots may have gone with their loaders.
void forgetYoungRoots();

// Updates or clears the weak global slots and the interned strings.
void sweepWeakRoots(const SurvivorOf& survivorOf, Collection collection);

}  // namespace tazza
