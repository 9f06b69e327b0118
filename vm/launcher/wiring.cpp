#include "vm/launcher/wiring.h"

#include <unistd.h>

#include <algorithm>

#include "interpreter/interpreter.h"
#include "jit/compiler.h"
#include "reflect/linker.h"
#include "vm/core/flags.h"
#include "vm/launcher/jdk_finder.h"
#include "vm/launcher/vm_flags.h"
#include "vm/report/crash_report.h"
#include "vm/report/text_log.h"
#include "vm/report/vm_statistics.h"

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
  engine.findAppendedClass = jdk::findAppendedClass;
  engine.linkCallSite = reflect::linkCallSite;
  engine.linkHandleCall = reflect::linkHandleCall;
  engine.linkConstant = reflect::linkConstant;
  if (flags.UseCompiler) {
    jit::initialize();
    command.boot.beforeExit.emplace_back(jit::shutDown);
  }
}

// On HotSpot these properties start an agent, which nobody should be left waiting for.
void warnOfRemoteManagement(const jdk::BootOptions& options) {
  if (std::any_of(options.properties.begin(), options.properties.end(), [](const auto& property) {
        return property.first.starts_with("com.sun.management.");
      })) {
    report::writeFully(STDERR_FILENO,
                       "tazza warning: the com.sun.management properties start no JMX agent\n");
  }
}

}  // namespace

void prepareVm(Command& command) {
  command.boot.javaHome = findJdk(JdkPlaces::ofThisProcess(command.jdk));
  command.boot.logsClasses = command.logClasses;
  warnOfRemoteManagement(command.boot);
  report::reportCrashes();
  static auto& log = *new report::TextLog(logOptionsOf(command));
  log.write(command.echo + (command.flags.PrintFlagsFinal ? listFlags(command.flags) : ""));
  log.listen();
  connectParts(command);
  if (flags.PrintVMStatistics) {
    command.boot.beforeExit.emplace_back([](Thread&) { log.write(report::vmStatistics()); });
  }
}

}  // namespace tazza::launcher
