// -XX:CompileCommand: what the user has ordered for particular methods.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>

namespace tazza {

struct Method;

enum class CompileCommand : uint8_t { Exclude, DontInline, Inline, CompileOnly };

struct MethodPattern {
  // Each name may begin or end with `*`. The class name has slashes.
  std::string className;
  std::string methodName;
  std::string descriptor;  // A prefix, so empty for any.

  // Reads `p.A::m`, `p/A::m`, `p/A.m`, `p/A m` or `p/A,m`, each with or without a descriptor after
  // it. The other result says what is wrong.
  static std::variant<MethodPattern, std::string> parse(std::string_view text);

  bool matches(std::string_view holder, std::string_view name, std::string_view type) const;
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

// Excluded, or left out by the compileonly commands.
bool isExcludedFromCompilation(const Method* method);

}  // namespace tazza
