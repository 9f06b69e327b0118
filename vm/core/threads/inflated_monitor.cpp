#include "vm/core/threads/inflated_monitor.h"

#include <utility>

#include "vm/core/threads/parking.h"
#include "vm/core/threads/safepoint.h"

namespace tazza {

void Monitor::enter(Thread& thread) {
  if (isOwnedBy(thread)) {
    ++reentries_;
  } else {
    acquire(thread);
  }
}

void Monitor::exit() {
  if (reentries_ != 0) {
    --reentries_;
  } else {
    release();
  }
}

bool Monitor::tryAcquire() {
  for (int spin = 0; spin < kLockSpins; ++spin) {
    uint32_t state = state_.load(std::memory_order_relaxed);
    if (state == kFree && state_.compare_exchange_strong(state, kHeld)) {
      return true;
    }
    __builtin_ia32_pause();
  }
  return false;
}

void Monitor::acquire(Thread& thread) {
  if (!tryAcquire()) {
    blockUntilAcquired(thread);
  }
  owner_.store(thread.thinLockWord, std::memory_order_relaxed);
}

void Monitor::blockUntilAcquired(Thread& thread) {
  ++blocked_;
  ++thread.timesBlocked;
  thread.awaitedMonitor = this;
  setThreadStatus(thread, kThreadBlocked);
  {
    const SafeRegion safe(thread);
    // A thread that has slept cannot tell whether others still do, so it leaves the mark on.
    while (state_.exchange(kContended) != kFree) {
      futexWait(state_, kContended);
    }
  }
  setThreadStatus(thread, kThreadRunnable);
  thread.awaitedMonitor = nullptr;
  --blocked_;
}

void Monitor::release() {
  Thread* successor = nullptr;
  if (!notified_.empty()) {
    successor = &notified_.front().thread;
    notified_.pop_front();
  }
  owner_.store(0, std::memory_order_relaxed);
  if (state_.exchange(kFree) == kContended) {
    futexWake(state_, 1);
  }
  if (successor != nullptr) {
    successor->wakeUp.give();
  }
}

bool Monitor::wait(Thread& thread, Deadline deadline, int32_t status) {
  Waiter waiter(thread);
  waiting_.push_back(waiter);
  ++blocked_;
  ++thread.timesWaited;
  thread.awaitedMonitor = this;
  setThreadStatus(thread, status);
  const uint32_t reentries = std::exchange(reentries_, 0);
  release();

  while (!waiter.ended.load() && !isInterrupted(thread) && !deadline.hasPassed()) {
    const SafeRegion safe(thread);
    thread.wakeUp.take(deadline);
  }
  const bool notified = waiter.ended.exchange(true);

  acquire(thread);
  reentries_ = reentries;
  setThreadStatus(thread, kThreadRunnable);
  thread.awaitedMonitor = nullptr;
  --blocked_;
  waiter.unlink();
  return notified;
}

void Monitor::notify(bool all) {
  while (!waiting_.empty()) {
    Waiter& waiter = waiting_.front();
    waiting_.pop_front();
    if (waiter.ended.exchange(true)) {
      continue;
    }
    setThreadStatus(waiter.thread, kThreadBlocked);
    notified_.push_back(waiter);
    if (!all) {
      return;
    }
  }
}

}  // namespace tazza
