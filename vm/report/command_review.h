// A compile command with a slip in its pattern does nothing, and its user goes on to study a run
// that it never affected. So each is held against the classes as they load.
#pragma once

#include <vector>

#include "vm/core/compile_commands.h"

namespace tazza::report {

// Warns of two orders that contradict each other as soon as a method has both, and at exit of each
// order that has matched no method.
void reviewCompileCommands(std::vector<CompileOrder> orders);

}  // namespace tazza::report
