// Method patterns, and the list of orders that use them. The list is fixed before the VM starts, so
// any thread reads it without a lock.
#include "vm/core/compile_commands.h"

#include <algorithm>
#include <vector>

#include "vm/core/classes/class.h"

namespace tazza {
namespace {

constexpr size_t kAbsent = std::string_view::npos;
constexpr std::string_view kSeparators = " \t,";

// Never destroyed: the compiler's thread may still be asking when the process ends.
std::vector<CompileOrder>& orders() {
  static auto* all = new std::vector<CompileOrder>;
  return *all;
}

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kSeparators), text.size()));
  return text.substr(0, text.find_last_not_of(kSeparators) + 1);
}

std::string withSlashes(std::string_view name) {
  std::string result(name);
  std::replace(result.begin(), result.end(), '.', '/');
  return result;
}

std::string_view withoutWildcards(std::string_view pattern) {
  pattern.remove_prefix(pattern.starts_with('*') ? 1 : 0);
  pattern.remove_suffix(pattern.ends_with('*') ? 1 : 0);
  return pattern;
}

bool matchesName(std::string_view pattern, std::string_view name) {
  const std::string_view fixed = withoutWildcards(pattern);
  if (pattern.starts_with('*')) {
    return pattern.ends_with('*') ? name.find(fixed) != kAbsent : name.ends_with(fixed);
  }
  return pattern.ends_with('*') ? name.starts_with(fixed) : name == fixed;
}

// Null if the pattern is well formed.
const char* faultIn(const MethodPattern& pattern) {
  for (std::string_view name : {pattern.className, pattern.methodName}) {
    if (name.empty() || name.find_first_of(" \t,:;[)\"'") != kAbsent) {
      return "Could not parse method pattern";
    }
    if (withoutWildcards(name).find('*') != kAbsent) {
      return "Embedded * not allowed";
    }
  }
  if (pattern.methodName.find_first_of("./") != kAbsent ||
      pattern.descriptor.find_first_of(kSeparators) != kAbsent) {
    return "Could not parse method pattern";
  }
  return pattern.descriptor.find('*') != kAbsent ? "Wildcard * not allowed in signature" : nullptr;
}

}  // namespace

std::expected<MethodPattern, std::string> MethodPattern::parse(std::string_view text) {
  const size_t descriptorAt = std::min(text.find('('), text.size());
  const std::string_view names = trimmed(text.substr(0, descriptorAt));

  size_t classEnd = names.find("::");
  const size_t separatorLength = classEnd == kAbsent ? 1 : 2;
  if (classEnd == kAbsent) {
    classEnd = names.find_first_of(kSeparators);
  }
  if (classEnd == kAbsent) {
    classEnd = names.find('.');
    // Otherwise `java.lang.String` would silently mean a method named String.
    if (classEnd != names.rfind('.')) {
      return std::unexpected("Method pattern uses multiple '.' in pattern");
    }
  }
  if (classEnd == kAbsent) {
    return std::unexpected("Could not parse method pattern");
  }

  MethodPattern pattern{withSlashes(trimmed(names.substr(0, classEnd))),
                        std::string(trimmed(names.substr(classEnd + separatorLength))),
                        withSlashes(trimmed(text.substr(descriptorAt)))};
  if (const char* fault = faultIn(pattern)) {
    return std::unexpected(fault);
  }
  return pattern;
}

bool MethodPattern::matches(std::string_view holder, std::string_view name,
                            std::string_view type) const {
  return matchesName(className, holder) && matchesName(methodName, name) &&
         type.starts_with(descriptor);
}

bool MethodPattern::matches(const Method& method) const {
  return matches(method.holder->name->text(), method.name->text(), method.descriptor->text());
}

bool MethodPattern::matchesClass(std::string_view holder) const {
  return matchesName(className, holder);
}

void addCompileCommand(CompileOrder order) { orders().push_back(std::move(order)); }

bool hasCompileCommand(CompileCommand command, const Method* method) {
  const auto latest = std::find_if(orders().rbegin(), orders().rend(), [&](const auto& order) {
    return order.command == command && order.pattern.matches(*method);
  });
  return latest != orders().rend() && latest->enabled;
}

bool anyCompileCommand(CompileCommand command) {
  return std::any_of(orders().begin(), orders().end(),
                     [&](const auto& order) { return order.command == command && order.enabled; });
}

bool isExcludedFromCompilation(const Method* method) {
  return hasCompileCommand(CompileCommand::Exclude, method) ||
         (anyCompileCommand(CompileCommand::CompileOnly) &&
          !hasCompileCommand(CompileCommand::CompileOnly, method));
}

}  // namespace tazza
