// The parts of the heap. Each is reserved at its largest, and costs only what has been touched.
//
//   kHeapStart                        nursery
//   | old space ->                    | survivor -> | eden ->            | survivor -> |
//
// Objects are born in eden. A young collection copies eden's live objects to the empty survivor
// space, and those of the other survivor space to the old space, so an object's place tells its
// age. With eden in the middle, what is being emptied is always one range of addresses.
//
// The old space is reserved at the size of the whole heap, and the used parts of all spaces never
// add up to more. So there is always room to promote, and a full collection can end with
// everything in the old space.
#pragma once

#include <array>
#include <atomic>

#include "vm/core/heap/object.h"

namespace tazza {

// A copy may read and write this far beyond the end of an object, and so of a space.
constexpr size_t kCopyOverrun = 32;

inline char* addressOf(Object* object) { return reinterpret_cast<char*>(object); }
inline Object* objectAt(char* address) { return reinterpret_cast<Object*>(address); }

// Memory that is handed out by bumping a pointer.
class Space {
 public:
  // Returns where the next space can begin.
  char* initialize(char* start, size_t maxCapacity);

  char* start() const { return start_; }
  char* top() const { return top_.load(std::memory_order_relaxed); }
  char* end() const { return end_; }
  size_t used() const { return top() - start_; }
  size_t capacity() const { return end_ - start_; }
  bool contains(const void* address) const { return address >= start_ && address < top(); }

  // Zeroed memory, or null if the capacity is used up. For any running thread.
  char* allocate(size_t size);

  // The rest only while the world is stopped.
  void setTop(char* top);
  void clear() { setTop(start_); }
  // Gives back the pages that are neither used nor within the capacity.
  void setCapacity(size_t capacity);

 private:
  char* start_ = nullptr;
  std::atomic<char*> top_ = nullptr;
  char* end_ = nullptr;
  char* fresh_ = nullptr;  // What lies above both this and `top_` is zero.
};

struct Spaces {
  Space old;
  Space lowSurvivor;
  Space eden;
  Space highSurvivor;
  Space* survivors = &lowSurvivor;  // The other is empty between collections.
  char* end = nullptr;

  void reserve(size_t heapLimit, size_t maxEden, size_t maxSurvivor);
  size_t reservedSize() const { return end - old.start(); }

  std::array<Space*, 4> inAddressOrder() { return {&old, &lowSurvivor, &eden, &highSurvivor}; }
  Space& emptySurvivor() { return survivors == &lowSurvivor ? highSurvivor : lowSurvivor; }
  size_t used() const { return old.used() + survivors->used() + eden.used(); }
};

inline Spaces spaces;

// False for null.
inline bool isYoung(const void* address) { return address >= spaces.lowSurvivor.start(); }

}  // namespace tazza
