// What the first operand names (a class, a class file, a source file, a jar or a module), and the
// class path that goes with it.
#pragma once

#include <string>
#include <string_view>

#include "vm/launcher/command.h"

namespace tazza::launcher {

// What jdk::runMain takes.
struct Program {
  jdk::MainKind kind;
  std::string name;
  Words arguments;
};

// Also sets the properties through which the library finds the program. Throws LaunchError.
Program locateProgram(Command& command);

// Replaces each `folder/*` by the jars in that folder.
std::string expandWildcards(std::string_view classPath);

}  // namespace tazza::launcher
