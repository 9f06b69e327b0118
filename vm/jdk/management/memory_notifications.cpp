// What the memory beans tell their listeners: that a collection has run, and that a pool has passed
// a threshold. One daemon thread, started on demand, wakes after collections and does the telling.
// If several pass while listeners run, they hear of the last.
#include <array>
#include <atomic>
#include <utility>

#include "vm/core/exceptions.h"
#include "vm/core/heap/strings.h"
#include "vm/core/statistics.h"
#include "vm/core/threads/thread_list.h"
#include "vm/jdk/builtin.h"
#include "vm/jdk/java_threads.h"
#include "vm/jdk/library.h"
#include "vm/jdk/management/memory_bean.h"

namespace tazza::jdk {
namespace {

// Thresholds. The library keeps a Sensor for each, which counts and notifies; the VM turns it on
// and off.

constexpr const char* kSensor = "sun/management/Sensor";

// By Pool, in bytes; 0 is none.
std::array<std::atomic<size_t>, kPoolCount> usageThresholds = {};
std::array<std::atomic<size_t>, kPoolCount> collectionThresholds = {};

Handle<Object> sensorOf(Thread& thread, Handle<Object> bean, std::string_view field) {
  return thread.handle(bean->load(libraryField(bean->klass(), field)));
}

void setSensor(Thread& thread, Handle<Object> sensor, size_t threshold, HeapUsage usage) {
  if (threshold == 0 || usage.used < threshold) {
    callLibrary(thread, kSensor, "clear", "()V", sensor);
  } else if (const auto figures = thread.handle(newUsage(thread, usage))) {
    callLibrary(thread, kSensor, "trigger", "(ILjava/lang/management/MemoryUsage;)V", sensor,
                int32_t{1}, figures);
  }
  thread.takeException();
}

// Notifies once each time that use rises past the threshold.
void checkUsageThreshold(Thread& thread, Handle<Object> bean, size_t pool, HeapUsage now) {
  static std::array<bool, kPoolCount> wasExceeded = {};  // Only one thread checks.
  const size_t threshold = usageThresholds[pool];
  const bool isExceeded = threshold != 0 && now.used >= threshold;
  if (std::exchange(wasExceeded[pool], isExceeded) != isExceeded) {
    setSensor(thread, sensorOf(thread, bean, "usageSensor"), threshold, now);
  }
}

// Notifies after every collection that leaves so much.
void checkCollectionThreshold(Thread& thread, Handle<Object> bean, size_t pool, HeapUsage after) {
  setSensor(thread, sensorOf(thread, bean, "gcSensor"), collectionThresholds[pool], after);
}

// Collections.

// In the order of CollectionCause.
constexpr std::string_view kCauseNames[] = {"Allocation Failure", "Allocation Failure",
                                            "Metadata GC Threshold", "Heap Inspection Initiated GC",
                                            "System.gc()"};

void notifyListeners(Thread& thread, Handle<Object> bean, const CollectionHistory& last) {
  const Collector& collector = collectorOf(bean.get());
  const Value builder = callLibrary(thread, kCollectorExtension, "getGcInfoBuilder",
                                    "()Lcom/sun/management/internal/GcInfoBuilder;", bean);
  const auto info = thread.handle(
      thread.hasException() ? nullptr
                            : newCollectionInfo(thread, thread.handle(builder.asObject()), last));
  const auto text = [&](std::string_view words) {
    return thread.handle(thread.hasException() ? nullptr : internString(thread, words));
  };
  const auto name = text(collector.name);
  const auto action = text(collector.action);
  if (const auto cause = text(kCauseNames[static_cast<size_t>(last.cause)])) {
    callLibrary(
        thread, kCollectorExtension, "createGCNotification",
        "(JLjava/lang/String;Ljava/lang/String;Ljava/lang/String;Lcom/sun/management/GcInfo;)V",
        bean, wallNanos() / kNanosPerMilli, name, action, cause, info);
  }
}

std::array<std::atomic<bool>, std::size(kCollectors)> hasListeners = {};

// The thread.

using CollectionCounts = std::array<int64_t, std::size(kCollectors)>;

void tellWhatIsNew(Thread& thread, CollectionCounts& told) {
  const HandleScope scope(thread);
  const Handle<Array> pools = allPools(thread);
  const Handle<Array> managers = pools ? allManagers(thread) : pools;
  if (!managers) {
    thread.takeException();
    return;
  }
  const auto element = [&](Handle<Array> list, size_t index) {
    return thread.handle(list->at(static_cast<int32_t>(index)));
  };
  for (size_t index = 0; index < told.size(); index++) {
    const CollectionHistory last = kCollectors[index].history;
    if (std::exchange(told[index], last.count) == last.count) {
      continue;
    }
    if (hasListeners[index]) {
      notifyListeners(thread, element(managers, index), last);
      thread.takeException();
    }
    for (size_t pool = 0; pool < kCollectors[index].poolCount; pool++) {
      checkCollectionThreshold(thread, element(pools, pool), pool, last.after[pool]);
    }
  }
  for (size_t pool = 0; pool < kPoolCount; pool++) {
    checkUsageThreshold(thread, element(pools, pool), pool, poolUsages()[pool]);
  }
}

void deliverNotifications(Thread& thread, CollectionCounts told) {
  if (!createJavaThread(thread, systemThreadGroup(), "Notification Thread", true)) {
    return;
  }
  while (true) {
    const uint32_t seen = heapHistory.collections;
    tellWhatIsNew(thread, told);
    const SafeRegion safe(thread);
    heapHistory.collections.wait(seen);
  }
}

// The thread stays once it is started.
void startNotifying(Thread& thread) {
  static std::atomic_flag started;
  const CollectionCounts counts = {heapHistory.young.count, heapHistory.full.count};
  if (!started.test_and_set() &&
      !startThread({}, 0, [counts](Thread& own) { deliverNotifications(own, counts); })) {
    started.clear();
    throwOutOfMemory(thread, "unable to create native thread");
  }
}

void enableNotifications(Thread& thread, Object* bean, Object* /*sameBean*/, bool enabled) {
  hasListeners[&collectorOf(bean) - kCollectors] = enabled;
  startNotifying(thread);
}

template <auto& kThresholds>
void setThreshold(Thread& thread, Object* bean, int64_t /*old*/, int64_t threshold) {
  kThresholds[poolOf(bean)] = threshold;
  startNotifying(thread);
}

constexpr BuiltinNative kNatives[] = {
    {kPool, "setUsageThreshold0", nullptr, builtin<setThreshold<usageThresholds>>},
    {kPool, "setCollectionThreshold0", nullptr, builtin<setThreshold<collectionThresholds>>},
    {kPool, "setPoolUsageSensor", nullptr, doNothing},
    {kPool, "setPoolCollectionSensor", nullptr, doNothing},
    {kCollectorExtension, "setNotificationEnabled", nullptr, builtin<enableNotifications>},
};

}  // namespace

std::span<const BuiltinNative> memoryNotificationNatives() { return kNatives; }

}  // namespace tazza::jdk
