// The full form of an object's lock (JLS 17.1 and 17.2), for when the lock word is not enough: the
// lock is contended, waited on, entered too often, or shares the header with a hash.
//
// Threads block on a futex, and a newcomer may overtake them. The wait set needs no lock of its
// own, because only the monitor's owner touches it.
#pragma once

#include <boost/intrusive/list.hpp>

#include "vm/core/threads/thread.h"

namespace tazza {

// How often a thread looks at a held lock before it blocks. That takes a microsecond or two: longer
// than most locks are held, and less than a sleep and a wake-up cost.
constexpr int kLockSpins = 64;

class Monitor {
 public:
  // `owner` is a Thread::thinLockWord, or 0.
  Monitor(Object* object, uint32_t owner, uint32_t reentries, uint32_t hash)
      : object(object),
        hash(hash),
        state_(owner != 0 ? kHeld : kFree),
        owner_(owner),
        reentries_(reentries) {}

  bool isOwnedBy(const Thread& thread) const {
    return owner_.load(std::memory_order_relaxed) == thread.thinLockWord;
  }
  bool isIdle() const { return state_.load() == kFree && blocked_.load() == 0; }

  void enter(Thread& thread);

  // The rest is for the owner.
  void exit();
  // False if it ended by the deadline or an interrupt, and so has used up no notification.
  bool wait(Thread& thread, Deadline deadline, int32_t status);
  void notify(bool all);

  Object* object;
  std::atomic<uint32_t> hash;  // 0 if the object has none yet.

 private:
  enum State : uint32_t { kFree, kHeld, kContended };

  // On the stack of a thread in `wait`.
  struct Waiter : boost::intrusive::list_base_hook<
                      boost::intrusive::link_mode<boost::intrusive::auto_unlink>> {
    explicit Waiter(Thread& thread) : thread(thread) {}
    Thread& thread;
    // Whoever sets this decides why the wait ends: a notifier, or the waiter when it gives up.
    std::atomic<bool> ended = false;
  };
  using Waiters = boost::intrusive::list<Waiter, boost::intrusive::constant_time_size<false>>;

  bool tryAcquire();
  void acquire(Thread& thread);
  void blockUntilAcquired(Thread& thread);
  void release();

  std::atomic<uint32_t> state_;
  std::atomic<uint32_t> owner_;
  uint32_t reentries_;
  std::atomic<uint32_t> blocked_ = 0;  // Threads that are safe and will come back to this monitor.
  Waiters waiting_;                    // Oldest first.
  // Notified but still asleep. Each release wakes one, so that none wakes only to block again.
  Waiters notified_;
};

}  // namespace tazza
