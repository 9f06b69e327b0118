// The natives behind the beans of memory, its pools and the collectors. The heap has the shape of
// that of HotSpot's serial collector, so pools and collectors take its names, which monitoring
// tools know. A bean is matched to what it stands for by its name.
#pragma once

#include <string_view>

#include "vm/core/heap/inspection.h"

namespace tazza::jdk {

constexpr const char* kPool = "sun/management/MemoryPoolImpl";
constexpr const char* kCollectorExtension = "com/sun/management/internal/GarbageCollectorExtImpl";

struct Collector {
  std::string_view name;
  std::string_view action;  // In its notifications.
  const CollectionHistory& history;
  size_t poolCount;  // It empties the first so many.
};
inline constexpr Collector kCollectors[] = {
    {"Copy", "end of minor GC", heapHistory.young, kOldPool},
    {"MarkSweepCompact", "end of major GC", heapHistory.full, kHeapPoolCount}};

size_t poolOf(Object* bean);
const Collector& collectorOf(Object* bean);

// The library's lists of beans: pools by Pool, and managers with the collectors first. Null means
// that an exception is pending.
Handle<Array> allPools(Thread& thread);
Handle<Array> allManagers(Thread& thread);

// A java.lang.management.MemoryUsage.
Object* newUsage(Thread& thread, HeapUsage usage);
// A com.sun.management.GcInfo. `last` must be a copy, because making the objects may collect.
Object* newCollectionInfo(Thread& thread, Handle<Object> builder, const CollectionHistory& last);

}  // namespace tazza::jdk
