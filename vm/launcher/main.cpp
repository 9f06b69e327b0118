// The one place that knows all the parts. It reads the command, connects the core to the parts
// above it, and starts the thread that boots the library and runs the program.
#include <fmt/core.h>
#include <pthread.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>

#include "interpreter/interpreter.h"
#include "jit/compiler.h"
#include "reflect/linker.h"
#include "vm/core/threads/thread_list.h"
#include "vm/launcher/command_line.h"
#include "vm/launcher/compare.h"
#include "vm/launcher/jdk_finder.h"
#include "vm/launcher/options.h"
#include "vm/launcher/program.h"
#include "vm/launcher/vm_flags.h"
#include "vm/report/text_log.h"

namespace tazza::launcher {
namespace {

report::LogOptions logOptionsOf(const Command& command) {
  return {.classes = command.logClasses,
          .collections = command.flags.PrintGC,
          .compiles = command.flags.PrintCompilation,
          .inlining = command.flags.PrintInlining,
          .listings = command.flags.PrintIR,
          .exclusions = command.flags.PrintCompilation && !command.quiet,
          .prefix = command.logPrefix};
}

void connectParts(Command& command) {
  flags = command.flags;
  for (const CompileOrder& order : command.compileOrders) {
    addCompileCommand(order);
  }
  engine.invoke = interpreter::invoke;
  engine.callNative = jdk::callNative;
  engine.verifyByInference = jdk::verifyByInference;
  engine.linkCallSite = reflect::linkCallSite;
  engine.linkHandleCall = reflect::linkHandleCall;
  engine.linkConstant = reflect::linkConstant;
  if (flags.UseCompiler) {
    jit::initialize();
    command.boot.beforeExit = jit::shutDown;
  }
}

struct Launch {
  Command& command;
  std::optional<Program> program;  // Null if only the version is wanted.
};

void* bootAndRun(void* argument) {
  const auto& [command, program] = *static_cast<Launch*>(argument);
  Thread& thread = jdk::boot(std::move(command.boot));
  if (!program || command.showVersion) {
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
  if (command.action != Action::Version) {
    launch.program = locateProgram(command);
  }
  command.boot.javaHome = findJdk(JdkPlaces::ofThisProcess(command.jdk));

  report::TextLog log(logOptionsOf(command));
  log.write(command.echo + (command.flags.PrintFlagsFinal ? listFlags(command.flags) : ""));
  log.listen();
  connectParts(command);
  runOnNewThread(launch);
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
      // Refuse a launch that cannot work once, rather than compare two refusals.
      locateProgram(command);
      findJdk(JdkPlaces::ofThisProcess(command.jdk));
      return compare(command);  // The run that is shown prints the notes.
    }
    report::writeFully(STDERR_FILENO, std::exchange(notes, ""));
    if (command.action == Action::Help) {
      report::writeFully(command.toStandardError ? STDERR_FILENO : STDOUT_FILENO, helpText());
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
