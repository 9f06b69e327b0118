// How large the spaces should be. This is arithmetic only; the collector applies the result.
//
// A young collection costs what survives, and that hardly depends on eden's size. So doubling eden
// halves the share of time spent collecting, and it doubles while that share is worth the memory.
// A program whose objects all die young keeps a small eden, which stays in the processor's cache.
// The old space may grow to twice the live data before it is collected.
// -Xmn fixes the nursery's size, and -Xms lets the old space grow that far in any case.
#pragma once

#include <cstddef>
#include <cstdint>

namespace tazza {

// -Xmx, or else a share of the memory that the machine or the container has.
size_t chooseHeapLimit();

struct Capacities {
  size_t eden;
  size_t survivor;  // Each of the two.
  size_t old;
};

class HeapSizing {
 public:
  HeapSizing() = default;
  explicit HeapSizing(size_t limit);

  size_t limit() const { return limit_; }
  Capacities largest() const;

  // A collection that allocation caused, and how long the program had run since the one before.
  void recordPause(int64_t pauseNanos, int64_t runNanos);
  // What a full collection left, with the object that it was making room for.
  void recordLive(size_t live) { live_ = live; }

  // For an empty eden, given what the other spaces hold. That and all that can be allocated within
  // the capacities stay within the limit.
  Capacities capacities(size_t oldUsed, size_t survivorUsed) const;

  // Whether a program with this much live data has room to go on. A little is held back, or it
  // would collect ever more often before it failed. That also gives its error handler room.
  bool leavesRoom(size_t live) const;

  // Soft references last longer, the more of the heap is free.
  int64_t softLifeMillis() const;

 private:
  size_t limit_ = 0;
  size_t eden_ = 0;
  size_t live_ = 0;
  double pauseShare_ = 0;  // A moving average.
};

}  // namespace tazza
