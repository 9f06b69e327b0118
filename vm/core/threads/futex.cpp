#include "vm/core/threads/futex.h"

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>

#include "vm/core/clock.h"

namespace tazza {
namespace {

int64_t nanosOfMillis(int64_t millis) {
  return std::clamp<int64_t>(millis, 0, INT64_MAX / kNanosPerMilli) * kNanosPerMilli;
}

}  // namespace

Deadline Deadline::afterNanos(int64_t nanos) {
  const int64_t now = monotonicNanos();
  return {now + std::clamp<int64_t>(nanos, 0, INT64_MAX - now), false};
}

Deadline Deadline::afterMillis(int64_t millis) { return afterNanos(nanosOfMillis(millis)); }

Deadline Deadline::atEpochMillis(int64_t millis) { return {nanosOfMillis(millis), true}; }

bool Deadline::hasPassed() const {
  return nanos != INT64_MAX && (onWallClock ? wallNanos() : monotonicNanos()) >= nanos;
}

void futexWait(std::atomic<uint32_t>& word, uint32_t expected, Deadline deadline) {
  // Of the two kinds of wait, only this one takes an absolute time.
  const int operation =
      FUTEX_WAIT_BITSET_PRIVATE | (deadline.onWallClock ? FUTEX_CLOCK_REALTIME : 0);
  const timespec time = {deadline.nanos / kNanosPerSecond, deadline.nanos % kNanosPerSecond};
  syscall(SYS_futex, &word, operation, expected, deadline.nanos == INT64_MAX ? nullptr : &time,
          nullptr, FUTEX_BITSET_MATCH_ANY);
}

void futexWake(std::atomic<uint32_t>& word, int count) {
  syscall(SYS_futex, &word, FUTEX_WAKE_PRIVATE, count);
}

void Permit::take(Deadline deadline) {
  uint32_t expected = kAbsent;
  state_.compare_exchange_strong(expected, kAwaited);
  while (state_.load() == kAwaited && !deadline.hasPassed()) {
    futexWait(state_, kAwaited, deadline);
  }
  tryTake();
}

}  // namespace tazza
