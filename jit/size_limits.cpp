#include "jit/size_limits.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace tazza::jit {
namespace {

// 2,500 loops in a row took 3 s.
constexpr size_t kMostLoops = 250;
// 240 inside one another, around 250 variables, took 5 s.
constexpr int kDeepestLoop = 32;
// 2,000 try blocks inside one another took 1 s.
constexpr size_t kMostHandlers = 1000;
// Each block and each frame state may hold every register. 2,000 of them, all live in 8,000
// instructions, took 170 MiB.
constexpr size_t kMostRegistersTimesInstructions = 4'000'000;

// From each instruction that is jumped back to, to the last such jump.
using Loops = std::map<uint32_t, uint32_t>;

Loops loopsOf(Code& code) {
  Loops loops;
  for (uint32_t index = 0; index < code.length; ++index) {
    forEachSuccessor(code, index, [&](uint32_t next) {
      if (next <= index) {
        loops[next] = index;
      }
    });
  }
  return loops;
}

bool nestTooDeeply(const Loops& loops) {
  return std::any_of(loops.begin(), loops.end(), [&](const auto& inner) {
    return kDeepestLoop < std::count_if(
                              loops.begin(), loops.end(),
                              [&](const auto& outer) {
                                return outer.first <= inner.first && inner.first <= outer.second;
                              });
  });
}

}  // namespace

std::string whyTooBig(Code& code) {
  if (code.handlers.size() > kMostHandlers) {
    return fmt::format("more than {} exception handlers", kMostHandlers);
  }
  if (size_t{code.registerCount} * code.length > kMostRegistersTimesInstructions) {
    return fmt::format("too many locals and stack slots ({}) for so long a method",
                       code.registerCount);
  }
  const Loops loops = loopsOf(code);
  if (loops.size() > kMostLoops) {
    return fmt::format("more than {} loops", kMostLoops);
  }
  if (nestTooDeeply(loops)) {
    return fmt::format("loops nested more than {} deep", kDeepestLoop);
  }
  return {};
}

}  // namespace tazza::jit
