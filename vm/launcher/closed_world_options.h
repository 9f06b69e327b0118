// The options of closed-world reflection, under the names that GraalVM gives them.
#pragma once

#include <string_view>

#include "vm/launcher/command.h"

namespace tazza::launcher {

// What follows -H:.
void readHostedOption(Command& command, std::string_view option);
// What follows -agentlib:native-image-agent=.
void readAgentOptions(Command& command, std::string_view options);

// Turns on what the command asks for of the mode and of TraceInflation. Both need a cold boot.
void prepareInterceptions(Command& command);

}  // namespace tazza::launcher
