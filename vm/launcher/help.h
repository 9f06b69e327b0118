// The tables of options and flags, written out for --help, for man and for bash. None of the three
// lists an option itself, so none can fall behind the parser.
#pragma once

#include <string>

namespace tazza::launcher {

std::string helpText();

// In roff, with the macros of man(7).
std::string manualPage();

std::string bashCompletion();

}  // namespace tazza::launcher
