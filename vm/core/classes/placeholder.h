// Marks a name that the calling thread is defining in a loader, for as long as that takes.
//
// Loading a class's supertypes runs Java code, so no thread waits for another at that stage: each
// loads them itself, and so meets any cycle on its own stack. Only the last steps, which run no
// loader's code, are exclusive. That is why loading cannot deadlock in the VM.
#pragma once

#include "vm/core/classes/loader.h"

namespace tazza {

class Placeholder {
 public:
  Placeholder(Thread& thread, Loader& loader, const Symbol* name);
  Placeholder(const Placeholder&) = delete;
  Placeholder& operator=(const Placeholder&) = delete;
  ~Placeholder();

  // This thread was already defining the name: the class is its own supertype.
  bool isCircular() const { return isCircular_; }

  // Waits until no other thread has claimed the name. Returns the class that the loader then has
  // under it, or null if this thread is the one to define it.
  Class* claim();

 private:
  template <typename Predicate>
  bool anyOther(Predicate matches) const;
  bool isClaimedByOther() const;

  static inline Placeholder* newest_ = nullptr;  // Of all threads; under the class lock.

  Thread& thread_;
  Loader& loader_;
  const Symbol* name_;
  Placeholder* next_ = nullptr;
  bool isCircular_ = false;
  bool isClaimed_ = false;
};

}  // namespace tazza
