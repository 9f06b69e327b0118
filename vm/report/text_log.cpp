#include "vm/report/text_log.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "vm/core/classes/class.h"
#include "vm/report/compile_lines.h"
#include "vm/report/printable.h"

namespace tazza::report {
namespace {

using std::chrono::milliseconds;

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

std::string describe(const events::ClassLoaded& load) {
  return printable(load.klass->javaName()) + " source: " + printable(load.source);
}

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

void TextLog::listen() {
  if (!(options_.classes || options_.collections || options_.compiles || options_.inlining ||
        options_.listings)) {
    return;
  }
  using Clock = std::chrono::steady_clock;
  events::subscribe([this, start = Clock::now()](const events::Event& event) {
    write(render(event, std::chrono::duration_cast<milliseconds>(Clock::now() - start)));
  });
}

std::string TextLog::render(const events::Event& event, milliseconds uptime) {
  // A tree means nothing without the compile's own line, nor once its code has been dropped.
  const bool compiles = options_.compiles || options_.inlining;
  const Overloaded cases{
      [&](const events::ClassLoaded& load) {
        return options_.classes ? taggedLine(uptime, "class,load", describe(load)) : "";
      },
      [&](const events::Collected& collection) {
        return options_.collections ? taggedLine(uptime, "gc", describe(collection, collections_++))
                                    : "";
      },
      [&](const events::Compiled& compiled) {
        return (compiles ? compileLine(compiled, uptime) : "") +
               (options_.inlining ? inliningTree(compiled.decisions) : "");
      },
      [&](const events::Invalidated& invalidated) {
        return compiles ? invalidationLine(invalidated, uptime) : "";
      },
      [&](const events::ExcludedFromCompilation& excluded) {
        return options_.exclusions ? exclusionLines(*excluded.method) : "";
      },
      [&](const events::Listing& listing) {
        return options_.listings ? changeLines(listing.text, printable) : "";
      }};
  return std::visit(cases, event);
}

void TextLog::write(std::string_view lines) const {
  const auto prefixed = [&](std::string_view line) { return options_.prefix + std::string(line); };
  // A log that cannot be written is no reason to stop the program.
  writeFully(STDOUT_FILENO, changeLines(lines, prefixed));
}

bool writeFully(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) {
      return false;
    }
    bytes.remove_prefix(std::max<ssize_t>(written, 0));
  }
  return true;
}

}  // namespace tazza::report
