// Running totals, for java.lang.management. Unlike events they are kept whether or not anyone will
// ask, so each costs one addition on a path that is slow anyway.
#pragma once

#include <atomic>

#include "vm/core/clock.h"

namespace tazza {

struct Statistics {
  const int64_t startNanos = monotonicNanos();

  std::atomic<int64_t> classesUnloaded = 0;
  std::atomic<int64_t> compileNanos = 0;
  std::atomic<int64_t> codeBytes = 0;
  std::atomic<int64_t> allocatedByEndedThreads = 0;

  int64_t millisSinceStart(int64_t nanos = monotonicNanos()) const {
    return (nanos - startNanos) / kNanosPerMilli;
  }
};

inline Statistics statistics;

}  // namespace tazza
