// Ends the process on a fault that no Java exception can express.
#pragma once

#include <string_view>

namespace tazza {

// The VM cannot start or go on, through no fault of its own. Prints the message and exits with 1.
[[noreturn]] void exitWithError(std::string_view message);

// A fault in the VM itself. Prints the message and aborts, which reports the stacks.
[[noreturn]] void fatal(std::string_view message);

// An invariant that is cheap enough to check in every build.
inline void require(bool holds, const char* invariant) {
  if (!holds) [[unlikely]] {
    fatal(invariant);
  }
}

}  // namespace tazza
