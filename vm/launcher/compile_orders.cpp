#include "vm/launcher/compile_orders.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "vm/launcher/text.h"

namespace tazza::launcher {
namespace {

constexpr std::string_view kSeparators = ", \t";

std::string unknownVerb(std::string_view word) {
  std::vector<Candidate> candidates = {{"quiet", "quiet"}};
  for (const std::string_view name : kCompileCommandNames) {
    candidates.push_back({name, std::string(name)});
  }
  return fmt::format("Unrecognized option '{}'\n{}", word, suggestNearest(word, candidates));
}

// Takes a closing "true" or "false" off `text`.
bool takeValue(std::string_view& text) {
  const size_t separator = text.find_last_of(kSeparators);
  const std::string last = lowerCase(text.substr(separator + 1));
  if (separator != std::string_view::npos && (last == "true" || last == "false")) {
    text = text.substr(0, separator);
  }
  return last != "false";
}

// `place` is empty, or says where in a file the line is.
void readLine(Command& command, std::string_view line, std::string_view place) {
  const auto refuse = [&](std::string_view why) {
    refuseVmOption(
        fmt::format("CompileCommand: An error occurred during parsing{}\nError: {}\nLine: '{}'\n"
                    "Usage: "
                    "-XX:CompileCommand=<exclude|dontinline|inline|compileonly|print|log>,<package."
                    "Class::method>",
                    place, why, line));
  };
  const std::string_view word = line.substr(0, line.find_first_of(kSeparators));
  const std::string name = lowerCase(word);
  if (name == "quiet") {
    if (word != line) {
      refuse("quiet takes no pattern");
    }
    command.quiet = true;
    return;
  }
  // An older form has the command last: option,<pattern>,PrintInlining.
  if (const size_t last = line.find_last_of(kSeparators);
      name == "option" && last != word.size() && word != line) {
    return readLine(
        command,
        fmt::format("{}{}", line.substr(last + 1), line.substr(word.size(), last - word.size())),
        place);
  }
  const auto* verb = std::ranges::find(kCompileCommandNames, name, lowerCase);
  if (verb == std::end(kCompileCommandNames)) {
    return refuse(unknownVerb(word));
  }
  std::string_view methods = line.substr(word.size());
  const bool enabled = takeValue(methods);
  const auto parsed = MethodPattern::parse(methods);
  if (!parsed) {
    return refuse(parsed.error());
  }
  const MethodPattern& pattern = *parsed;
  command.compileOrders.push_back(
      {static_cast<CompileCommand>(verb - kCompileCommandNames), pattern, enabled});
  if (!command.quiet) {
    command.echo += fmt::format("CompileCommand: {0} {1}.{2}{3} bool {0} = {4}\n", *verb,
                                pattern.className, pattern.methodName, pattern.descriptor, enabled);
  }
}

}  // namespace

void readCompileCommand(Command& command, std::string_view line) {
  readLine(command, trim(line), "");
}

void readCompileCommandFile(Command& command, std::string_view path) {
  const std::optional<std::string> text = readTextFile(std::string(path));
  if (!text) {
    refuseVmOption(fmt::format("Error: could not open the CompileCommandFile `{}'", path));
  }
  int number = 0;
  for (std::string_view line : split(*text, '\n')) {
    number++;
    line = trim(line.substr(0, line.find('#')));
    if (!line.empty()) {
      readLine(command, line, fmt::format(" of {}, line {}", path, number));
    }
  }
}

void readLogPattern(Command& command, std::string_view pattern) {
  const bool wasQuiet = std::exchange(command.quiet, true);
  readLine(command, fmt::format("log,{}", pattern), "");
  command.quiet = wasQuiet;
}

void readCompileOnly(Command& command, std::string_view patterns) {
  for (const std::string_view pattern : split(patterns, ',')) {
    // This flag may leave out either the class or the method.
    const bool hasNoClass = pattern.starts_with("::") || pattern.starts_with('.');
    const bool hasNoMethod =
        !pattern.empty() && pattern.find_first_of(":. ") == std::string_view::npos;
    readLine(
        command,
        fmt::format("compileonly,{}{}{}", hasNoClass ? "*" : "", pattern, hasNoMethod ? "::*" : ""),
        "");
  }
}

}  // namespace tazza::launcher
