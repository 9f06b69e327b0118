// What this process may use of the machine. A container sets its limits through control groups, of
// version 1 or 2, and a group is bound by those of its ancestors too.
#pragma once

#include <cstdint>
#include <string>

namespace tazza {

class ControlGroups {
 public:
  static constexpr int64_t kNoLimit = INT64_MAX;

  // `membership` is as in /proc/self/cgroup, and the hierarchies lie in the folder `mount`.
  ControlGroups(std::string membership, std::string mount)
      : membership_(std::move(membership)), mount_(std::move(mount)) {}

  int64_t memoryLimit() const;
  // The quota of processor time, rounded up to whole processors.
  int64_t processorLimit() const;

 private:
  // The least `limitIn(folder)` from the process's group up. Version 2 has the controller "".
  int64_t leastLimit(const std::string& controller,
                     int64_t (*limitIn)(const std::string& folder)) const;

  std::string membership_;
  std::string mount_;
};

size_t availableMemory();
int availableProcessors();

}  // namespace tazza
