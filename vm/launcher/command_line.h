// From words to a Command, by the rules of the `java` launcher: options come first, the first word
// that is not one names the program, and all that follows belongs to the program.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "vm/launcher/command.h"

namespace tazza::launcher {

// An environment variable that holds options.
struct OptionVariable {
  std::string_view name;
  std::string_view text;
  bool overridesCommandLine = false;

  // The line with which `java` owns up to having read it.
  std::string note() const;
};

// Those that are set, from the weakest to the strongest.
std::vector<OptionVariable> optionVariables();

// `arguments` lacks the executable's name. Throws LaunchError.
Command parseCommandLine(const Words& arguments, const std::vector<OptionVariable>& variables);

}  // namespace tazza::launcher
