#include "vm/launcher/logs.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "interpreter/interpreter.h"
#include "vm/launcher/text.h"
#include "vm/launcher/vm_flags.h"
#include "vm/report/class_dump.h"
#include "vm/report/command_review.h"
#include "vm/report/machine_code.h"
#include "vm/report/run_report.h"
#include "vm/report/text_log.h"
#include "vm/report/vm_statistics.h"
#include "vm/report/xml_log.h"

namespace tazza::launcher {
namespace {

std::unique_ptr<report::OutputFile> create(std::string path) {
  if (const size_t at = path.find("%p"); at != std::string::npos) {
    path.replace(at, 2, fmt::format("pid{}", getpid()));
  }
  auto file = std::make_unique<report::OutputFile>(path);
  if (const std::string failure = file->failure(); !failure.empty()) {
    throw LaunchError("Error: " + failure);
  }
  return file;
}

bool isPage(std::string_view path) { return lowerCase(path).ends_with(".html"); }

void checkOptions(const Command& command) {
  for (const std::string& path : command.reports) {
    if (!isPage(path) && !lowerCase(path).ends_with(".json")) {
      throw LaunchError(fmt::format(
          "Error: --report requires a name that ends in .html or .json, not '{}'", path));
    }
  }
  const auto prints = [](const CompileOrder& order) {
    return order.command == CompileCommand::Print;
  };
  if (command.flags.PrintAssembly || std::ranges::any_of(command.compileOrders, prints)) {
    if (const std::string failure = report::openDisassembler(); !failure.empty()) {
      throw LaunchError("Error: printing machine code needs the Zydis library: " + failure);
    }
  }
}

report::LogOptions logOptionsOf(const Command& command, report::OutputFile* file) {
  return {.classes = command.logClasses || flags.TraceClassLoadCause,
          .loadCauses = flags.TraceClassLoadCause,
          .inflations = flags.TraceInflation,
          .tables = flags.PrintVtables,
          .collections = flags.PrintGC,
          .compiles = flags.PrintCompilation,
          .inlining = flags.PrintInlining,
          .assembly = flags.PrintAssembly,
          .listings = flags.PrintIR,
          .exclusions = flags.PrintCompilation && !command.quiet,
          .deoptimizations = flags.TraceDeoptimization,
          .caches = flags.TraceICs,
          .callSites = flags.TraceInvokeDynamic,
          .profiles = flags.PrintMethodData,
          .prefix = command.logPrefix,
          .file = file};
}

// Without --source-path: the usual places, and the folder of a source file that is being run.
Words sourceFoldersOf(const Command& command) {
  if (!command.sourcePath.empty()) {
    const std::vector<std::string_view> folders = split(command.sourcePath, ':');
    return {folders.begin(), folders.end()};
  }
  Words folders = {".", "src", "src/main/java"};
  if (!command.operands.empty() && command.operands.front().ends_with(".java")) {
    folders.insert(folders.begin(), std::filesystem::path(command.operands.front()).parent_path());
  }
  return folders;
}

}  // namespace

Logs::Logs(Command& command) : command_(command) {
  checkOptions(command);
  if (std::error_code error;
      !command.classDumpFolder.empty() &&
      (std::filesystem::create_directories(command.classDumpFolder, error), error)) {
    throw LaunchError(fmt::format("Error: could not make the folder {}: {}",
                                  command.classDumpFolder, error.message()));
  }
  const bool hasXml = command.flags.LogCompilation;
  if (hasXml) {
    xml_ = create(command.xmlLogFile.empty() ? "hotspot_%p.log" : command.xmlLogFile);
  }
  if (const std::string& path =
          command.logFile.empty() && !hasXml ? command.xmlLogFile : command.logFile;
      !path.empty()) {
    text_ = create(path);
  }
  for (const std::string& path : command.reports) {
    reports_.push_back(create(path));
  }
}

// The listeners and their files last as long as the process: daemon threads publish until it ends.
void Logs::start() {
  static auto& log = *new report::TextLog(logOptionsOf(command_, text_.release()));
  log.write(command_.echo + (flags.PrintFlagsFinal ? listFlags(flags) : ""));
  log.listen();
  if (!command_.compileOrders.empty()) {
    report::reviewCompileCommands(command_.compileOrders);
  }
  if (!command_.classDumpFolder.empty()) {
    report::dumpGeneratedClasses(command_.classDumpFolder);
  }
  if (xml_) {
    report::logCompilationTo(*xml_.release());
  }
  if (!reports_.empty()) {
    report::ReportOptions options{command_.options, command_.operands, sourceFoldersOf(command_)};
    for (size_t index = 0; index < reports_.size(); ++index) {
      (isPage(command_.reports[index]) ? options.pages : options.data)
          .push_back(reports_[index].release());
    }
    report::reportRun(std::move(options));
  }
  if (flags.PrintVMStatistics) {
    report::startSampling(interpreter::isDispatchLoop);
    command_.boot.beforeExit.emplace_back([](Thread&) { log.write(report::vmStatistics()); });
  }
  if (events::wanted()) {
    command_.boot.beforeExit.emplace_back([](Thread&) { events::publish(events::Exiting{}); });
  }
}

}  // namespace tazza::launcher
