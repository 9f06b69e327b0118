#include "jit/runtime/deoptimization_stress.h"

#include <mutex>
#include <random>

#include "vm/core/flags.h"

namespace tazza::jit {

// Short gaps are as likely as long ones, and the mean of some 600 steps keeps a program moving.
bool takeStressedDeoptimization() {
  constexpr int kLongestGapBits = 14;
  if (!flags.StressDeopt) {
    return false;
  }
  static std::mutex mutex;
  static std::mt19937_64 random(flags.StressSeed);
  const std::lock_guard lock(mutex);
  const bool isDue = stepsToStressedDeoptimization <= 0;
  if (isDue) {
    const uint64_t bound = uint64_t{1} << random() % kLongestGapBits;
    stepsToStressedDeoptimization = static_cast<int32_t>(1 + random() % bound);
  }
  return isDue;
}

}  // namespace tazza::jit
