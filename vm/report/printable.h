// A class file may name a class or a method almost anything. In a log such a name must stay text:
// it may neither begin a line of its own nor steer the terminal.
#pragma once

#include <string>
#include <string_view>

namespace tazza::report {

// `text` with each control character written as Java would escape it, such as \u001b. So is
// what modified UTF-8 spells in a way that UTF-8 forbids.
std::string printable(std::string_view text);

}  // namespace tazza::report
