#include "vm/launcher/wiring.h"

#include <fmt/core.h>

#include <algorithm>

#include "interpreter/interpreter.h"
#include "jit/compiler.h"
#include "reflect/linker.h"
#include "vm/core/flags.h"
#include "vm/core/out_of_memory.h"
#include "vm/launcher/address_limit.h"
#include "vm/launcher/closed_world_options.h"
#include "vm/launcher/jdk_finder.h"
#include "vm/launcher/logs.h"
#include "vm/report/crash_report.h"
#include "vm/report/output_file.h"

namespace tazza::launcher {
namespace {

void connectParts(Command& command) {
  outOfMemoryCommands = command.outOfMemoryCommands;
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

void checkCodeCacheSize(const Flags& wanted) {
  constexpr int64_t kLeastKiB = 16;  // The stubs must fit.
  if (wanted.ReservedCodeCacheSize < kLeastKiB * int64_t{kKiB}) {
    refuseVmOption(fmt::format("Invalid ReservedCodeCacheSize: {}. Must be at least {}k.",
                               wanted.ReservedCodeCacheSize, kLeastKiB));
  }
}

// On HotSpot these properties start an agent, which nobody should be left waiting for.
void warnOfRemoteManagement(const jdk::BootOptions& options) {
  if (std::any_of(options.properties.begin(), options.properties.end(), [](const auto& property) {
        return property.first.starts_with("com.sun.management.");
      })) {
    report::warn("the com.sun.management properties start no JMX agent");
  }
}

}  // namespace

void prepareVm(Command& command) {
  command.boot.javaHome = findJdk(JdkPlaces::ofThisProcess(command.jdk));
  checkCodeCacheSize(command.flags);
  Logs logs(command);
  command.boot.logsClasses = command.logClasses;
  warnOfRemoteManagement(command.boot);
  report::reportCrashes();
  flags = command.flags;
  fitAddressLimit();
  std::ranges::for_each(command.compileOrders, addCompileCommand);
  connectParts(command);
  prepareInterceptions(command);
  logs.start();
}

}  // namespace tazza::launcher
