// Object locks and identity hashes, which share the header's lock word.
//
//   0                                 unlocked, with no hash
//   | thread id | re-entries : 8 | 01 |  thin lock
//   | hash : 30                  | 10 |  unlocked, hashed
//   | address of a Monitor : 30  | 11 |  inflated: a Monitor holds the owner and the hash
//
// Any thread may inflate a thin lock, so every change of the word is a compare-and-swap. Frames
// keep no record of their locks: that is why neither OSR nor deoptimisation has any to move.
#pragma once

#include "vm/core/threads/thread.h"

namespace tazza {

constexpr uint32_t kLockTagMask = 3;
constexpr uint32_t kThinTag = 1;
constexpr uint32_t kHashedTag = 2;
constexpr uint32_t kInflatedTag = 3;
constexpr int kLockTagBits = 2;
constexpr uint32_t kReentryUnit = 1U << kLockTagBits;
constexpr uint32_t kReentryMask = 0xff * kReentryUnit;

// May block, and so collect. `object` is not null.
void monitorEnter(Thread& thread, Object* object);
// For a lock that no other thread can hold. Never reaches a safepoint.
void monitorEnterUncontended(Thread& thread, Object* object);
// Throws IllegalMonitorStateException; it reaches a safepoint only then.
[[nodiscard]] bool monitorExit(Thread& thread, Object* object);
bool holdsLock(Thread& thread, Object* object);

// Object.wait (0 waits for ever), notify and notifyAll, with their exceptions.
[[nodiscard]] bool monitorWait(Thread& thread, Handle<Object> object, int64_t millis);
[[nodiscard]] bool monitorNotify(Thread& thread, Object* object, bool all);

// Never reaches a safepoint.
int32_t identityHash(Thread& thread, Object* object);

// Both only while the world is stopped. A monitor that no thread holds or waits for turns back into
// a plain lock word; the others keep their objects alive.
void deflateIdleMonitors();
void visitMonitorRoots(RootVisitor& visitor);

}  // namespace tazza
