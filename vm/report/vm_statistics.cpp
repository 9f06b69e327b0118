#include "vm/report/vm_statistics.h"

#include <fmt/core.h>
#include <malloc.h>
#include <sys/resource.h>

#include "vm/core/activity.h"
#include "vm/core/clock.h"
#include "vm/core/heap/inspection.h"

namespace tazza::report {
namespace {

#define TAZZA_WORDS(name, words) words,
constexpr const char* kActivityNames[] = {TAZZA_ACTIVITIES(TAZZA_WORDS)};
#undef TAZZA_WORDS

constexpr const char* kPoolNames[kPoolCount] = {"eden", "survivors", "old space", "metadata",
                                                "machine code"};

std::string timeTable() {
  std::string table = fmt::format("{:26}{:>10}{:>10}\n", "Processor time", "ms", "times");
  const auto addRow = [&](std::string_view name, int64_t nanos, const std::string& times) {
    table +=
        fmt::format("  {:24}{:10.1f}{:>{}}\n", name, static_cast<double>(nanos) / kNanosPerMilli,
                    times, times.empty() ? 0 : 10);
  };
  const int64_t all = readClock(CLOCK_PROCESS_CPUTIME_ID);
  int64_t rest = all;
  for (size_t index = 0; index < activityTotals.size(); ++index) {
    const ActivityTotal& total = activityTotals[index];
    addRow(kActivityNames[index], total.processorNanos, std::to_string(total.times));
    rest -= total.processorNanos;
  }
  addRow("Java code and the rest", rest, "");
  addRow("all", all, "");
  return table;
}

std::string memoryTable() {
  std::string table = fmt::format("{:26}{:>10}\n", "Memory in use", "KiB");
  const auto addRow = [&](std::string_view name, size_t bytes) {
    table += fmt::format("  {:24}{:10}\n", name, bytes / kKiB);
  };
  const PoolUsages pools = poolUsages();
  for (size_t index = 0; index < pools.size(); ++index) {
    addRow(kPoolNames[index], pools[index].used);
  }
  const struct mallinfo2 allocator = mallinfo2();
  addRow("malloc", allocator.uordblks + allocator.hblkhd);
  rusage usage = {};
  getrusage(RUSAGE_SELF, &usage);
  addRow("peak resident size", usage.ru_maxrss * kKiB);
  return table;
}

}  // namespace

std::string vmStatistics() { return timeTable() + memoryTable(); }

}  // namespace tazza::report
