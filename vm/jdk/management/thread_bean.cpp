// The natives behind ThreadMXBean.
#include <algorithm>

#include "vm/core/classes/loader.h"
#include "vm/core/heap/inspection.h"
#include "vm/core/known.h"
#include "vm/core/statistics.h"
#include "vm/core/threads/parking.h"
#include "vm/core/threads/thread_list.h"
#include "vm/jdk/builtin.h"
#include "vm/jdk/java_threads.h"
#include "vm/jdk/library.h"
#include "vm/jdk/thread_snapshot.h"
#include "vm/jdk/traces.h"

namespace tazza::jdk {
namespace {

constexpr const char* kVmManagement = "sun/management/VMManagementImpl";
constexpr const char* kThreadImpl = "sun/management/ThreadImpl";
constexpr const char* kThreadInfo = "java/lang/management/ThreadInfo";

// In the state that a ThreadInfo is given.
constexpr int32_t kSuspendedBit = 0x0010'0000;
constexpr int32_t kInNativeBit = 0x0040'0000;
constexpr int64_t kUnknown = -1;

template <auto kCount>
auto countOf(Thread& /*thread*/) {
  return (threadCounts.*kCount).load();
}

void resetPeak(Thread& /*thread*/) { threadCounts.peak = threadCounts.live.load(); }

// Measuring costs nothing, so it is always on. The library remembers being told otherwise.
bool isMeasured(Thread& /*thread*/) { return true; }

int64_t cpuTime(const Thread& thread) { return thread.cpuClock ? readClock(*thread.cpuClock) : 0; }

// On Linux the two lowest bits of a thread's clock choose which of its times that reads.
int64_t userTime(const Thread& thread) {
  constexpr clockid_t kWhichTime = 3;
  constexpr clockid_t kUserTime = 1;
  // The kernel counts this one in ticks, so it can be ahead of the total.
  return thread.cpuClock
             ? std::min(readClock((*thread.cpuClock & ~kWhichTime) | kUserTime), cpuTime(thread))
             : 0;
}

using Measure = int64_t(const Thread&);

// The world is stopped.
int64_t measureById(int64_t id, Measure* measure) {
  int64_t result = kUnknown;
  forEachJavaThread(
      [&](const Thread& each) { result = idOf(each) == id ? measure(each) : result; });
  return result;
}

// An id of 0 stands for the caller.
template <Measure* kMeasure>
int64_t measureOne(Thread& thread, int64_t id) {
  if (id == 0) {
    return kMeasure(thread);
  }
  const StoppedWorld world(thread);
  return measureById(id, kMeasure);
}

template <Measure* kMeasure>
void measureEach(Thread& thread, Handle<Array> ids, Handle<Array> results) {
  const StoppedWorld world(thread);
  for (int32_t index = 0; index < ids->length; index++) {
    results->elements<int64_t>()[index] = measureById(ids->elements<int64_t>()[index], kMeasure);
  }
}

int64_t allocatedByAll(Thread& thread) {
  const StoppedWorld world(thread);
  int64_t total = statistics.allocatedByEndedThreads;
  forEachThread([&](const Thread& each) { total += bytesAllocatedBy(each); });
  return total;
}

Handle<Array> arrayOf(Thread& thread, Class* element, std::span<const Handle<Object>> objects) {
  return thread.handle(thread.hasException()
                           ? nullptr
                           : buildArray(thread, element, objects.size(),
                                        [&](size_t index) { return objects[index].get(); }));
}

bool isContentionMeasured(Thread& /*thread*/) { return measuresContention; }
void setContentionMeasured(Thread& /*thread*/, bool measured) { measuresContention = measured; }

// The library asks this only for all threads, as it turns the measuring on.
void resetContention(Thread& thread) {
  const StoppedWorld world(thread);
  forEachThread([](Thread& each) { each.contention = {0, 0, monotonicNanos()}; });
}

int64_t contentionMillis(int64_t nanos) {
  return measuresContention ? nanos / kNanosPerMilli : kUnknown;
}

int32_t lockingDepth(const ThreadSnapshot& snapshot, const Object* monitor) {
  const auto& frames = snapshot.lockingFrames;
  const auto found = std::find_if(frames.begin(), frames.end(), [monitor](const auto& each) {
    return each.second.get() == monitor;
  });
  return found != frames.end() ? found->first : static_cast<int32_t>(kUnknown);
}

// Null for null, or with an exception.
Object* newThreadInfo(Thread& thread, const ThreadSnapshot* snapshot) {
  if (snapshot == nullptr) {
    return nullptr;
  }
  const auto stack = thread.handle(newStackTrace(thread, snapshot->stack));
  const auto monitors = arrayOf(thread, known::Object, snapshot->heldMonitors);
  const auto synchronizers = arrayOf(thread, known::Object, snapshot->heldSynchronizers);
  const auto depths = thread.handle(
      synchronizers ? newArray(thread, primitiveArrayClass(BasicType::Int), monitors->length)
                    : nullptr);
  if (!depths) {
    return nullptr;
  }
  for (int32_t index = 0; index < depths->length; index++) {
    depths->elements<int32_t>()[index] = lockingDepth(*snapshot, monitors->at(index));
  }
  return newLibraryObject(
      thread, kThreadInfo,
      "(Ljava/lang/Thread;ILjava/lang/Object;Ljava/lang/Thread;JJJJ[Ljava/lang/StackTraceElement;"
      "[Ljava/lang/Object;[I[Ljava/lang/Object;)V",
      snapshot->javaThread,
      snapshot->status | (snapshot->inNative ? kInNativeBit : 0) |
          (snapshot->isSuspended ? kSuspendedBit : 0),
      snapshot->lock,
      snapshot->lockOwner != nullptr ? snapshot->lockOwner->javaThread : Handle<Object>(),
      snapshot->timesBlocked, contentionMillis(snapshot->contention.blockedNanos),
      snapshot->timesWaited, contentionMillis(snapshot->contention.waitedNanos), stack, monitors,
      depths, synchronizers);
}

const ThreadSnapshot* findById(std::span<const ThreadSnapshot> threads, int64_t id) {
  const auto found = std::find_if(threads.begin(), threads.end(),
                                  [id](const ThreadSnapshot& each) { return each.id == id; });
  return found != threads.end() ? &*found : nullptr;
}

// Null ids stand for all threads, and a depth of -1 for all frames.
Array* describeThreads(Thread& thread, Handle<Array> ids, bool monitors, bool synchronizers,
                       int32_t maxDepth) {
  const std::vector<ThreadSnapshot> threads =
      snapshotThreads(thread, {static_cast<size_t>(maxDepth), monitors, synchronizers});
  Class* infoClass = libraryClass(thread, kThreadInfo);
  return buildArray(thread, infoClass, ids ? ids->length : threads.size(), [&](size_t index) {
    return newThreadInfo(
        thread, ids ? findById(threads, ids->elements<int64_t>()[index]) : &threads[index]);
  });
}

void fillThreadInfos(Thread& thread, Handle<Array> ids, int32_t maxDepth, Handle<Array> results) {
  if (Array* infos = describeThreads(thread, ids, false, false, maxDepth)) {
    moveElements(infos, 0, results.get(), 0, infos->length);
  }
}

template <bool kMonitorsOnly>
Array* deadlockedThreads(Thread& thread) {
  const std::vector<ThreadSnapshot> threads = snapshotThreads(thread, {.maxDepth = 0});
  std::vector<Handle<Object>> stuck;
  for (const Deadlock& deadlock : findDeadlocks(threads, kMonitorsOnly)) {
    for (const ThreadSnapshot* each : deadlock) {
      stuck.push_back(each->javaThread);
    }
  }
  return stuck.empty() ? nullptr : arrayOf(thread, known::Thread, stuck).get();
}

constexpr BuiltinNative kNatives[] = {
    {kVmManagement, "getTotalThreadCount", nullptr, builtin<countOf<&ThreadCounts::started>>},
    {kVmManagement, "getLiveThreadCount", nullptr, builtin<countOf<&ThreadCounts::live>>},
    {kVmManagement, "getDaemonThreadCount", nullptr, builtin<countOf<&ThreadCounts::daemons>>},
    {kVmManagement, "getPeakThreadCount", nullptr, builtin<countOf<&ThreadCounts::peak>>},
    {kVmManagement, "isThreadCpuTimeEnabled", nullptr, builtin<isMeasured>},
    {kVmManagement, "isThreadAllocatedMemoryEnabled", nullptr, builtin<isMeasured>},
    {kThreadImpl, "setThreadCpuTimeEnabled0", nullptr, doNothing},
    {kThreadImpl, "setThreadAllocatedMemoryEnabled0", nullptr, doNothing},
    {kVmManagement, "isThreadContentionMonitoringEnabled", nullptr, builtin<isContentionMeasured>},
    {kThreadImpl, "setThreadContentionMonitoringEnabled0", nullptr, builtin<setContentionMeasured>},
    {kThreadImpl, "resetContentionTimes0", nullptr, builtin<resetContention>},
    {kThreadImpl, "resetPeakThreadCount0", nullptr, builtin<resetPeak>},
    {kThreadImpl, "getThreadTotalCpuTime0", nullptr, builtin<measureOne<cpuTime>>},
    {kThreadImpl, "getThreadTotalCpuTime1", nullptr, builtin<measureEach<cpuTime>>},
    {kThreadImpl, "getThreadUserCpuTime0", nullptr, builtin<measureOne<userTime>>},
    {kThreadImpl, "getThreadUserCpuTime1", nullptr, builtin<measureEach<userTime>>},
    {kThreadImpl, "getThreadAllocatedMemory0", nullptr, builtin<measureOne<bytesAllocatedBy>>},
    {kThreadImpl, "getThreadAllocatedMemory1", nullptr, builtin<measureEach<bytesAllocatedBy>>},
    {kThreadImpl, "getTotalThreadAllocatedMemory", nullptr, builtin<allocatedByAll>},
    {kThreadImpl, "getThreadInfo1", nullptr, builtin<fillThreadInfos>},
    {kThreadImpl, "dumpThreads0", nullptr, builtin<describeThreads>},
    {kThreadImpl, "findMonitorDeadlockedThreads0", nullptr, builtin<deadlockedThreads<true>>},
    {kThreadImpl, "findDeadlockedThreads0", nullptr, builtin<deadlockedThreads<false>>},
};

}  // namespace

std::span<const BuiltinNative> threadBeanNatives() { return kNatives; }

}  // namespace tazza::jdk
