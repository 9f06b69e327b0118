#include "vm/report/command_review.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "vm/core/classes/class.h"
#include "vm/report/output_file.h"
#include "vm/report/printable.h"
#include "vm/report/wording.h"

namespace tazza::report {
namespace {

std::string textOf(const CompileOrder& order) {
  const MethodPattern& pattern = order.pattern;
  return printable(
      fmt::format("'{},{}::{}{}'", kCompileCommandNames[static_cast<size_t>(order.command)],
                  withDots(pattern.className), pattern.methodName, pattern.descriptor));
}

// Excluding a part of what is to be compiled is no contradiction.
bool overrules(const CompileOrder& winner, const CompileOrder& loser) {
  using enum CompileCommand;
  return loser.command == Inline ? winner.command == DontInline || winner.command == Exclude
                                 : loser.command == CompileOnly && winner.command == Exclude &&
                                       loser.pattern == winner.pattern;
}

class Review {
 public:
  explicit Review(std::vector<CompileOrder> orders)
      : orders_(std::move(orders)), findings_(orders_.size()) {}

  void operator()(const events::Event& event) {
    if (const auto* load = std::get_if<events::ClassLoaded>(&event)) {
      for (size_t index = 0; index < orders_.size(); ++index) {
        examine(*load->klass, index);
      }
    } else if (std::holds_alternative<events::Exiting>(event)) {
      warnOfUnmatched();
    }
  }

 private:
  struct Finding {
    bool hasMatched = false;
    std::string hint;
    std::set<const CompileOrder*> overruledBy;
  };

  void examine(const Class& klass, size_t index) {
    const MethodPattern& pattern = orders_[index].pattern;
    Finding& finding = findings_[index];
    const std::string_view name = klass.name->text();
    if (pattern.matchesClass(name)) {
      if (!finding.hasMatched && !pattern.className.contains('*')) {
        finding.hint = nameOf(&klass) + " declares no such method";
      }
      for (const Method& method : klass.methods) {
        if (pattern.matches(method)) {
          finding.hasMatched = true;
          warnOfConflicts(method, index);
        }
      }
    } else if (finding.hint.empty() && name.ends_with(pattern.className) &&
               std::string_view("/$").find(name.rbegin()[std::ssize(pattern.className)]) !=
                   std::string_view::npos) {
      finding.hint = "a class needs its full name, such as " + nameOf(&klass);
    }
  }

  void warnOfConflicts(const Method& method, size_t index) {
    const auto applies = [&](const CompileOrder& order) {
      return order.enabled && order.pattern.matches(method) &&
             hasCompileCommand(order.command, &method);
    };
    const CompileOrder& order = orders_[index];
    for (const CompileOrder& other : orders_) {
      if (overrules(other, order) && applies(other) && applies(order) &&
          findings_[index].overruledBy.insert(&other).second) {
        warn(fmt::format("CompileCommand {} conflicts with {} for {}; the second wins",
                         textOf(order), textOf(other), nameOf(method)));
      }
    }
  }

  void warnOfUnmatched() const {
    for (size_t index = 0; index < orders_.size(); ++index) {
      if (const Finding& finding = findings_[index]; !finding.hasMatched) {
        warn(fmt::format("CompileCommand {} matched no method of any class that was loaded{}{}",
                         textOf(orders_[index]), finding.hint.empty() ? "" : ": ", finding.hint));
      }
    }
  }

  std::vector<CompileOrder> orders_;
  std::vector<Finding> findings_;
};

}  // namespace

void reviewCompileCommands(std::vector<CompileOrder> orders) {
  events::subscribe(Review(std::move(orders)));
}

}  // namespace tazza::report
