// Three steps: read in the argument files, up to the word that names the program; let
// Boost.Program_options pair the options with their values; apply each in order, as the table says.
#include "vm/launcher/command_line.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <cstdlib>

#include "vm/core/flags.h"
#include "vm/launcher/options.h"
#include "vm/launcher/quoting.h"
#include "vm/launcher/text.h"

namespace tazza::launcher {
namespace {

namespace po = boost::program_options;

// The words of one source of options, divided where the options end.
class Source {
 public:
  // `variable` is empty for the command line itself.
  Source(const Words& words, std::string_view variable) : variable(variable) {
    for (const std::string& word : words) {
      if (!readsFiles_ || !operands.empty() || word.size() < 2 || word[0] != '@') {
        add(word);
      } else if (word[1] == '@') {
        add(word.substr(1));
      } else {
        addFile(word.substr(1));
      }
    }
  }

  std::string_view variable;
  Words options;
  Words operands;

 private:
  void addFile(const std::string& path) {
    const std::optional<std::string> text = readTextFile(path);
    if (!text) {
      throw LaunchError("Error: could not open `" + path + "'");
    }
    for (const std::string& word : splitArgumentFile(*text)) {
      add(word);
    }
  }

  void add(const std::string& word) {
    constexpr std::string_view kJoinedModule = "--module=";
    if (awaitsValue_) {
      options.push_back(word);
      awaitsValue_ = false;
    } else if (!operands.empty() || !word.starts_with('-')) {
      operands.push_back(word);
    } else if (word.starts_with(kJoinedModule)) {
      options.emplace_back("--module");
      operands.push_back(word.substr(kJoinedModule.size()));
    } else {
      const Spelling* spelling = findSpelling(word);
      awaitsValue_ = spelling != nullptr && spelling->option->takesNextWord();
      readsFiles_ = readsFiles_ && word != "--disable-@files";
      options.push_back(word);
    }
  }

