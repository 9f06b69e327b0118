// Loading and running the program's main class. The entry point, `runMain`, is in boot.h.
#pragma once

#include <string_view>

#include "vm/core/threads/thread.h"

namespace tazza::jdk {

// Defining a class has just failed. If that keeps the main class from loading, because it was
// compiled for a later Java, this adds the cure to the pending exception's message.
void adviseOnClassVersion(Thread& thread);

// -XshowSettings and --list-modules, which the library prints.
void showSettings(Thread& thread, std::string_view option);
void listModules(Thread& thread);

}  // namespace tazza::jdk
