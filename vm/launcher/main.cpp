// The executable. It reads the command, and starts the thread that boots the library and runs the
// program.
#include <fmt/core.h>
#include <pthread.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "vm/core/threads/thread_list.h"
#include "vm/jdk/main_class.h"
#include "vm/launcher/command_line.h"
#include "vm/launcher/compare.h"
#include "vm/launcher/help.h"
#include "vm/launcher/image/image.h"
#include "vm/launcher/program.h"
#include "vm/launcher/wiring.h"
#include "vm/report/output_file.h"

namespace tazza::launcher {
namespace {

struct Launch {
  Command& command;
  std::optional<Program> program;  // Null unless the action is to run one.
};

void* bootAndRun(void* argument) {
  const auto& [command, program] = *static_cast<Launch*>(argument);
  if (command.action == Action::MakeImage) {
    makeImage(command.imageToMake, command.boot.javaHome);
  }
  Thread& thread = jdk::boot(std::move(command.boot));
  if (!command.settingsToShow.empty()) {
    jdk::showSettings(thread, command.settingsToShow);
  }
  if (command.action == Action::ListModules) {
    jdk::listModules(thread);
  }
  if (command.action == Action::Version || command.showVersion) {
    jdk::printVersion(thread, command.toStandardError);
  }
  if (!program) {
    std::_Exit(EXIT_SUCCESS);
  }
  jdk::runMain(thread, program->kind, program->name, program->arguments);
}

// The process's first thread will not do for Java: its stack is sized by ulimit, not by -Xss.
[[noreturn]] void runOnNewThread(Launch& launch) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, nativeStackSize(0));
  pthread_t thread;
  if (const int error = pthread_create(&thread, &attributes, bootAndRun, &launch)) {
    refuseVmOption(fmt::format("Could not start the main thread: {}", std::strerror(error)));
  }
  // That thread ends the process. What this one's frames hold lasts until then.
  while (true) {
    pause();
  }
}

[[noreturn]] void run(Command& command) {
  Launch launch{command, std::nullopt};
  if (command.action == Action::Run) {
    launch.program = locateProgram(command);
  }
  command.setProperty("sun.java.launcher", "SUN_STANDARD");
  if (command.action == Action::MakeImage) {
    command.flags = {.UseCompiler = false};
  }
  prepareVm(command);
  useImage(command);
  runOnNewThread(launch);
}

// Empty if the action needs a VM.
std::string helpFor(Action action) {
  switch (action) {
    case Action::Help: return helpText();
    case Action::Manual: return manualPage();
    case Action::Completion: return bashCompletion();
    default: return {};
  }
}

int launch(const Words& arguments) {
  const std::vector<OptionVariable> variables = optionVariables();
  std::string notes;
  for (const OptionVariable& variable : variables) {
    notes += variable.note();
  }
  try {
    Command command = parseCommandLine(arguments, variables);
    if (command.action == Action::Compare) {
      return compare(command);  // The run that is shown prints the notes.
    }
    report::writeFully(STDERR_FILENO, std::exchange(notes, ""));
    if (const std::string help = helpFor(command.action); !help.empty()) {
      report::writeFully(command.toStandardError ? STDERR_FILENO : STDOUT_FILENO, help);
      return EXIT_SUCCESS;
    }
    run(command);
  } catch (const LaunchError& error) {
    report::writeFully(STDERR_FILENO, notes + error.what() + '\n');
    return EXIT_FAILURE;
  }
}

}  // namespace
}  // namespace tazza::launcher

int main(int count, char** arguments) {
  return tazza::launcher::launch({arguments + std::min(count, 1), arguments + count});
}
