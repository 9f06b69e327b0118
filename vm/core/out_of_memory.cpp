#include "vm/core/out_of_memory.h"

#include <fmt/core.h>
#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>

#include "vm/core/flags.h"

namespace tazza {
namespace {

void announce(const std::string& text) {
  std::fputs(text.c_str(), stdout);
  std::fflush(stdout);
}

void runCommand(std::string command, std::string_view message) {
  announce(fmt::format("#\n# java.lang.OutOfMemoryError: {}\n# -XX:OnOutOfMemoryError=\"{}\"\n",
                       message, command));
  for (size_t at = 0; (at = command.find("%p", at)) != std::string::npos;) {
    command.replace(at, 2, std::to_string(getpid()));
  }
  announce(fmt::format("#   Executing /bin/sh -c \"{}\"...\n", command));
  if (std::system(command.c_str()) == -1) {
    std::perror("tazza: could not run the command");
  }
}

}  // namespace

void actOnOutOfMemory(std::string_view message) {
  static std::atomic_flag hasActed;
  const bool counts = message == "Java heap space" || message == "Metaspace" ||
                      message == "Requested array size exceeds VM limit";
  if (!counts || hasActed.test_and_set()) {
    return;
  }
  for (const std::string& command : outOfMemoryCommands) {
    runCommand(command, message);
  }
  if (flags.CrashOnOutOfMemoryError) {
    announce(fmt::format("Aborting due to java.lang.OutOfMemoryError: {}\n", message));
    std::abort();
  }
  if (flags.ExitOnOutOfMemoryError) {
    announce(fmt::format("Terminating due to java.lang.OutOfMemoryError: {}\n", message));
    std::_Exit(3);
  }
}

}  // namespace tazza
