// --compare: the program runs in a fresh VM that only interprets, and then in one that compiles.
//
// The compiler's logs appear in the second run alone, in among the program's output. So that they
// can be shown in place and yet not count as a difference, each run marks its log lines.
#pragma once

#include <string>
#include <string_view>

#include "vm/launcher/child_process.h"
#include "vm/launcher/command.h"

namespace tazza::launcher {

// Returns the exit code: the program's if the runs agree, and otherwise 1.
int compare(const Command& command);

// Where two runs first differ in standard output or exit code, log lines aside; empty if they
// agree. A log line runs from `logMark` to the next newline.
std::string firstDifference(const Outcome& interpreted, const Outcome& compiled,
                            std::string_view logMark);

}  // namespace tazza::launcher
