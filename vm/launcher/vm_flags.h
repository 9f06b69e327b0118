// The -XX: options, read and listed from the table in vm/core/flags.h.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "vm/launcher/command.h"

namespace tazza::launcher {

// `setting` is what follows -XX:, such as "+PrintInlining" or "MaxInlineLevel=3".
void setFlag(Command& command, std::string_view setting);

struct HelpRow {
  std::string usage;
  std::string text;
};
std::vector<HelpRow> flagHelp();

// The names of HotSpot's flags that are accepted and do nothing, with spaces between them.
extern const std::string_view kIgnoredFlags;

// For -XX:+PrintFlagsFinal.
std::string listFlags(const Flags& values);

}  // namespace tazza::launcher
