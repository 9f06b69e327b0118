// Stopping the library half way through its boot, and going on with it in another process.
//
// The cut is after System.initPhase2, which builds the module graph and is most of a boot's work.
// What the library knows of its process, it learnt in initPhase1. So that phase is undone before a
// snapshot and simply runs again after it, and the few copies that other classes have made of its
// results are replaced.
#pragma once

#include "vm/jdk/boot.h"

namespace tazza::jdk {

// Whether a boot with these options, and `flags`, would reach the state that the snapshot holds.
bool canResume(const Snapshot& snapshot, const BootOptions& options);

// Makes the library forget the process, its native functions included. It cannot run afterwards.
void suspendLibrary(Thread& thread);

// The two halves of resuming, before and after initPhase1. They may leave an exception pending.
void reattachLibrary(Thread& thread);
void catchUpWithPhase2(Thread& thread);

}  // namespace tazza::jdk
