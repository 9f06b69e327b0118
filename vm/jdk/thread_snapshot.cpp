#include "vm/jdk/thread_snapshot.h"

#include <algorithm>

#include "vm/core/classes/loader.h"
#include "vm/core/classes/unloading.h"
#include "vm/core/heap/inspection.h"
#include "vm/core/intrinsics.h"
#include "vm/core/known.h"
#include "vm/core/library.h"
#include "vm/core/threads/inflated_monitor.h"
#include "vm/core/threads/monitor.h"
#include "vm/core/threads/parking.h"
#include "vm/core/threads/safepoint.h"
#include "vm/core/threads/stack_walker.h"
#include "vm/jdk/java_threads.h"
#include "vm/jdk/traces.h"

namespace tazza::jdk {
namespace {

// It lives within a stopped world.
class Snapshotter {
 public:
  Snapshotter(Thread& thread, SnapshotDetail detail) : thread_(thread), detail_(detail) {
    forEachJavaThread([&](Thread& each) { threads_.push_back(&each); });
    std::sort(threads_.begin(), threads_.end(),
              [](const Thread* a, const Thread* b) { return idOf(*a) < idOf(*b); });
    snapshots_.resize(threads_.size());
  }

  std::vector<ThreadSnapshot> take() {
    for (size_t index = 0; index < threads_.size(); index++) {
      describe(*threads_[index], snapshots_[index]);
    }
    if (detail_.needsHeapWalk()) {
      forEachLiveObject([this](Object* object) { noteIfHeld(object); });
    }
    return std::move(snapshots_);
  }

 private:
  void describe(Thread& other, ThreadSnapshot& snapshot) {
    static const uint32_t parkBlocker = libraryField(known::Thread, "parkBlocker");
    snapshot.javaThread = thread_.handle(other.javaThread);
    snapshot.id = idOf(other);
    snapshot.status = other.javaThread->field<int32_t>(offsets::Thread_threadStatus);
    snapshot.isSuspended = other.isSuspended != 0;
    snapshot.timesBlocked = other.timesBlocked;
    snapshot.timesWaited = other.timesWaited;
    countContention(other);
    snapshot.contention = other.contention;
    snapshot.stack = stackOf(thread_, other, detail_.maxDepth);
    if (detail_.lockingFrames || detail_.heldMonitors) {
      findLockingFrames(other, snapshot);
    }
    StackWalker top(other);
    snapshot.inNative = &other != &thread_ && snapshot.status == kThreadRunnable &&
                        (!top.next() || top.method->is(kNative));
    if (other.awaitedMonitor != nullptr) {
      snapshot.lock = thread_.handle(other.awaitedMonitor->object);
      snapshot.lockOwner = monitorOwner(snapshot.lock.get());
    } else if (snapshot.isParked()) {
      snapshot.lock = thread_.handle(other.javaThread->load(parkBlocker));
      snapshot.lockOwner = snapshot.lock ? synchronizerOwner(snapshot.lock.get()) : nullptr;
    }
  }

  void findLockingFrames(Thread& other, ThreadSnapshot& snapshot) {
    int32_t depth = 0;
    for (StackWalker walker(other); depth < std::ssize(snapshot.stack) && walker.next();) {
      for (Object* object : walker.lockedObjects()) {
        snapshot.lockingFrames.emplace_back(depth, thread_.handle(object));
      }
      depth += isLinker(walker.method->intrinsic) ? 0 : 1;
    }
  }

  void noteIfHeld(Object* object) {
    if (ThreadSnapshot* owner = detail_.heldMonitors ? monitorOwner(object) : nullptr) {
      owner->heldMonitors.push_back(thread_.handle(object));
    }
    if (ThreadSnapshot* owner = detail_.heldSynchronizers ? synchronizerOwner(object) : nullptr) {
      owner->heldSynchronizers.push_back(thread_.handle(object));
    }
  }

  template <typename Test>
  ThreadSnapshot* findThread(Test test) {
    const auto found = std::find_if(threads_.begin(), threads_.end(), test);
    return found != threads_.end() ? &snapshots_[found - threads_.begin()] : nullptr;
  }

  ThreadSnapshot* monitorOwner(Object* object) {
    const uint32_t tag = object->lockWord & kLockTagMask;
    return tag == kThinTag || tag == kInflatedTag
               ? findThread([object](Thread* each) { return holdsLock(*each, object); })
               : nullptr;
  }

  ThreadSnapshot* synchronizerOwner(Object* object) {
    if (ownable_ == nullptr || !object->klass()->isSubtypeOf(ownable_)) {
      return nullptr;
    }
    static const uint32_t ownerField = libraryField(ownable_, "exclusiveOwnerThread");
    const Object* owner = object->load(ownerField);
    return findThread([owner](const Thread* each) { return each->javaThread == owner; });
  }

  Thread& thread_;
  SnapshotDetail detail_;
  const Class* ownable_ = findLoadedClass(
      bootLoader(), intern("java/util/concurrent/locks/AbstractOwnableSynchronizer"));
  std::vector<Thread*> threads_;
  std::vector<ThreadSnapshot> snapshots_;  // In the same order.
};

// A thread in Object.wait does not need its monitor yet.
const ThreadSnapshot* heldUpBy(const ThreadSnapshot& thread, bool monitorsOnly) {
  const bool needsLock = thread.status == kThreadBlocked || (thread.isParked() && !monitorsOnly);
  return needsLock && thread.lockOwner != &thread ? thread.lockOwner : nullptr;
}

}  // namespace

bool ThreadSnapshot::isParked() const {
  return status == kThreadParked || status == kThreadParkedTimed;
}

std::vector<ThreadSnapshot> snapshotThreads(Thread& thread, SnapshotDetail detail) {
  if (detail.needsHeapWalk()) {
    const StoppedWorldAndCompiler world(thread);
    return Snapshotter(thread, detail).take();
  }
  // The compiler is not waited for: a dump is wanted most when something, even a compile, is stuck.
  const StoppedWorld world(thread);
  return Snapshotter(thread, detail).take();
}

// A thread needs at most one lock, so each search is a single path. It has found a new cycle if it
// ends on itself.
std::vector<Deadlock> findDeadlocks(std::span<const ThreadSnapshot> threads, bool monitorsOnly) {
  std::vector<Deadlock> deadlocks;
  std::vector<bool> seen(threads.size());
  for (const ThreadSnapshot& start : threads) {
    Deadlock path;
    const ThreadSnapshot* next = &start;
    for (; next != nullptr && !seen[next - threads.data()]; next = heldUpBy(*next, monitorsOnly)) {
      seen[next - threads.data()] = true;
      path.push_back(next);
    }
    if (const auto cycle = std::find(path.begin(), path.end(), next); cycle != path.end()) {
      deadlocks.emplace_back(cycle, path.end());
    }
  }
  return deadlocks;
}

int64_t idOf(const Thread& thread) {
  static const uint32_t id = libraryField(known::Thread, "tid");
  return thread.javaThread->field<int64_t>(id);
}

}  // namespace tazza::jdk
