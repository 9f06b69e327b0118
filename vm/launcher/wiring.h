// The one place that knows all the parts. The executable and libjvm.so both start here.
#pragma once

#include "vm/launcher/command.h"

namespace tazza::launcher {

// Finds the JDK, sets the flags, opens the logs and connects the core to the parts above it. After
// that, `command.boot` is ready for jdk::boot. Throws LaunchError before it has connected any,
// so an embedder may try again.
void prepareVm(Command& command);

}  // namespace tazza::launcher
