// The two orderly ends of a program: its last user thread ends, or it asks to exit.
#pragma once

#include "vm/core/threads/thread.h"

namespace tazza::jdk {

// Waits for the user threads and runs the shutdown hooks. The thread has no java.lang.Thread.
void shutDownLibrary(Thread& thread);

// The VM's own last work. Only the first thread to call it ever returns.
void finishVm(Thread& thread);

// Ends the process at once. Daemon threads still run, so no static destructor does.
[[noreturn]] void halt(Thread& thread, int status);

}  // namespace tazza::jdk
