#include "vm/report/text_log.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "vm/core/classes/class.h"
#include "vm/core/compile_commands.h"
#include "vm/report/compile_lines.h"
#include "vm/report/dispatch_tables.h"
#include "vm/report/machine_code.h"
#include "vm/report/method_data.h"
#include "vm/report/printable.h"
#include "vm/report/trace_lines.h"
#include "vm/report/wording.h"

namespace tazza::report {
namespace {

using std::chrono::milliseconds;

using report::isLogged;

// For std::visit on an event.
template <typename... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <typename... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

// A line in the form of HotSpot's -Xlog.
std::string taggedLine(milliseconds uptime, std::string_view tags, std::string_view message) {
  return fmt::format("[{}.{:03}s][info][{}] {}\n", uptime.count() / 1000, uptime.count() % 1000,
                     tags, message);
}

bool isLogged(const Class& klass) {
  return !anyCompileCommand(CompileCommand::Log) ||
         std::ranges::any_of(klass.methods, [](const Method& each) { return isLogged(each); });
}

// The library would drown some logs, so it appears in those only when a command names it.
template <typename Subject>
bool isInFocus(const Subject& subject, const Class& klass) {
  return anyCompileCommand(CompileCommand::Log) ? isLogged(subject) : belongsToProgram(klass);
}

bool isInFocus(const Method& method) { return isInFocus(method, *method.holder); }

std::string describe(const events::Collected& collection, int number) {
  return fmt::format("GC({}) Pause {} {}M->{}M({}M) {:.3f}ms", number,
                     collection.full ? "Full" : "Young", collection.usedBefore / kMiB,
                     collection.usedAfter / kMiB, collection.committed / kMiB,
                     static_cast<double>(collection.nanoseconds) / 1e6);
}

// Each line of `text` through `change`, with its newline.
template <typename Change>
std::string changeLines(std::string_view text, Change change) {
  std::string result;
  while (!text.empty()) {
    const size_t end = std::min(text.find('\n'), text.size());
    result += change(text.substr(0, end)) + '\n';
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return result;
}

}  // namespace

bool isLogged(const Method& method) {
  return !anyCompileCommand(CompileCommand::Log) || hasCompileCommand(CompileCommand::Log, &method);
}

void TextLog::listen() {
  const LogOptions& on = options_;
  const bool showsCode = on.assembly || anyCompileCommand(CompileCommand::Print);
  if (!(on.classes || on.inflations || on.tables || on.collections || on.compiles || on.inlining ||
        showsCode || on.listings || on.deoptimizations || on.caches || on.callSites ||
        on.profiles || anyCompileCommand(CompileCommand::PrintInlining))) {
    return;
  }
  using enum events::Detail;
  for (const auto& [isNeeded, detail] :
       {std::pair(on.loadCauses, LoadCauses), {on.caches, CacheChanges}, {showsCode, CodeNotes}}) {
    if (isNeeded) {
      events::askFor(detail);
    }
  }
  uptime();
  events::subscribe([this](const events::Event& event) {
    write(render(event, std::chrono::duration_cast<milliseconds>(uptime())));
  });
}

std::string TextLog::render(const events::Event& event, milliseconds uptime) {
  const auto tagged = [&](std::string_view tags, const std::string& message) {
    return taggedLine(uptime, tags, message);
  };
  const Overloaded cases{
      [&](const events::ClassLoaded& load) { return renderLoad(load, uptime); },
      [&](const events::Collected& collection) {
        return options_.collections ? tagged("gc", describe(collection, collections_++)) : "";
      },
      [&](const events::Compiled& compiled) { return renderCompile(compiled, uptime); },
      [&](const events::Invalidated& invalidated) {
        // A tree means nothing once its code has been dropped. A failed guard has its own event.
        const Method& method = *invalidated.compile.method;
        const bool isTraced = options_.deoptimizations && invalidated.bci < 0;
        return !isLogged(method)
                   ? ""
                   : (options_.compiles || showsTreeOf(method)
                          ? invalidationLine(invalidated, uptime)
                          : "") +
                         (isTraced ? tagged("deoptimization", invalidationMessage(invalidated))
                                   : "");
      },
      [&](const events::Deoptimized& deoptimized) {
        const auto isNamed = [](const BytecodePlace& frame) { return isLogged(*frame.method); };
        return options_.deoptimizations && std::ranges::any_of(deoptimized.frames, isNamed)
                   ? tagged("deoptimization", deoptimizationMessage(deoptimized))
                   : "";
      },
      [&](const events::CacheChanged& changed) {
        return options_.caches && isInFocus(*changed.site.method)
                   ? tagged("inlinecache", cacheMessage(changed))
                   : "";
      },
      [&](const events::CallSiteLinked& linked) {
        return options_.callSites && isInFocus(*linked.site.method)
                   ? tagged("indy", linkMessage(linked))
                   : "";
      },
      [&](const events::Inflated& inflated) {
        return options_.inflations && isLogged(*inflated.target)
                   ? tagged("inflation", inflationMessage(inflated))
                   : "";
      },
      [&](const events::ExcludedFromCompilation& excluded) {
        return options_.exclusions && isLogged(*excluded.method) ? exclusionLines(*excluded.method)
                                                                 : "";
      },
      [&](const events::Listing& listing) {
        return options_.listings && (listing.method == nullptr || isLogged(*listing.method))
                   ? changeLines(listing.text, printable)
                   : "";
      },
      [&](const events::Exiting&) { return options_.profiles ? methodData(isInFocus) : ""; }};
  return std::visit(cases, event);
}

std::string TextLog::renderLoad(const events::ClassLoaded& load, milliseconds uptime) const {
  std::string lines;
  if (options_.classes && isLogged(*load.klass)) {
    const std::string cause = options_.loadCauses ? causeOf(load) : "";
    lines = taggedLine(uptime, "class,load",
                       nameOf(load.klass) + " source: " + printable(load.source) +
                           (cause.empty() ? "" : " cause: " + cause));
  }
  return options_.tables && isInFocus(*load.klass, *load.klass) ? lines + tableLines(*load.klass)
                                                                : lines;
}

std::string TextLog::renderCompile(const events::Compiled& compiled, milliseconds uptime) const {
  const Method& method = *compiled.compile.method;
  if (!isLogged(method)) {
    return {};
  }
  const bool showsTree = showsTreeOf(method);
  const bool showsCode = compiled.failure.empty() &&
                         (options_.assembly || hasCompileCommand(CompileCommand::Print, &method));
  return (options_.compiles || showsTree ? compileLine(compiled, uptime) : "") +
         (showsTree ? inliningTree(compiled.decisions) : "") +
         (showsCode ? assemblyLines(compiled) : "");
}

bool TextLog::showsTreeOf(const Method& method) const {
  return options_.inlining || hasCompileCommand(CompileCommand::PrintInlining, &method);
}

void TextLog::write(std::string_view lines) const {
  const auto prefixed = [&](std::string_view line) { return options_.prefix + std::string(line); };
  if (options_.file != nullptr) {
    options_.file->write(changeLines(lines, prefixed));
  } else {
    // A log that cannot be written is no reason to stop the program.
    writeFully(STDOUT_FILENO, changeLines(lines, prefixed));
  }
}

}  // namespace tazza::report
