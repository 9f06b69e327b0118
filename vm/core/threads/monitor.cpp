// A monitor is deflated only while the world is stopped. So a running thread that has read an
// inflated lock word can use the monitor until its next safepoint, and beyond it if the monitor is
// not idle.
#include "vm/core/threads/monitor.h"

#include "vm/core/classes/arena.h"
#include "vm/core/exceptions.h"
#include "vm/core/threads/inflated_monitor.h"
#include "vm/core/threads/parking.h"
#include "vm/core/threads/safepoint.h"

namespace tazza {
namespace {

// Locking hashed objects inflates them without allocating, so no collection need come to deflate
// them. After this many inflations the world is stopped for that alone.
constexpr size_t kInflationsPerDeflation = 100'000;

// Monitors lie at low addresses, so that the lock word can point to one.
struct MonitorPool {
  std::mutex mutex;
  Arena arena;
  std::vector<Monitor*> inUse;
  std::vector<void*> free;
  std::atomic<size_t> inflations = 0;  // Since the last deflation.

  void* takeMemory() {
    if (free.empty()) {
      return arena.allocate(sizeof(Monitor));
    }
    void* memory = free.back();
    free.pop_back();
    return memory;
  }
};
MonitorPool& pool = *new MonitorPool;

std::atomic<uint32_t>& lockWordOf(Object* object) {
  return object->field<std::atomic<uint32_t>>(offsetof(Object, lockWord));
}

uint32_t tagOf(uint32_t word) { return word & kLockTagMask; }
uint32_t thinOwnerOf(uint32_t word) { return word & ~kReentryMask; }
Monitor& monitorOf(uint32_t word) { return *fromLowAddress<Monitor>(word - kInflatedTag); }
uint32_t unlockedWord(uint32_t hash) { return hash != 0 ? hash << kLockTagBits | kHashedTag : 0; }

// The monitor that stands for a lock word which is not inflated.
Monitor* makeMonitor(void* memory, Object* object, uint32_t word) {
  if (tagOf(word) == kThinTag) {
    return new (memory) Monitor(object, thinOwnerOf(word), (word & kReentryMask) / kReentryUnit, 0);
  }
  return new (memory) Monitor(object, 0, 0, word >> kLockTagBits);
}

Monitor& inflate(Object* object) {
  uint32_t word = lockWordOf(object).load();
  if (tagOf(word) == kInflatedTag) {
    return monitorOf(word);
  }
  const std::lock_guard lock(pool.mutex);
  void* memory = pool.takeMemory();
  do {
    Monitor* monitor = makeMonitor(memory, object, word);
    if (lockWordOf(object).compare_exchange_strong(word, lowAddress(monitor) | kInflatedTag)) {
      pool.inUse.push_back(monitor);
      ++pool.inflations;
      return *monitor;
    }
  } while (tagOf(word) != kInflatedTag);
  pool.free.push_back(memory);
  return monitorOf(word);
}

bool tryEnterThin(Thread& thread, Object* object) {
  for (int spin = 0; spin < kLockSpins; ++spin) {
    uint32_t word = lockWordOf(object).load(std::memory_order_relaxed);
    const bool isMine = thinOwnerOf(word) == thread.thinLockWord;
    if (word == 0 || (isMine && (word & kReentryMask) != kReentryMask)) {
      const uint32_t entered = isMine ? word + kReentryUnit : thread.thinLockWord;
      if (lockWordOf(object).compare_exchange_strong(word, entered)) {
        return true;
      }
    } else if (isMine || tagOf(word) != kThinTag) {
      return false;
    }
    __builtin_ia32_pause();
  }
  return false;
}

bool checkOwner(Thread& thread, Object* object) {
  if (!holdsLock(thread, object)) [[unlikely]] {
    throwNew(thread, "java/lang/IllegalMonitorStateException", "current thread is not owner");
    return false;
  }
  return true;
}

// Marsaglia's xorshift, cut to the bits that the lock word has room for.
uint32_t nextHash(Thread& thread) {
  uint32_t& state = thread.hashState;
  do {
    state ^= state << 13;
    state ^= state >> 17;
    state ^= state << 5;
  } while (state >> kLockTagBits == 0);
  return state >> kLockTagBits;
}

uint32_t hashOf(Thread& thread, Monitor& monitor) {
  uint32_t hash = monitor.hash.load();
  if (hash == 0) {
    monitor.hash.compare_exchange_strong(hash, nextHash(thread));
  }
  return monitor.hash.load();
}

}  // namespace

void monitorEnter(Thread& thread, Object* object) {
  if (tryEnterThin(thread, object)) {
    return;
  }
  inflate(object).enter(thread);
  if (pool.inflations.load() > kInflationsPerDeflation && !isInCritical(thread)) [[unlikely]] {
    const StoppedWorld stopped(thread);
    deflateIdleMonitors();
  }
}

void monitorEnterUncontended(Thread& thread, Object* object) {
  if (!tryEnterThin(thread, object)) {
    inflate(object).enter(thread);
  }
}

bool monitorExit(Thread& thread, Object* object) {
  if (!checkOwner(thread, object)) {
    return false;
  }
  uint32_t word = lockWordOf(object).load();
  if (tagOf(word) == kThinTag) {
    const uint32_t exited = word == thread.thinLockWord ? 0 : word - kReentryUnit;
    // Another thread can change the word only by inflating it.
    if (lockWordOf(object).compare_exchange_strong(word, exited)) {
      return true;
    }
  }
  monitorOf(word).exit();
  return true;
}

bool holdsLock(Thread& thread, Object* object) {
  const uint32_t word = lockWordOf(object).load();
  return tagOf(word) == kInflatedTag ? monitorOf(word).isOwnedBy(thread)
                                     : thinOwnerOf(word) == thread.thinLockWord;
}

bool monitorWait(Thread& thread, Handle<Object> object, int64_t millis) {
  if (!checkTimeout(thread, millis) || !checkOwner(thread, object.get())) {
    return false;
  }
  if (!isInterrupted(thread)) {
    Monitor& monitor = inflate(object.get());
    const bool notified =
        millis == 0 ? monitor.wait(thread, Deadline::never(), kThreadWaiting)
                    : monitor.wait(thread, Deadline::afterMillis(millis), kThreadWaitingTimed);
    // JLS 17.2.4: a notification must not be lost to an interrupt, which stays pending instead.
    if (notified) {
      return true;
    }
  }
  if (takeInterrupt(thread)) {
    throwNew(thread, "java/lang/InterruptedException");
    return false;
  }
  return true;
}

bool monitorNotify(Thread& thread, Object* object, bool all) {
  if (!checkOwner(thread, object)) {
    return false;
  }
  const uint32_t word = lockWordOf(object).load();
  if (tagOf(word) == kInflatedTag) {  // Nobody waits on a thin lock.
    monitorOf(word).notify(all);
  }
  return true;
}

int32_t identityHash(Thread& thread, Object* object) {
  uint32_t word = lockWordOf(object).load();
  if (word == 0) {
    lockWordOf(object).compare_exchange_strong(word, unlockedWord(nextHash(thread)));
    word = lockWordOf(object).load();
  }
  return static_cast<int32_t>(tagOf(word) == kHashedTag ? word >> kLockTagBits
                                                        : hashOf(thread, inflate(object)));
}

void deflateIdleMonitors() {
  std::erase_if(pool.inUse, [](Monitor* monitor) {
    if (!monitor->isIdle()) {
      return false;
    }
    monitor->object->lockWord = unlockedWord(monitor->hash.load());
    pool.free.push_back(monitor);
    return true;
  });
  pool.inflations.store(0);
}

void visitMonitorRoots(RootVisitor& visitor) {
  for (Monitor* monitor : pool.inUse) {
    visitor.visit(&monitor->object);
  }
}

}  // namespace tazza
