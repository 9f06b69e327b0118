#include "vm/report/vm_statistics.h"

#include <fmt/core.h>
#include <malloc.h>
#include <sys/resource.h>
#include <sys/time.h>

#include <csignal>

#include "vm/core/activity.h"
#include "vm/core/clock.h"
#include "vm/core/code/compiled_code.h"
#include "vm/core/code/profile.h"
#include "vm/core/heap/inspection.h"

namespace tazza::report {
namespace {

#define TAZZA_WORDS(name, words) words,
constexpr const char* kActivityNames[] = {TAZZA_ACTIVITIES(TAZZA_WORDS)};
#undef TAZZA_WORDS

constexpr const char* kPoolNames[kPoolCount] = {"eden", "survivors", "old space", "metadata",
                                                "machine code"};

// Control passes between the tiers too often for timers, so what is no activity is sampled.
std::atomic<int64_t> interpretedSamples = 0;
std::atomic<int64_t> compiledSamples = 0;
std::atomic<int64_t> otherSamples = 0;
bool (*isInterpreter)(uintptr_t) = nullptr;

void takeSample(int /*signal*/, siginfo_t* /*info*/, void* context) {
  const auto address =
      static_cast<uintptr_t>(static_cast<ucontext_t*>(context)->uc_mcontext.gregs[REG_RIP]);
  if (!isInActivity()) {
    ++(isInterpreter(address)         ? interpretedSamples
       : findCode(address) != nullptr ? compiledSamples
                                      : otherSamples);
  }
}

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
  const int64_t samples = std::max<int64_t>(interpretedSamples + compiledSamples + otherSamples, 1);
  const int64_t interpreting = rest * interpretedSamples / samples;
  const int64_t compiled = rest * compiledSamples / samples;
  addRow("interpreting", interpreting, "");
  addRow("compiled code", compiled, "");
  addRow("natives and the rest", rest - interpreting - compiled, "");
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
  addRow("profiles for each caller", bytesInContexts());
  const struct mallinfo2 allocator = mallinfo2();
  addRow("malloc", allocator.uordblks + allocator.hblkhd);
  rusage usage = {};
  getrusage(RUSAGE_SELF, &usage);
  addRow("peak resident size", usage.ru_maxrss * kKiB);
  return table;
}

}  // namespace

void startSampling(bool (*isInterpreterCode)(uintptr_t)) {
  isInterpreter = isInterpreterCode;
  struct sigaction action = {};
  action.sa_sigaction = takeSample;
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  sigaction(SIGPROF, &action, nullptr);
  const itimerval eachMillisecond = {{0, 1000}, {0, 1000}};
  setitimer(ITIMER_PROF, &eachMillisecond, nullptr);
}

std::string vmStatistics() { return timeTable() + memoryTable(); }

}  // namespace tazza::report