  bool readsFiles_ = true;
  bool awaitsValue_ = false;
};

Source sourceOf(const OptionVariable& variable) {
  const std::optional<Words> words = splitVariable(variable.text);
  if (!words) {
    throw LaunchError(
        fmt::format("Error: Unmatched quote in environment variable {}", variable.name));
  }
  return {*words, variable.name};
}

// Whether it has the GNU form that Boost knows: --name, --name value or --name=value.
bool isLong(const Spelling& spelling) {
  return spelling.text.starts_with("--") && !spelling.isJoined;
}

po::options_description describeLongOptions() {
  po::options_description description;
  for (const Spelling& spelling : allSpellings()) {
    if (isLong(spelling)) {
      description.add_options()(std::string(spelling.text.substr(2)).c_str(),
                                new po::untyped_value(!spelling.option->takesNextWord()));
    }
  }
  return description;
}

// The spelling of a word such as --add-opens=m/p=n.
const Spelling* findSpellingBeforeValue(std::string_view word) {
  const Spelling* spelling = findSpelling(word.substr(0, word.find('=')));
  return spelling != nullptr && isLong(*spelling) && spelling->option->takesNextWord() ? spelling
                                                                                       : nullptr;
}

// Boost's extra style parser, for the forms that are Java's own (-cp path, -Xmx1g, -XX:+Inline)
// and for words that are no option at all. The key keeps its dash, so it is no long option's.
// It also takes --name value, where Boost would read an empty value as an ambiguous option.
std::vector<po::option> parseJavaStyle(Words& words) {
  const std::string& word = words.front();
  const Spelling* spelling = findSpelling(word);
  if (spelling != nullptr ? isLong(*spelling) && !spelling->option->takesNextWord()
                          : findSpellingBeforeValue(word) != nullptr) {
    return {};
  }
  po::option option(spelling != nullptr ? std::string(spelling->text) : word, {});
  option.original_tokens = {word};
  if (spelling != nullptr && spelling->isJoined) {
    option.value = {word.substr(spelling->text.size())};
  } else if (spelling != nullptr && spelling->option->takesNextWord() && words.size() > 1) {
    option.value = {words[1]};
    option.original_tokens.push_back(words[1]);
  }
  words.erase(words.begin(), words.begin() + std::ssize(option.original_tokens));
  return {option};
}

[[noreturn]] void refuseUnknown(std::string_view word) {
  std::vector<Candidate> candidates;
  for (const Spelling& spelling : allSpellings()) {
    candidates.push_back({spelling.text, spelling.usage()});
  }
  // A value would drown the name: -xmx512m is as near to -Xmx as -xmx is.
  const std::string_view name = word.substr(0, word.find_first_of("=0123456789"));
  refuseVmOption(
      fmt::format("Unrecognized option: {}\n{}", word, suggestNearest(name, candidates)));
}

[[noreturn]] void refuseMissingValue(const Spelling& spelling) {
  throw LaunchError(fmt::format("Error: {} requires {}", spelling.text, spelling.option->required));
}

std::vector<po::option> pairWithValues(const Words& words) {
  using namespace po::command_line_style;
  const po::options_description description = describeLongOptions();
  try {
    return po::command_line_parser(words)
        .options(description)
        .style(allow_long | long_allow_adjacent | long_allow_next)
        .extra_style_parser(parseJavaStyle)
        .allow_unregistered()
        .run()
        .options;
  } catch (const po::invalid_command_line_syntax& error) {
    const Spelling* spelling = findSpelling(error.get_option_name());
    if (spelling != nullptr && spelling->option->takesNextWord()) {
      refuseMissingValue(*spelling);
    }
    refuseVmOption(error.what());
  }
}

// As the library's source launcher and RuntimeMXBean expect it: in one word, under its last name.
std::string asVmArgument(const Spelling& spelling, const po::option& parsed) {
  const std::string_view names = spelling.option->spellings;
  return spelling.option->takesNextWord()
             ? fmt::format("{}={}", names.substr(names.rfind(' ') + 1), parsed.value.front())
             : parsed.original_tokens.front();
}

Scope apply(Command& command, const po::option& parsed) {
  const std::string& word = parsed.original_tokens.front();
  const Spelling* spelling = findSpelling(parsed.unregistered ? word : "--" + parsed.string_key);
  if (spelling == nullptr) {
    if (command.ignoreUnrecognizedFlags && word.starts_with("-X")) {
      return Scope::Vm;
    }
    refuseUnknown(word);
  }
  const std::string value = parsed.value.empty() ? "" : parsed.value.front();
  if (spelling->option->takesNextWord() && (parsed.value.empty() || value.starts_with('-'))) {
    refuseMissingValue(*spelling);
  }
  spelling->option->apply(command, value);
  if (spelling->scope == Scope::Vm) {
    command.boot.vmArguments.push_back(asVmArgument(*spelling, parsed));
  }
  return spelling->scope;
}

void applyAll(Command& command, const Source& source) {
  const bool isVariable = !source.variable.empty();
  for (const po::option& parsed : pairWithValues(source.options)) {
    if (apply(command, parsed) == Scope::OneLaunch && isVariable) {
      throw LaunchError(fmt::format("Error: Option {} is not allowed in environment variable {}",
                                    parsed.original_tokens.front(), source.variable));
    }
  }
  if (!isVariable) {
    command.options = source.options;
    command.operands = source.operands;
  } else if (!source.operands.empty()) {
    throw LaunchError(fmt::format("Error: Cannot specify main class in environment variable {}",
                                  source.variable));
  }
}

void checkHeapSizes(const Flags& flags) {
  if (flags.MaxHeapSize != 0 && flags.InitialHeapSize > flags.MaxHeapSize) {
    throw LaunchError(
        "Error occurred during initialization of VM\n"
        "Initial heap size set to a larger value than the maximum heap size");
  }
}

}  // namespace

std::string OptionVariable::note() const {
  return fmt::format("{}Picked up {}: {}\n", name == "JDK_JAVA_OPTIONS" ? "NOTE: " : "", name,
                     text);
}

std::vector<OptionVariable> optionVariables() {
  std::vector<OptionVariable> variables;
  for (const char* name : {"JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"}) {
    if (const char* text = std::getenv(name)) {
      variables.push_back({name, text, name[0] == '_'});
    }
  }
  return variables;
}

Command parseCommandLine(const Words& arguments, const std::vector<OptionVariable>& variables) {
  std::vector<Source> sources = {Source(arguments, "")};
  for (const OptionVariable& variable : variables) {
    sources.insert(sources.end() - (variable.overridesCommandLine ? 0 : 1), sourceOf(variable));
  }

  Command command;
  command.ignoreUnrecognizedFlags = std::any_of(sources.begin(), sources.end(), [](auto& source) {
    const Words& words = source.options;
    return std::count(words.begin(), words.end(), "-XX:+IgnoreUnrecognizedVMOptions") > 0;
  });
  for (const Source& source : sources) {
    applyAll(command, source);
  }
  checkHeapSizes(command.flags);
  return command;
}

}  // namespace tazza::launcher
