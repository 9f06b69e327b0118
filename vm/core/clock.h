// The system's clocks, in nanoseconds.
#pragma once

#include <cstdint>
#include <ctime>

namespace tazza {

constexpr int64_t kNanosPerMilli = 1'000'000;
constexpr int64_t kNanosPerSecond = 1'000'000'000;

inline int64_t readClock(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return time.tv_sec * kNanosPerSecond + time.tv_nsec;
}

inline int64_t monotonicNanos() { return readClock(CLOCK_MONOTONIC); }
inline int64_t wallNanos() { return readClock(CLOCK_REALTIME); }

}  // namespace tazza
