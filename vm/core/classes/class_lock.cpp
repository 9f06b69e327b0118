#include "vm/core/classes/class_lock.h"

#include <condition_variable>

#include "vm/core/threads/safepoint.h"

namespace tazza {
namespace {

// Each waiter has its own condition, so a busy initialiser does not wake them for every class that
// it loads.
struct Waiter {
  const void* subject;
  Waiter* next;
  std::condition_variable woken;
};

Waiter* waiters = nullptr;

}  // namespace

void waitWhile(Thread& thread, const void* subject, const std::function<bool()>& mustWait) {
  // In this order, so that the lock is free again before the thread can stop at a safepoint.
  const SafeRegion safe(thread);
  std::unique_lock lock(classLock);

  Waiter self{subject, waiters, {}};
  waiters = &self;
  self.woken.wait(lock, [&] { return !mustWait(); });
  Waiter** link = &waiters;
  while (*link != &self) {
    link = &(*link)->next;
  }
  *link = self.next;
}

void wakeWaiters(const void* subject) {
  for (Waiter* waiter = waiters; waiter != nullptr; waiter = waiter->next) {
    if (waiter->subject == subject) {
      waiter->woken.notify_one();
    }
  }
}

}  // namespace tazza
