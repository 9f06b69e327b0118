#include "vm/core/machine.h"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "vm/core/address_space.h"
#include "vm/core/files.h"
#include "vm/core/flags.h"

namespace tazza {
namespace {

constexpr int64_t kNoLimit = ControlGroups::kNoLimit;

std::string contentsOf(const std::string& path) { return readFile(path).value_or(""); }

// No limit is written as "max" or -1, or by there being no file.
int64_t parseLimit(const std::string& text) {
  const int64_t limit = std::strtoll(text.c_str(), nullptr, 10);
  return limit > 0 ? limit : kNoLimit;
}

int64_t processorsOf(const std::string& quota, const std::string& period) {
  const int64_t time = parseLimit(quota);
  return time != kNoLimit ? (time - 1) / parseLimit(period) + 1 : kNoLimit;
}

// A line is "id:controller,controller:path". Empty if none has the controller.
std::string groupOf(const std::string& membership, const std::string& controller) {
  for (size_t start = 0, end = 0; start < membership.size(); start = end + 1) {
    end = std::min(membership.find('\n', start), membership.size());
    const std::string line = membership.substr(start, end - start);
    const size_t first = line.find(':') + 1;
    const size_t last = line.find(':', first);
    const std::string controllers = ',' + line.substr(first, last - first) + ',';
    if (controllers.contains(',' + controller + ',')) {
      return line.substr(last + 1);
    }
  }
  return {};
}

const ControlGroups& ownGroups() {
  static const auto& groups = *new ControlGroups(
      flags.UseContainerSupport ? contentsOf("/proc/self/cgroup") : "", "/sys/fs/cgroup");
  return groups;
}

}  // namespace

int64_t ControlGroups::leastLimit(const std::string& controller,
                                  int64_t (*limitIn)(const std::string&)) const {
  int64_t least = kNoLimit;
  const std::string hierarchy = mount_ + '/' + controller;
  std::string group = groupOf(membership_, controller);
  group += group.size() > 1 ? "/" : "";
  for (size_t slash = group.rfind('/'); slash != std::string::npos; slash = group.rfind('/')) {
    group.resize(slash);
    least = std::min(least, limitIn(hierarchy + group));
  }
  return least;
}

int64_t ControlGroups::memoryLimit() const {
  const auto version1 = [](const std::string& folder) {
    return parseLimit(contentsOf(folder + "/memory.limit_in_bytes"));
  };
  const auto version2 = [](const std::string& folder) {
    return parseLimit(contentsOf(folder + "/memory.max"));
  };
  return std::min(leastLimit("memory", version1), leastLimit("", version2));
}

int64_t ControlGroups::processorLimit() const {
  const auto version1 = [](const std::string& folder) {
    return processorsOf(contentsOf(folder + "/cpu.cfs_quota_us"),
                        contentsOf(folder + "/cpu.cfs_period_us"));
  };
  const auto version2 = [](const std::string& folder) {
    const std::string both = contentsOf(folder + "/cpu.max");
    return processorsOf(both, both.substr(both.find(' ') + 1));
  };
  return std::min(leastLimit("cpu", version1), leastLimit("", version2));
}

size_t availableMemory() {
  return std::min<size_t>(sysconf(_SC_PHYS_PAGES) * kPageSize, ownGroups().memoryLimit());
}

int availableProcessors() {
  if (flags.ActiveProcessorCount > 0) {
    return static_cast<int>(flags.ActiveProcessorCount);
  }
  static const int64_t quota = ownGroups().processorLimit();
  cpu_set_t allowed;
  const int count = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
  return static_cast<int>(std::min<int64_t>(count, quota));
}

}  // namespace tazza
