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

// The names of HotSpot's flags that are accepted and do nothing, with spaces between them. Those of
// the second list get a warning.
extern const std::string_view kIgnoredFlags;
extern const std::string_view kMissingDiagnostics;

// For a log or a dump that was asked for, and that nobody should count on.
void warnOfIgnored(std::string_view what);

// For -XX:+PrintFlagsFinal.
std::string listFlags(const Flags& values);

}  // namespace tazza::launcher
