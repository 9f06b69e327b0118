// Closed-world reflection: a program reaches by name only what its configuration registers, as in a
// native image. See docs/closed-world.md.
//
// Enforcing, warning and recording are one mechanism. The checks (checks.h) describe each lookup
// that finds something by the entry that would allow it, and pass it with its caller to `admit`
// (lookup.h). With the mode off no method is intercepted, and only `isWatching` is ever read.
#pragma once

#include <string>
#include <vector>

#include "reflect/closed_world/entry.h"

namespace tazza {
struct Thread;
}

namespace tazza::closed_world {

struct Settings {
  bool enforces = false;
  bool throwsErrors = false;
  bool onlyWarns = false;
  std::vector<std::string> folders;
  std::vector<std::pair<File, std::string>> files;

  std::string recordFolder;  // Empty unless the run is recorded.
  bool merges = false;

  // Each takes one line. The second ends the process.
  void (*warn)(std::string_view text) = nullptr;
  void (*fail)(std::string_view text) = nullptr;
};

// Before a cold boot, if the run is enforced or recorded.
void configure(Settings given);
const Settings& settings();

// After the boot: reads the configuration, and begins to watch.
void start(Thread& thread);
// At the exit: writes the record.
void finish();

// Set before any of the program's code runs.
inline bool isWatching = false;

}  // namespace tazza::closed_world
