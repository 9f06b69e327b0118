// Every option but the flags of vm/core/flags.h, in one table that gives both the parser and the
// help. The first spelling that fits a word wins, so -XX:LogFile= must come before -XX:.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "vm/launcher/command.h"

namespace tazza::launcher {

struct Option {
  // With spaces between them. One that ends in `*` has its value joined on, as in -Xmx1g.
  std::string_view spellings;
  std::string_view valueName;
  std::string_view help;
  void (*apply)(Command& command, std::string_view value);
  // If the value is the next word: what to ask for when it is missing.
  std::string_view required = {};

  bool takesNextWord() const { return !required.empty(); }
};

enum class Scope : uint8_t {
  OneLaunch,  // It says what to do, so an environment variable may not hold it.
  Launcher,
  Vm  // The program can ask for it.
};

struct Section {
  std::string_view title;
  std::span<const Option> options;
  Scope scope;
};

std::span<const Section> allSections();

struct Spelling {
  std::string_view text;  // Without the `*`.
  bool isJoined;
  const Option* option;
  Scope scope;

  std::string usage() const;
};

const std::vector<Spelling>& allSpellings();
// Null if `word` is no option.
const Spelling* findSpelling(std::string_view word);

}  // namespace tazza::launcher
