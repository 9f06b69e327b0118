#include "vm/jdk/management/memory_thresholds.h"

#include <algorithm>

#include "vm/jdk/library.h"

namespace tazza::jdk {
namespace {

constexpr const char* kSensor = "sun/management/Sensor";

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

}  // namespace

void checkUsageThreshold(Thread& thread, Handle<Object> bean, size_t pool, HeapUsage now) {
  static std::array<bool, kPoolCount> wasExceeded = {};  // Only one thread checks.
  const size_t threshold = usageThresholds[pool];
  const bool isExceeded = threshold != 0 && now.used >= threshold;
  if (std::exchange(wasExceeded[pool], isExceeded) != isExceeded) {
    setSensor(thread, sensorOf(thread, bean, "usageSensor"), threshold, now);
  }
}

void checkCollectionThreshold(Thread& thread, Handle<Object> bean, size_t pool, HeapUsage after) {
  setSensor(thread, sensorOf(thread, bean, "gcSensor"), collectionThresholds[pool], after);
}

// Nothing is committed at the start. The library insists that used <= committed <= limit.
Object* newUsage(Thread& thread, HeapUsage usage) {
  const size_t committed = std::max(usage.used, usage.committed);
  return newLibraryObject(thread, "java/lang/management/MemoryUsage", "(JJJJ)V", int64_t{0},
                          static_cast<int64_t>(usage.used), static_cast<int64_t>(committed),
                          static_cast<int64_t>(std::max(committed, usage.limit)));
}

}  // namespace tazza::jdk
