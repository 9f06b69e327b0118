#include "vm/core/machine.h"

#include <doctest/doctest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace tazza {
namespace {

// A folder that stands for /sys/fs/cgroup.
struct Mount {
  Mount() { REQUIRE(mkdtemp(path.data()) != nullptr); }
  ~Mount() { std::filesystem::remove_all(path); }

  void write(const std::string& name, const char* text) const {
    const std::filesystem::path file = path + name;
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file) << text;
  }

  std::string path = std::filesystem::temp_directory_path() / "groups-XXXXXX";
};

TEST_CASE_FIXTURE(Mount, "the tightest of a group's ancestors sets each limit") {
  write("/pod/cpu.max", "250000 100000\n");
  write("/pod/memory.max", "max\n");
  write("/pod/app/cpu.max", "max 100000\n");
  write("/pod/app/memory.max", "1048576\n");
  const ControlGroups groups("0::/pod/app\n", path);
  CHECK(groups.processorLimit() == 3);
  CHECK(groups.memoryLimit() == 1048576);
  CHECK(ControlGroups("0::/\n", path).processorLimit() == ControlGroups::kNoLimit);
  CHECK(ControlGroups("", path).memoryLimit() == ControlGroups::kNoLimit);
}

TEST_CASE_FIXTURE(Mount, "version 1 has a hierarchy for each controller") {
  write("/cpu/cpu.cfs_quota_us", "-1\n");
  write("/cpu/job/cpu.cfs_quota_us", "50000\n");
  write("/cpu/job/cpu.cfs_period_us", "100000\n");
  write("/memory/memory.limit_in_bytes", "4096\n");
  const ControlGroups groups("5:cpuset:/other\n4:cpuacct,cpu:/job\n3:memory:/hidden\n", path);
  CHECK(groups.processorLimit() == 1);
  CHECK(groups.memoryLimit() == 4096);
}

}  // namespace
}  // namespace tazza
