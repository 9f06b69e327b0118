#include "jit/runtime/perf_map.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <mutex>

namespace tazza::jit {
namespace {

std::mutex mutex;
std::string& lines = *new std::string;

}  // namespace

void addToPerfMap(const CompiledCode& code) {
  std::string name = code.identity.method->logName();
  std::replace_if(name.begin(), name.end(), [](unsigned char each) { return each < ' '; }, '?');
  const std::lock_guard lock(mutex);
  if (lines.empty()) {
    lines = fmt::format("{:x} {:x} stubs\n", kCodeStart, code.start - kCodeStart);
  }
  lines += fmt::format("{:x} {:x} {}{}\n", code.start, code.size, name,
                       code.loopIndex >= 0 ? " (OSR)" : "");
}

void writePerfMap() {
  const std::lock_guard lock(mutex);
  std::ofstream(fmt::format("/tmp/perf-{}.map", getpid())) << lines;
}

}  // namespace tazza::jit
