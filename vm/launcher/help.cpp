#include "vm/launcher/help.h"

#include <fmt/core.h>

#include "vm/launcher/options.h"
#include "vm/launcher/text.h"
#include "vm/launcher/vm_flags.h"

namespace tazza::launcher {
namespace {

constexpr std::string_view kOperands[] = {"<main class>", "<path/to/Main.class>",
                                          "<path/to/Main.java>", "-jar <jar>",
                                          "-m <module>[/<main class>]"};
constexpr std::string_view kArgumentFiles =
    "Among the options, @<file> stands for the words in that file.";

constexpr size_t kHelpColumn = 32;
constexpr size_t kHelpWidth = 100;

// The words of `text` on as many indented lines as they need.
std::string wrapped(std::string_view text) {
  std::string lines;
  std::string line = " ";
  for (const std::string_view word : split(text, ' ')) {
    if (line.size() + 1 + word.size() > kHelpWidth) {
      lines += line + '\n';
      line = " ";
    }
    line += fmt::format(" {}", word);
  }
  return lines + line;
}

std::string helpLine(const HelpRow& row) {
  const std::string usage = wrapped(row.usage);
  return usage.size() + 2 <= kHelpColumn
             ? fmt::format("{:{}}{}\n", usage, kHelpColumn, row.text)
             : fmt::format("{}\n{:{}}{}\n", usage, "", kHelpColumn, row.text);
}

std::string usageOf(const Option& option) {
  std::string usage;
  for (const Spelling& spelling : allSpellings()) {
    if (spelling.option == &option) {
      usage += (usage.empty() ? "" : ", ") + spelling.usage();
    }
  }
  return usage;
}

struct Topic {
  std::string_view title;
  std::vector<HelpRow> rows;
  std::string_view names = {};  // Those that need no explanation.
};

std::vector<Topic> allTopics() {
  std::vector<Topic> topics;
  for (const Section& section : allSections()) {
    topics.push_back({section.title, {}});
    for (const Option& option : section.options) {
      topics.back().rows.push_back({usageOf(option), std::string(option.help)});
    }
  }
  topics.push_back({"Flags, with their defaults (+ is on, - is off)", flagHelp()});
  topics.push_back({"Flags of HotSpot that are ignored with a warning", {}, kMissingDiagnostics});
  topics.push_back({"Flags of HotSpot that are accepted and ignored", {}, kIgnoredFlags});
  return topics;
}

// One line of plain text. Unescaped, roff may print a hyphen or a curly quote that no shell takes.
std::string roff(std::string_view text) {
  std::string line = "\\&";
  for (const char character : text) {
    switch (character) {
      case '\\': line += "\\e"; break;
      case '-': line += "\\-"; break;
      case '`': line += "\\(ga"; break;
      case '\'': line += "\\(aq"; break;
      default: line += character;
    }
  }
  return line;
}

constexpr const char* kManual = R"(.TH TAZZA 1 "" "tazza {version}"
.nh
.ad l
.SH NAME
tazza \- a Java virtual machine that explains its calls
.SH SYNOPSIS
{synopsis}.SH DESCRIPTION
.B tazza
runs Java 17 programs on the class library of the installed OpenJDK 17, with its own interpreter,
garbage collector and optimising compiler.
Its logs say how each call was dispatched, why it was or was not inlined, and what made compiled
code deoptimise.
.PP
{argumentFiles}
.SH OPTIONS
{options}.SH ENVIRONMENT
.TP
.B CLASSPATH
the class path, unless an option gives one
.TP
.B JAVA_HOME
the JDK to use, if it is version 17
.TP
.B JAVA_TOOL_OPTIONS, JDK_JAVA_OPTIONS, _JAVA_OPTIONS
more options; only the last overrides the command line
.TP
.B XDG_CACHE_HOME
where a start\-up image is kept if the installed one does not fit; by default $HOME/.cache
.SH FILES
Below the prefix of the installation:
.TP
.I lib/tazza
the start\-up image, and server/libjvm.so for java \-XXaltjvm
.TP
.I share/tazza/samples
short programs that each teach one thing
.TP
.I share/doc/tazza
the documentation
.SH SEE ALSO
.BR java (1)
)";

// Bash breaks words at : and =, and replaces only the last piece, which is $2. An option that is
// whole ends in a space. Where nothing matches, bash offers files.
constexpr const char* kCompletion = R"(# shellcheck shell=bash
# Made by tazza --print-completion.
_tazza() {{
  local line=${{COMP_LINE:0:COMP_POINT}} option options=(
{}  )
  local word=${{line##*[[:space:]]}}
  COMPREPLY=()
  for option in "${{options[@]}}"; do
    if [[ $word == -* && $option == "$word"* ]]; then
      COMPREPLY+=("${{option:${{#word}}-${{#2}}}}")
    fi
  done
  ((${{#COMPREPLY[@]}} == 0)) || compopt -o nospace
}}
complete -o default -F _tazza tazza
)";

}  // namespace

std::string helpText() {
  std::string text;
  for (const std::string_view operand : kOperands) {
    text += fmt::format("{} tazza [options] {} [arguments]\n", text.empty() ? "Usage:" : "   or ",
                        operand);
  }
  text += fmt::format("{}\n", kArgumentFiles);
  for (const Topic& topic : allTopics()) {
    text += fmt::format("\n{}:\n", topic.title);
    for (const HelpRow& row : topic.rows) {
      text += helpLine(row);
    }
    text += topic.names.empty() ? "" : wrapped(topic.names) + '\n';
  }
  return text;
}

std::string manualPage() {
  std::string synopsis;
  for (const std::string_view operand : kOperands) {
    synopsis += fmt::format(".B tazza\n[options] {} [arguments]\n.br\n", roff(operand));
  }
  std::string options;
  for (const Topic& topic : allTopics()) {
    options += fmt::format(".SS {}\n", roff(topic.title));
    for (const HelpRow& row : topic.rows) {
      options += fmt::format(".TP\n.B {}\n{}\n", roff(row.usage), roff(row.text));
    }
    options += topic.names.empty() ? "" : roff(topic.names) + '\n';
  }
  return fmt::format(kManual, fmt::arg("version", TAZZA_VERSION), fmt::arg("synopsis", synopsis),
                     fmt::arg("argumentFiles", kArgumentFiles), fmt::arg("options", options));
}

std::string bashCompletion() {
  std::string options;
  const auto offer = [&](std::string_view text, bool isWhole) {
    options += fmt::format("    '{}{}'\n", text, isWhole ? " " : "");
  };
  for (const Spelling& spelling : allSpellings()) {
    offer(spelling.text, !spelling.isJoined);
  }
  for (const HelpRow& flag : flagHelp()) {
    if (const size_t equals = flag.usage.find('='); equals != std::string::npos) {
      offer(flag.usage.substr(0, equals + 1), false);
    } else {
      const std::string name = flag.usage.substr(flag.usage.find(':') + 2);
      offer("-XX:+" + name, true);
      offer("-XX:-" + name, true);
    }
  }
  return fmt::format(kCompletion, options);
}

}  // namespace tazza::launcher
