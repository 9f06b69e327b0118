// -XX:CompileCommand: what the user has ordered for particular methods.
#pragma once

#include <cstdint>
#include <expected>
#include <string>
#include <string_view>

namespace tazza {

struct Method;

enum class CompileCommand : uint8_t {
  Exclude,
  DontInline,
  Inline,
  CompileOnly,
  Print,
  PrintInlining,
  Log
};
// As the command line spells them.
constexpr std::string_view kCompileCommandNames[] = {
    "exclude", "dontinline", "inline", "compileonly", "print", "PrintInlining", "log"};

struct MethodPattern {
  // Each name may begin or end with `*`. The class name has slashes.
  std::string className;
  std::string methodName;
  std::string descriptor;  // A prefix, so empty for any.

  // Reads `p.A::m`, `p/A::m`, `p/A.m`, `p/A m` or `p/A,m`, each with or without a descriptor after
  // it. The other result says what is wrong.
  static std::expected<MethodPattern, std::string> parse(std::string_view text);

  bool matches(std::string_view holder, std::string_view name, std::string_view type) const;
  bool matches(const Method& method) const;
  bool matchesClass(std::string_view holder) const;
  bool operator==(const MethodPattern&) const = default;
};

struct CompileOrder {
  CompileCommand command;
  MethodPattern pattern;
  bool enabled = true;  // False takes an earlier order back, for the methods that this one names.
};

// Before the VM starts.
void addCompileCommand(CompileOrder order);

// Whether such a command names the method.
bool hasCompileCommand(CompileCommand command, const Method* method);

// Whether such a command has been given at all.
bool anyCompileCommand(CompileCommand command);

// Excluded, or left out by the compileonly commands.
bool isExcludedFromCompilation(const Method* method);

}  // namespace tazza
