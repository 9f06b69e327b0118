// Reads the text of -XX:CompileCommand and its relatives: `command,pattern[,true|false]`, where a
// space will do for a comma. HotSpot runs on after a command that it cannot read, and its user then
// studies a log that the command never affected. Here such a command stops the launch.
#pragma once

#include <string_view>

#include "vm/launcher/command.h"

namespace tazza::launcher {

void readCompileCommand(Command& command, std::string_view line);

// One command a line; `#` starts a comment.
void readCompileCommandFile(Command& command, std::string_view path);

// -XX:CompileOnly: patterns, with commas between them.
void readCompileOnly(Command& command, std::string_view patterns);

// --log-only: the `log` command, with no echo.
void readLogPattern(Command& command, std::string_view pattern);

}  // namespace tazza::launcher
