#include "vm/launcher/closed_world_options.h"

#include <fmt/core.h>
#include <unistd.h>

#include <ctime>

#include "reflect/inflation.h"
#include "vm/core/fatal.h"
#include "vm/launcher/text.h"
#include "vm/report/output_file.h"
#include "vm/report/printable.h"

namespace tazza::launcher {
namespace {

using closed_world::File;

constexpr std::string_view kThrowErrors = "ThrowMissingRegistrationErrors";
constexpr std::string_view kReportingMode = "MissingRegistrationReportingMode";

// The options that take a list of paths. The first takes folders.
constexpr std::pair<std::string_view, std::optional<File>> kPathOptions[] = {
    {"ConfigurationFileDirectories", std::nullopt},
    {"ReflectionConfigurationFiles", File::Reflection},
    {"JNIConfigurationFiles", File::Jni},
    {"DynamicProxyConfigurationFiles", File::Proxy},
    {"ResourceConfigurationFiles", File::Resource},
    {"SerializationConfigurationFiles", File::Serialization},
    {"SerializationDenyConfigurationFiles", File::Deny}};

[[noreturn]] void refuseHostedOption(std::string_view option) {
  std::vector<Candidate> known = {{kThrowErrors, fmt::format("-H:+{}", kThrowErrors)},
                                  {kReportingMode, fmt::format("-H:{}=Warn", kReportingMode)}};
  for (const auto& [name, file] : kPathOptions) {
    known.push_back({name, fmt::format("-H:{}=<path>,...", name)});
  }
  refuseVmOption(fmt::format("Unrecognized option: -H:{}\n{}", report::printable(option),
                             suggestNearest(nameAndValue(option).first, known)));
}

bool readPaths(closed_world::Settings& settings, std::string_view name, std::string_view paths) {
  for (const auto& [known, file] : kPathOptions) {
    if (name != known) continue;
    for (const std::string_view path : split(paths, ',')) {
      if (path.empty()) continue;
      if (file) {
        settings.files.emplace_back(*file, path);
      } else {
        settings.folders.emplace_back(path);
      }
    }
    return !paths.empty();
  }
  return false;
}

std::string expandPlaceholders(std::string folder) {
  char now[sizeof "20000101T000000Z"];
  const std::time_t seconds = std::time(nullptr);
  std::strftime(now, sizeof now, "%Y%m%dT%H%M%SZ", std::gmtime(&seconds));
  for (const auto& [placeholder, text] :
       {std::pair<std::string_view, std::string>{"{pid}", std::to_string(getpid())},
        {"{datetime}", now}}) {
    for (size_t at = 0; (at = folder.find(placeholder, at)) != std::string::npos;) {
      folder.replace(at, placeholder.size(), text);
    }
  }
  return folder;
}

void warn(std::string_view text) { report::warn(report::printable(text)); }

void fail(std::string_view text) { exitWithError("Error: " + report::printable(text)); }

}  // namespace

void readHostedOption(Command& command, std::string_view option) {
  closed_world::Settings& settings = command.closedWorld;
  const auto [name, value] = nameAndValue(option);
  if (option.find_first_of("+-") == 0 && option.substr(1) == kThrowErrors) {
    settings.throwsErrors = option.starts_with('+');
    if (!settings.throwsErrors) return;
  } else if (name == kReportingMode) {
    if (value != "Warn" && value != "Throw") {
      refuseVmOption(fmt::format("Error: -H:{} takes Warn or Throw, not '{}'", name,
                                 report::printable(value)));
    }
    settings.onlyWarns = value == "Warn";
  } else if (!readPaths(settings, name, value)) {
    refuseHostedOption(option);
  }
  command.flags.ClosedWorldReflection = true;
}

void readAgentOptions(Command& command, std::string_view options) {
  closed_world::Settings& settings = command.closedWorld;
  for (const std::string_view option : split(options, ',')) {
    const auto [name, folder] = nameAndValue(option);
    settings.merges = name == "config-merge-dir";
    if ((!settings.merges && name != "config-output-dir") || folder.empty() ||
        !settings.recordFolder.empty()) {
      refuseVmOption(
          fmt::format("Error: tazza's native-image-agent takes one option, "
                      "config-output-dir=<folder> or config-merge-dir=<folder>, and so not '{}'",
                      report::printable(option)));
    }
    settings.recordFolder = expandPlaceholders(std::string(folder));
  }
}

void prepareInterceptions(Command& command) {
  closed_world::Settings& settings = command.closedWorld;
  settings.enforces = command.flags.ClosedWorldReflection;
  settings.warn = warn;
  settings.fail = fail;
  if (settings.enforces || !settings.recordFolder.empty()) {
    closed_world::configure(settings);
    command.boot.beforeExit.emplace_back([](Thread&) { closed_world::finish(); });
    command.usesImage = false;
  }
  if (command.flags.TraceInflation) {
    reflect::traceInflation();
    command.usesImage = false;
  }
}

}  // namespace tazza::launcher
