// Where the VM's own time goes, for -XX:+PrintVMStatistics. Without that flag no clock is read.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>

#include "vm/core/flags.h"

namespace tazza {

// clang-format off
//  name          in the report
#define TAZZA_ACTIVITIES(X)                   \
  X(Booting,      "booting the library")      \
  X(Loading,      "loading classes")          \
  X(Verifying,    "verifying classes")        \
  X(Translating,  "translating methods")      \
  X(Linking,      "linking call sites")       \
  X(Compiling,    "compiling")                \
  X(Deoptimizing, "deoptimising")             \
  X(Collecting,   "collecting")
// clang-format on

#define TAZZA_NAME(name, words) name,
enum class Activity : uint8_t { TAZZA_ACTIVITIES(TAZZA_NAME) Count };
#undef TAZZA_NAME

struct ActivityTotal {
  std::atomic<int64_t> times = 0;
  std::atomic<int64_t> processorNanos = 0;
};
inline std::array<ActivityTotal, static_cast<size_t>(Activity::Count)> activityTotals;

// Whether a timer runs on this thread. A signal handler may ask.
bool isInActivity();

// Charges the thread's processor time to an activity while it lives, less that of inner timers.
class ActivityTimer {
 public:
  explicit ActivityTimer(Activity activity) {
    if (flags.PrintVMStatistics) [[unlikely]] {
      start(activity);
    }
  }
  ActivityTimer(const ActivityTimer&) = delete;
  ActivityTimer& operator=(const ActivityTimer&) = delete;
  ~ActivityTimer() {
    if (flags.PrintVMStatistics) [[unlikely]] {
      switchTo(outer_);
    }
  }

 private:
  void start(Activity activity);
  // Returns the total that was being charged, if any.
  static ActivityTotal* switchTo(ActivityTotal* total);

  ActivityTotal* outer_ = nullptr;
};

}  // namespace tazza
