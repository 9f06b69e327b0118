#include "jit/runtime/stale_profiles.h"

#include "vm/core/classes/selection.h"
#include "vm/core/code/profile.h"

namespace tazza::jit::runtime {
namespace {

// By then they have cost about as much as a small compile.
constexpr uint32_t kMostMisses = 16'000;
// A prime, so as not to fall in step with the program's data.
constexpr uint32_t kMissesPerSample = 31;

}  // namespace

Value countMiss(MissCounter* counter, Class* receiver) {
  if (++counter->misses % kMissesPerSample == 0 && receiver->isSubtypeOf(counter->named)) {
    if (Method* target = selectMethodOrNull(receiver, counter->resolved)) {
      // Nothing has counted the hits meanwhile. In all, the samples weigh half as much as the past.
      const uint32_t weight = 1 + counter->profiledCalls / (2 * kMostMisses / kMissesPerSample);
      CallSite& site = counter->profile->site(counter->site);
      Receiver* entry = recordReceiver(*counter->profile, site, receiver, target);
      if (entry != nullptr) {
        entry->count += weight;
      } else {
        site.missed += weight;
      }
    }
  }
  return counter->misses < kMostMisses;
}

}  // namespace tazza::jit::runtime
