#include "vm/core/activity.h"

#include <utility>

#include "vm/core/clock.h"

namespace tazza {

namespace {
[[gnu::tls_model("initial-exec")]] thread_local ActivityTotal* charged = nullptr;
}

bool isInActivity() { return charged != nullptr; }

void ActivityTimer::start(Activity activity) {
  ActivityTotal& total = activityTotals[static_cast<size_t>(activity)];
  ++total.times;
  outer_ = switchTo(&total);
}

ActivityTotal* ActivityTimer::switchTo(ActivityTotal* total) {
  thread_local int64_t since = 0;
  const int64_t now = readClock(CLOCK_THREAD_CPUTIME_ID);
  if (charged != nullptr) {
    charged->processorNanos += now - since;
  }
  since = now;
  return std::exchange(charged, total);
}

}  // namespace tazza
