#include "vm/launcher/compare.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "vm/launcher/command_line.h"
#include "vm/launcher/jdk_finder.h"
#include "vm/launcher/program.h"
#include "vm/launcher/text.h"
#include "vm/report/output_file.h"
#include "vm/report/printable.h"
#include "vm/report/wording.h"

namespace tazza::launcher {
namespace {

constexpr int64_t kRunsInARace = 5;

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

struct Rival {
  std::string name;
  std::string executable;
  Words arguments;
  std::vector<double> seconds = {};  // In rising order.

  double median() const {
    return (seconds[seconds.size() / 2] + seconds[(seconds.size() - 1) / 2]) / 2;
  }
};

Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

class Lineup {
 public:
  // It refuses a launch that cannot work once, rather than compare refusals.
  Lineup(Command& command, const std::string& logMark)
      : command_(command),
        program_(locateProgram(command)),
        javaHome_(findJdk(JdkPlaces::ofThisProcess(command.jdk))),
        logPrefix_("--log-prefix=" + logMark + command.logPrefix) {}

  // Ours come first. One set of options alone races against the defaults.
  std::vector<Rival> rivals() const {
    std::vector<Rival> ours;
    std::vector<Rival> stock;
    for (const Words& options : command_.rivals) {
      if (!options.empty() && options.front() == "java") {
        stock.push_back(stockJava(options));
      } else {
        ours.push_back(tazza(options.empty() ? "default" : join(options, ' '), options));
      }
    }
    if (ours.empty()) {
      ours = {tazza("interpreted", {"-Xint"}), tazza("compiled", {"-Xmixed"})};
    } else if (ours.size() == 1 && stock.empty()) {
      ours.insert(ours.begin(), tazza("default", {}));
    }
    ours.insert(ours.end(), stock.begin(), stock.end());
    return ours;
  }

 private:
  Rival tazza(const std::string& name, const Words& own) const {
    Words arguments = {"--disable-@files"};  // They have been read in.
    for (auto word = command_.options.begin(); word != command_.options.end(); ++word) {
      if (*word == "--runs") {
        ++word;
      } else if (*word != "--compare" && !word->starts_with("--with=") &&
                 !word->starts_with("--runs=")) {
        arguments.push_back(*word);
      }
    }
    const Command check = parseCommandLine(own, {});
    if (check.action != Action::Run || !check.operands.empty()) {
      throw LaunchError(
          fmt::format("Error: --with takes options of the VM, or `java', not '{}'", name));
    }
    return {name, kThisExecutable,
            arguments + check.options + Words{logPrefix_} + command_.operands};
  }

  // It gets the shared options that concern the program, and not those that tune or log the VM.
  Rival stockJava(const Words& own) const {
    Words arguments = command_.boot.vmArguments;
    std::erase_if(arguments, [](const std::string& word) {
      return word.starts_with("-XX:") || word.starts_with("-Xlog") ||
             word.starts_with("-verbose") || word.starts_with("-H:") ||
             word.starts_with("-agentlib:native-image-agent");
    });
    arguments.insert(arguments.end(), own.begin() + 1, own.end());
    for (const auto& [property, value] : command_.boot.properties) {
      if (property == "java.class.path" && !value.empty()) {
        arguments = arguments + Words{"-cp", value};
      } else if (property == "jdk.internal.javac.source") {
        arguments = arguments + Words{"--source", value};
      }
    }
    switch (program_.kind) {
      case jdk::MainKind::Class: arguments.push_back(program_.name); break;
      case jdk::MainKind::Jar: arguments = arguments + Words{"-jar", program_.name}; break;
      case jdk::MainKind::Module: arguments = arguments + Words{"-m", program_.name}; break;
      case jdk::MainKind::Source: break;  // The file is the first argument.
    }
    return {join(own, ' '), javaHome_ + "/bin/java", arguments + program_.arguments};
  }

