// --compare: the program runs in fresh VMs, by default one that only interprets and one that
// compiles, or else one for each --with. The rivals take turns, so that a busy spell of the machine
// slows them all.
//
// Logs differ between the runs, and lie in among the program's output. So that they can be shown in
// place and yet not count as a difference, each run marks its log lines.
#pragma once

#include <string>
#include <string_view>

#include "vm/launcher/child_process.h"
#include "vm/launcher/command.h"

namespace tazza::launcher {

// Returns the exit code: the program's if the runs agree, and otherwise 1.
int compare(Command& command);

// Where two runs first differ in standard output or exit code, log lines aside; empty if they
// agree. A log line runs from `logMark` to the next newline.
std::string firstDifference(const Outcome& one, const Outcome& other, std::string_view logMark,
                            std::string_view oneName, std::string_view otherName);

}  // namespace tazza::launcher
