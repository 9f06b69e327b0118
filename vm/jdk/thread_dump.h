// The text that SIGQUIT prints, in the layout that tools know from HotSpot.
#pragma once

#include <string>

#include "vm/core/threads/thread.h"

namespace tazza::jdk {

// It runs no Java code and leaves the heap as it is, so it works whatever state the program is in.
std::string dumpOfThreads(Thread& thread);

}  // namespace tazza::jdk
