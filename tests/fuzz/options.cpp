// Any text as a command line, one word to a line; as a variable of options; and as what every file
// that they name holds. Each gives a Command or a LaunchError, and nothing else.
#include "vm/core/files.h"
#include "vm/launcher/command_line.h"
#include "vm/launcher/text.h"

using namespace tazza::launcher;

namespace {

std::string_view input;

void parse(const Words& words, const std::vector<OptionVariable>& variables) {
  try {
    parseCommandLine(words, variables);
  } catch (const LaunchError&) {
  }
}

}  // namespace

// In place of the real one, so that no input reaches the file system.
std::optional<std::string> tazza::readFile(const std::string& path, std::optional<long> /*tail*/) {
  return path.empty() ? std::nullopt : std::optional(std::string(input));
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  input = {reinterpret_cast<const char*>(data), size};
  const std::vector<std::string_view> lines = split(input, '\n');
  parse({lines.begin(), lines.end()}, {});
  parse({"@file"}, {});
  parse({}, {{"JDK_JAVA_OPTIONS", input}});
  return 0;
}
