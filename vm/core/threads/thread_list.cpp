// A Thread's memory is never freed: the next new thread takes it over, with its id. So the list
// only grows and is walked without a lock, and waking a thread that has just ended is at worst a
// spurious wake-up of another, which every wait allows for.
#include "vm/core/threads/thread_list.h"

#include <pthread.h>

#include <algorithm>
#include <csignal>
#include <memory>

#include "vm/core/fatal.h"
#include "vm/core/flags.h"
#include "vm/core/heap/inspection.h"
#include "vm/core/known.h"
#include "vm/core/statistics.h"
#include "vm/core/threads/frame.h"
#include "vm/core/threads/monitor.h"
#include "vm/core/threads/safepoint.h"

namespace tazza {
namespace {

// Native stack below the limit of Java code: for the VM, JNI libraries and signal handlers.
constexpr size_t kStackReserve = 256 * kKiB;

// Where a fault is reported from, when the fault is that the native stack has overflowed. It
// follows the side stack.
constexpr size_t kSignalStackSize = 128 * kKiB;

constexpr uint32_t kThreadIdUnit = kReentryMask + kReentryUnit;

struct ThreadRecord {
  Thread thread;
  std::atomic<bool> inUse = false;
  uint32_t id = 0;
  ThreadRecord* next = nullptr;
  ThreadRecord* nextFree = nullptr;
  size_t frameSpace = 0;
  void* sideStack = nullptr;
  stack_t outerSignalStack = {};  // What a foreign thread had before it attached.
  std::function<void(Thread&)> body;
};

std::atomic<ThreadRecord*> records = nullptr;
std::mutex recordMutex;  // For adding to `records`, and for the next two.
ThreadRecord* freeRecords = nullptr;
uint32_t threadsMade = 0;

thread_local ThreadRecord* currentRecord = nullptr;

// What each of a thread's two stacks holds. Our frames are larger than those that -Xss settings
// were chosen for, and memory that is not touched costs nothing.
size_t frameSpaceFor(size_t stackSize) {
  constexpr size_t kLeast = 128 * kKiB;
  if (stackSize == 0) {
    stackSize = (flags.ThreadStackSize != 0 ? flags : Flags{}).ThreadStackSize * kKiB;
  }
  return 2 * alignUp(std::clamp(stackSize, kLeast, kGiB), kPageSize);
}

ThreadRecord& takeRecord() {
  const std::lock_guard lock(recordMutex);
  ThreadRecord* record = freeRecords;
  if (record != nullptr) {
    freeRecords = record->nextFree;
    std::destroy_at(&record->thread);
    std::construct_at(&record->thread);
  } else {
    record = new ThreadRecord;
    record->next = records.load();
    record->id = record->next != nullptr ? record->next->id + 1 : 1;
    records.store(record);
  }
  record->thread.thinLockWord = record->id * kThreadIdUnit | kThinTag;
  record->thread.hashState = ++threadsMade * 0x9e3779b9U;  // Scattered, and not zero.
  return *record;
}

// A safe thread with an empty Java stack; null if there is no memory for it.
ThreadRecord* newThread(size_t stackSize) {
  const size_t frameSpace = frameSpaceFor(stackSize);
  void* sideStack = reserveAnywhere(frameSpace + kSideStackSlack + kSignalStackSize);
  if (sideStack == nullptr) {
    return nullptr;
  }
  ThreadRecord& record = takeRecord();
  record.frameSpace = frameSpace;
  record.sideStack = sideStack;
  initializeSideStack(record.thread, sideStack, frameSpace + kSideStackSlack);
  record.inUse.store(true);
  return &record;
}

// The caller is running, so no collection is looking at the record.
void deleteThread(ThreadRecord& record) {
  statistics.allocatedByEndedThreads += bytesAllocatedBy(record.thread);
  record.inUse.store(false);
  record.thread.runDepth.store(0);
  record.body = nullptr;
  unreserve(record.sideStack, record.frameSpace + kSideStackSlack + kSignalStackSize);
  const std::lock_guard lock(recordMutex);
  record.nextFree = freeRecords;
  freeRecords = &record;
}

// A thread that the VM did not start may have less stack than was asked for.
uintptr_t findStackLimit(size_t frameSpace) {
  pthread_attr_t attributes;
  void* lowest = nullptr;
  size_t size = 0;
  require(pthread_getattr_np(pthread_self(), &attributes) == 0, "cannot find the thread's stack");
  pthread_attr_getstack(&attributes, &lowest, &size);
  pthread_attr_destroy(&attributes);
  const uintptr_t aboveReserve =
      reinterpret_cast<uintptr_t>(lowest) + std::min(kStackReserve, size / 2);
  const auto here = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  return std::max(aboveReserve, here - frameSpace);
}

Thread& runOnCurrentThread(ThreadRecord& record) {
  currentRecord = &record;
  Thread& thread = record.thread;
  thread.stackLimit = findStackLimit(record.frameSpace);
  thread.pollLimit.store(thread.stackLimit);
  const stack_t signalStack = {
      static_cast<char*>(record.sideStack) + record.frameSpace + kSideStackSlack, 0,
      kSignalStackSize};
  sigaltstack(&signalStack, &record.outerSignalStack);
  becomeRunning(thread);
  pthread_getcpuclockid(pthread_self(), &thread.cpuClock.emplace());
  return thread;
}

void* threadMain(void* argument) {
  auto& record = *static_cast<ThreadRecord*>(argument);
  record.body(runOnCurrentThread(record));
  detachCurrentThread();
  return nullptr;
}

bool startNativeThread(ThreadRecord& record) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
  pthread_attr_setstacksize(&attributes, record.frameSpace + kStackReserve);
  pthread_t ignored = 0;
  const bool started = pthread_create(&ignored, &attributes, threadMain, &record) == 0;
  pthread_attr_destroy(&attributes);
  return started;
}

void setNativeThread(Handle<Object> javaThread, Thread* thread) {
  if (javaThread) {
    javaThread->field<Thread*>(offsets::Thread_eetop) = thread;
  }
}

}  // namespace

Thread* Thread::current() { return currentRecord != nullptr ? &currentRecord->thread : nullptr; }

size_t nativeStackSize(size_t stackSize) { return frameSpaceFor(stackSize) + kStackReserve; }

Thread& attachCurrentThread(size_t stackSize) {
  ThreadRecord* record = newThread(stackSize);
  if (record == nullptr) {
    exitWithError("Could not reserve a thread's stack");
  }
  return runOnCurrentThread(*record);
}

void detachCurrentThread() {
  sigaltstack(&currentRecord->outerSignalStack, nullptr);
  deleteThread(*currentRecord);
  currentRecord = nullptr;
}

bool startThread(Handle<Object> javaThread, size_t stackSize, std::function<void(Thread&)> body) {
  ThreadRecord* record = newThread(stackSize);
  if (record == nullptr) {
    return false;
  }
  record->body = std::move(body);
  record->thread.javaThread = javaThread.get();
  setNativeThread(javaThread, &record->thread);
  if (!startNativeThread(*record)) {
    setNativeThread(javaThread, nullptr);
    deleteThread(*record);
    return false;
  }
  return true;
}

void forEachThread(const std::function<void(Thread&)>& action) {
  for (ThreadRecord* record = records.load(); record != nullptr; record = record->next) {
    if (record->inUse.load()) {
      action(record->thread);
    }
  }
}

}  // namespace tazza
