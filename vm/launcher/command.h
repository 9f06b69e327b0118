// What the user asked for, gathered from the command line, argument files and the environment.
// Filling it in changes nothing in the VM.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "reflect/closed_world/closed_world.h"
#include "vm/core/compile_commands.h"
#include "vm/core/flags.h"
#include "vm/jdk/boot.h"

namespace tazza::launcher {

using Words = std::vector<std::string>;

enum class Action : uint8_t {
  Run,
  Compare,
  Help,
  Manual,
  Completion,
  Version,
  ListModules,
  MakeImage
};

struct Command {
  Action action = Action::Run;
  bool showVersion = false;      // And then go on.
  bool toStandardError = false;  // Where the help or the version goes: see -help and --help.

  std::string jdk;  // Empty unless --jdk named one.
  std::optional<std::string> classPath;
  jdk::MainKind kind = jdk::MainKind::Class;
  Words options;   // Those of the command line, with argument files read in.
  Words operands;  // What to run, and then its arguments.

  bool usesImage = true;
  std::string imageToMake;
  std::string listToRecord;

  std::string settingsToShow;  // The whole -XshowSettings option.
  Words outOfMemoryCommands;

  jdk::BootOptions boot;
  Flags flags;
  closed_world::Settings closedWorld;
  bool ignoreUnrecognizedFlags = false;
  std::vector<CompileOrder> compileOrders;
  bool quiet = false;  // CompileCommand=quiet has been seen.
  std::string echo;    // The lines that repeat each CompileCommand.
  bool logClasses = false;
  std::string logPrefix;
  // Paths, each empty unless an option gave it.
  std::string logFile;
  std::string xmlLogFile;
  std::string classDumpFolder;
  std::string sourcePath;
  Words reports;

  std::vector<Words> rivals;  // The words of each --with.
  std::optional<int64_t> runs;

  void setProperty(std::string_view name, std::string_view value) {
    boot.properties.emplace_back(name, value);
  }
};

// Stops the launch: main() prints the message and exits with 1.
struct LaunchError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The two lines that `java` adds when the VM, rather than its launcher, refuses an option.
constexpr const char* kCouldNotCreateVm =
    "\nError: Could not create the Java Virtual Machine."
    "\nError: A fatal exception has occurred. Program will exit.";

[[noreturn]] inline void refuseVmOption(const std::string& message) {
  throw LaunchError(message + kCouldNotCreateVm);
}

}  // namespace tazza::launcher
