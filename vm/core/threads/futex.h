// Blocking on one word of memory. Everything that a Java thread waits for is built on this, so a
// Thread owns no kernel objects and waking a thread that does not sleep costs no system call.
#pragma once

#include <atomic>
#include <cstdint>

namespace tazza {

// When a wait gives up. Times too large to represent mean never.
struct Deadline {
  int64_t nanos = INT64_MAX;
  bool onWallClock = false;

  static Deadline never() { return {}; }
  static Deadline afterNanos(int64_t nanos);
  static Deadline afterMillis(int64_t millis);
  static Deadline atEpochMillis(int64_t millis);

  bool hasPassed() const;
};

// Sleeps if `word` is `expected`. It may return for no reason.
void futexWait(std::atomic<uint32_t>& word, uint32_t expected, Deadline deadline = {});
void futexWake(std::atomic<uint32_t>& word, int count);

// A token that anyone may give and one thread takes. Tokens do not add up.
class Permit {
 public:
  void give() {
    if (state_.exchange(kGiven) == kAwaited) {
      futexWake(state_, 1);
    }
  }
  bool tryTake() { return state_.exchange(kAbsent) == kGiven; }
  // Takes it, or returns without it at the deadline.
  void take(Deadline deadline);

 private:
  enum State : uint32_t { kAbsent, kGiven, kAwaited };
  std::atomic<uint32_t> state_ = kAbsent;
};

}  // namespace tazza
