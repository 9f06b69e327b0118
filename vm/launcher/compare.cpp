#include "vm/launcher/compare.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "vm/launcher/text.h"
#include "vm/report/printable.h"
#include "vm/report/text_log.h"

namespace tazza::launcher {
namespace {

// `text` with each log line, mark and newline included, replaced by what `change` makes of it.
template <typename Change>
std::string changeLogLines(std::string_view text, std::string_view mark, Change change) {
  std::string result;
  for (size_t start = 0; (start = text.find(mark)) != std::string_view::npos;) {
    const size_t end = std::min(text.find('\n', start), text.size() - 1) + 1;
    result += text.substr(0, start);
    result += change(text.substr(start, end - start));
    text.remove_prefix(end);
  }
  return result += text;
}

Outcome run(const Command& command, const char* mode, const std::string& logMark,
            SharedInput& input) {
  Words arguments = {"--disable-@files"};  // They have been read in.
  std::remove_copy(command.options.begin(), command.options.end(), std::back_inserter(arguments),
                   "--compare");
  arguments.insert(arguments.end(), {mode, "--log-prefix=" + logMark + command.logPrefix});
  arguments.insert(arguments.end(), command.operands.begin(), command.operands.end());

  const bool watched = isatty(STDERR_FILENO) != 0;
  report::writeFully(STDERR_FILENO, watched ? fmt::format("Running with {}...", mode) : "");
  Outcome outcome = runSelf(std::move(arguments), input);
  report::writeFully(STDERR_FILENO, watched ? "\r\x1b[K" : "");
  return outcome;
}

}  // namespace

std::string firstDifference(const Outcome& interpreted, const Outcome& compiled,
                            std::string_view logMark) {
  const auto drop = [](std::string_view /*line*/) { return ""; };
  const std::string first = changeLogLines(interpreted.output, logMark, drop);
  const std::string second = changeLogLines(compiled.output, logMark, drop);
  if (first == second) {
    return interpreted.status == compiled.status
               ? ""
               : fmt::format("The exit codes differ: {} interpreted, {} compiled.\n",
                             interpreted.status, compiled.status);
  }
  const auto mismatch = std::mismatch(first.begin(), first.end(), second.begin(), second.end());
  const auto index = std::count(first.begin(), mismatch.first, '\n');
  const auto lineOf = [&](std::string_view text) {
    const std::string_view line = split(text, '\n')[index];
    const bool isPastEnd = line.data() == text.data() + text.size();
    return isPastEnd ? "(no more output)" : report::printable(line);
  };
  return fmt::format(
      "The outputs differ, first at line {}:\n  interpreted: {}\n  compiled:    {}\n", index + 1,
      lineOf(first), lineOf(second));
}

int compare(const Command& command) {
  const std::string logMark = fmt::format("\x1etazza log {}\x1e", getpid());
  SharedInput input;
  const Outcome interpreted = run(command, "-Xint", logMark, input);
  const Outcome compiled = run(command, "-Xmixed", logMark, input);

  const std::string shown = changeLogLines(
      compiled.output, logMark, [&](std::string_view line) { return line.substr(logMark.size()); });
  report::writeFully(STDOUT_FILENO, shown);
  report::writeFully(STDERR_FILENO, compiled.errors);

  const std::string difference = firstDifference(interpreted, compiled, logMark);
  const std::string agreement =
      compiled.status == 0
          ? "The outputs agree.\n"
          : fmt::format("The outputs agree, and both runs exit with {}.\n", compiled.status);
  report::writeFully(
      STDOUT_FILENO,
      fmt::format("\n{}interpreted {:9.3f} s\ncompiled    {:9.3f} s\nspeed-up    {:9.1f} x\n",
                  difference.empty() ? agreement : difference, interpreted.time.count(),
                  compiled.time.count(), interpreted.time / compiled.time));
  return difference.empty() ? compiled.status : 1;
}

}  // namespace tazza::launcher