  const Command& command_;
  Program program_;
  std::string javaHome_;
  std::string logPrefix_;
};

Outcome run(Rival& rival, SharedInput& input, int64_t round, int64_t rounds) {
  const bool watched = isatty(STDERR_FILENO) != 0;
  report::writeFully(
      STDERR_FILENO,
      watched ? fmt::format("Run {} of {}: {:.50}...", round, rounds, rival.name) : "");
  Outcome outcome = runChild(rival.executable, rival.arguments, input);
  report::writeFully(STDERR_FILENO, watched ? "\r\x1b[K" : "");
  const double seconds = outcome.time.count();
  rival.seconds.insert(std::ranges::lower_bound(rival.seconds, seconds), seconds);
  return outcome;
}

std::string speedUpLines(const Rival& interpreted, const Rival& compiled) {
  return fmt::format("interpreted {:9.3f} s\ncompiled    {:9.3f} s\nspeed-up    {:9.1f} x\n",
                     interpreted.median(), compiled.median(),
                     interpreted.median() / compiled.median());
}

std::string tableOf(const std::vector<Rival>& rivals) {
  const std::string corner = report::counted(std::ssize(rivals.front().seconds), "run") + " each";
  size_t width = corner.size();
  for (const Rival& rival : rivals) {
    width = std::max(width, rival.name.size());
  }
  std::string table = fmt::format("{:{}} {:>10} {:>10} {:>10} {:>8} {:>10}\n", corner, width,
                                  "median", "fastest", "slowest", "spread", "speed-up");
  for (const Rival& rival : rivals) {
    const double fastest = rival.seconds.front();
    const double slowest = rival.seconds.back();
    table +=
        fmt::format("{:{}} {:8.3f} s {:8.3f} s {:8.3f} s {:6.0f} % {:8.2f} x\n", rival.name, width,
                    rival.median(), fastest, slowest, 100 * (slowest - fastest) / rival.median(),
                    rivals.front().median() / rival.median());
  }
  return table;
}

}  // namespace

std::string firstDifference(const Outcome& one, const Outcome& other, std::string_view logMark,
                            std::string_view oneName, std::string_view otherName) {
  const auto drop = [](std::string_view /*line*/) { return ""; };
  const std::string first = changeLogLines(one.output, logMark, drop);
  const std::string second = changeLogLines(other.output, logMark, drop);
  if (first == second) {
    return one.status == other.status ? ""
                                      : fmt::format("The exit codes differ: {} {}, {} {}.\n",
                                                    one.status, oneName, other.status, otherName);
  }
  const auto mismatch = std::mismatch(first.begin(), first.end(), second.begin(), second.end());
  const auto index = std::count(first.begin(), mismatch.first, '\n');
  const auto lineOf = [&](std::string_view name, std::string_view text) {
    const std::string_view line = split(text, '\n')[index];
    const bool isPastEnd = line.data() == text.data() + text.size();
    return fmt::format("  {:{}} {}\n", std::string(name) + ':',
                       std::max(oneName.size(), otherName.size()) + 1,
                       isPastEnd ? "(no more output)" : report::printable(line));
  };
  return fmt::format("The outputs differ, first at line {}:\n{}{}", index + 1,
                     lineOf(oneName, first), lineOf(otherName, second));
}

int compare(Command& command) {
  const std::string logMark = fmt::format("\x1etazza log {}\x1e", getpid());
  std::vector<Rival> rivals = Lineup(command, logMark).rivals();
  const int64_t rounds = command.runs.value_or(command.rivals.empty() ? 1 : kRunsInARace);
  SharedInput input;
  std::optional<Outcome> first;
  Outcome shown{};  // The last of ours.
  std::string difference;
  for (int64_t round = 1; round <= rounds; ++round) {
    for (Rival& rival : rivals) {
      const Outcome outcome = run(rival, input, round, rounds);
      if (!first) {
        first = outcome;
      } else if (difference.empty()) {
        difference = firstDifference(*first, outcome, logMark, rivals.front().name, rival.name);
      }
      if (rival.executable == kThisExecutable) {
        shown = outcome;
      }
    }
  }

  const auto unmarked = [&](std::string_view line) { return line.substr(logMark.size()); };
  report::writeFully(STDOUT_FILENO, changeLogLines(shown.output, logMark, unmarked));
  report::writeFully(STDERR_FILENO, shown.errors);
  const bool isPair = command.rivals.empty() && rounds == 1;
  const std::string agreement = shown.status == 0
                                    ? "The outputs agree.\n"
                                    : fmt::format("The outputs agree, and {} runs exit with {}.\n",
                                                  isPair ? "both" : "all", shown.status);
  report::writeFully(STDOUT_FILENO,
                     '\n' + (difference.empty() ? agreement : difference) +
                         (isPair ? speedUpLines(rivals[0], rivals[1]) : tableOf(rivals)));
  return difference.empty() ? shown.status : 1;
}

}  // namespace tazza::launcher
