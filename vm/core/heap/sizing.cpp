#include "vm/core/heap/sizing.h"

#include <algorithm>

#include "vm/core/fatal.h"
#include "vm/core/flags.h"
#include "vm/core/heap/object.h"
#include "vm/core/machine.h"

namespace tazza {
namespace {

constexpr size_t kLeastHeap = 2 * kMiB;
// The library boots, and a short program runs, without a collection.
constexpr size_t kLeastEden = 4 * kMiB;
constexpr size_t kLeastAskedEden = kMiB;
constexpr size_t kLargestEden = 512 * kMiB;
constexpr size_t kEdenPerSurvivor = 4;
// The nursery has to fit between the old space and kHeapLimit.
constexpr size_t kLargestHeap = kHeapLimit - kHeapStart - 2 * kLargestEden;
constexpr size_t kLeastOldGrowth = 16 * kMiB;
constexpr size_t kHeldBackFraction = 64;
constexpr int64_t kSoftMillisPerFreeMiB = 1000;

// The share of time in pauses above which eden doubles. The larger it is, the more that costs: the
// share is 3 % at 4 MiB, 8 % at 32 MiB and 27 % at 128 MiB. Fresh pages are dear, and an eden that
// outgrows the cache slows the program between the pauses.
double toleratedShare(size_t eden) { return 0.02 + static_cast<double>(eden) / (512 * kMiB); }

// Far enough below that for a halved eden not to grow again at once.
constexpr double kShrinkFraction = 1.0 / 8;
constexpr double kNewestPauseWeight = 1.0 / 4;

size_t alignDown(size_t size) { return size - size % kObjectAlignment; }

}  // namespace

size_t chooseHeapLimit() {
  const size_t wanted =
      flags.MaxHeapSize != 0 ? flags.MaxHeapSize : availableMemory() * flags.MaxRAMPercentage / 100;
  if (wanted < kLeastHeap) {
    exitWithError("Error occurred during initialization of VM\nToo small maximum heap");
  }
  return alignUp(std::min(wanted, kLargestHeap), kPageSize);
}

HeapSizing::HeapSizing(size_t limit) : limit_(limit) {
  // -Xmn is for eden and both survivor spaces.
  const size_t asked = flags.MaxNewSize / (kEdenPerSurvivor + 2) * kEdenPerSurvivor;
  eden_ = std::min(
      flags.MaxNewSize != 0 ? alignUp(std::max(asked, kLeastAskedEden), kPageSize) : kLeastEden,
      largest().eden);
}

Capacities HeapSizing::largest() const {
  const size_t eden = std::min(kLargestEden, limit_ / 2);
  return {eden, eden / kEdenPerSurvivor, limit_};
}

void HeapSizing::recordPause(int64_t pauseNanos, int64_t runNanos) {
  if (flags.MaxNewSize != 0) {
    return;
  }
  const double share =
      static_cast<double>(pauseNanos) / static_cast<double>(pauseNanos + runNanos + 1);
  pauseShare_ += (share - pauseShare_) * kNewestPauseWeight;
  if (pauseShare_ > toleratedShare(eden_) && 2 * eden_ <= largest().eden) {
    eden_ *= 2;
    pauseShare_ /= 2;
  } else if (pauseShare_ < toleratedShare(eden_) * kShrinkFraction && eden_ > kLeastEden) {
    eden_ /= 2;
    pauseShare_ *= 2;
  }
}

Capacities HeapSizing::capacities(size_t oldUsed, size_t survivorUsed) const {
  // Near the limit, the nursery and the old space's growth share what is left.
  const size_t eden = alignDown(std::min(eden_, (limit_ - oldUsed - survivorUsed) / 2));
  const size_t growth = std::min(std::max({live_, kLeastOldGrowth, eden_}), (limit_ - live_) / 2);
  const size_t old = std::max<size_t>(live_ + growth, flags.InitialHeapSize);
  return {eden, eden / kEdenPerSurvivor, std::min(old, limit_ - eden - survivorUsed)};
}

bool HeapSizing::leavesRoom(size_t live) const {
  return live <= limit_ - limit_ / kHeldBackFraction;
}

int64_t HeapSizing::softLifeMillis() const {
  return static_cast<int64_t>((limit_ - live_) / kMiB) * kSoftMillisPerFreeMiB;
}

}  // namespace tazza
