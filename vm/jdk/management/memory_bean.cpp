#include "vm/jdk/management/memory_bean.h"

#include <algorithm>

#include "vm/core/classes/loader.h"
#include "vm/core/flags.h"
#include "vm/core/heap/strings.h"
#include "vm/core/known.h"
#include "vm/core/statistics.h"
#include "vm/jdk/builtin.h"
#include "vm/jdk/library.h"

namespace tazza::jdk {
namespace {

constexpr const char* kMemory = "sun/management/MemoryImpl";
constexpr const char* kManager = "sun/management/MemoryManagerImpl";
constexpr const char* kCollector = "sun/management/GarbageCollectorImpl";
constexpr const char* kInfoBuilder = "com/sun/management/internal/GcInfoBuilder";
constexpr const char* kUsage = "java/lang/management/MemoryUsage";

// In the order of Pool.
constexpr std::string_view kPoolNames[] = {"Eden Space", "Survivor Space", "Tenured Gen",
                                           "Metaspace", "CodeCache"};

// They follow the collectors in the list of managers, and each has one pool outside the heap.
constexpr std::string_view kOtherManagers[] = {"Metaspace Manager", "CodeCacheManager"};

std::string nameOfBean(Object* bean, const char* className) {
  return toUtf8(bean->load(libraryField(loadedBootClass(className), "name")));
}

// Usage.

Object* totalUsage(Thread& thread, Object* /*bean*/, bool ofHeap) {
  const PoolUsages pools = poolUsages();
  const HeapUsage& classes = pools[kMetadataPool];
  const HeapUsage& code = pools[kCodePool];
  return newUsage(thread,
                  ofHeap ? heapUsage()
                         : HeapUsage{classes.used + code.used, classes.committed + code.committed,
                                     classes.limit + code.limit});
}

Object* poolUsage(Thread& thread, Object* bean) {
  const size_t pool = poolOf(bean);
  HeapUsage usage = poolUsages()[pool];
  if (pool == kMetadataPool && flags.MaxMetaspaceSize != 0) {
    usage.limit = std::min<size_t>(usage.limit, flags.MaxMetaspaceSize);
  }
  return newUsage(thread, usage);
}

// Use falls only in a collection.
Object* peakUsage(Thread& thread, Object* bean) {
  const size_t pool = poolOf(bean);
  HeapUsage usage = poolUsages()[pool];
  usage.used = std::max(usage.used, heapHistory.peakUsed[pool].load());
  return newUsage(thread, usage);
}

void resetPeakUsage(Thread& /*thread*/, Object* bean) { heapHistory.peakUsed[poolOf(bean)] = 0; }

Object* usageAfterCollection(Thread& thread, Object* bean) {
  const size_t pool = poolOf(bean);
  const bool youngWasLast = pool != kOldPool && heapHistory.young.end > heapHistory.full.end;
  const CollectionHistory& last = youngWasLast ? heapHistory.young : heapHistory.full;
  return pool < kHeapPoolCount ? newUsage(thread, last.after[pool]) : nullptr;
}

// The beans. The library keeps the two whole lists, and the others are parts of them.

Array* newPools(Thread& thread) {
  // The young spaces fill all the time, so their use says nothing.
  const auto firstThreshold = [](bool isSupported) -> int64_t { return isSupported ? 0 : -1; };
  return buildArray(thread, libraryClass(thread, "java/lang/management/MemoryPoolMXBean"),
                    kPoolCount, [&](size_t pool) {
                      const auto name = thread.handle(newString(thread, kPoolNames[pool]));
                      return name ? newLibraryObject(thread, kPool, "(Ljava/lang/String;ZJJ)V",
                                                     name, pool < kHeapPoolCount,
                                                     firstThreshold(pool >= kOldPool),
                                                     firstThreshold(pool < kHeapPoolCount))
                                  : nullptr;
                    });
}

// The module jdk.management, which has the richer bean, may have been left out.
Array* newManagers(Thread& thread) {
  const bool isExtended = findBootClass(thread, intern(kCollectorExtension)) != nullptr;
  const auto newManager = [&](const char* className, std::string_view text) {
    const auto name = thread.handle(newString(thread, text));
    return name ? newLibraryObject(thread, className, "(Ljava/lang/String;)V", name) : nullptr;
  };
  return buildArray(thread, libraryClass(thread, "java/lang/management/MemoryManagerMXBean"),
                    std::size(kCollectors) + std::size(kOtherManagers), [&](size_t index) {
                      return index < std::size(kCollectors)
                                 ? newManager(isExtended ? kCollectorExtension : kCollector,
                                              kCollectors[index].name)
                                 : newManager(kManager,
                                              kOtherManagers[index - std::size(kCollectors)]);
                    });
}

Handle<Array> libraryList(Thread& thread, std::string_view getter, std::string_view descriptor) {
  const Value list = callLibrary(thread, kMemory, getter, descriptor);
  return thread.handle(thread.hasException() ? nullptr : static_cast<Array*>(list.asObject()));
}

Array* partOf(Thread& thread, Handle<Array> list, size_t start, size_t count) {
  return buildArray(thread, list ? list->klass()->component : nullptr, count,
                    [&](size_t index) { return list->at(static_cast<int32_t>(start + index)); });
}

Array* poolsOfManager(Thread& thread, Handle<Object> bean) {
  const Handle<Array> pools = allPools(thread);
  const size_t other =
      std::ranges::find(kOtherManagers, nameOfBean(bean.get(), kManager)) - kOtherManagers;
  return other < std::size(kOtherManagers)
             ? partOf(thread, pools, kHeapPoolCount + other, 1)
             : partOf(thread, pools, 0, collectorOf(bean.get()).poolCount);
}

Array* managersOfPool(Thread& thread, Object* bean) {
  const size_t pool = poolOf(bean);
  if (pool >= kHeapPoolCount) {
    return partOf(thread, allManagers(thread), std::size(kCollectors) + pool - kHeapPoolCount, 1);
  }
  const size_t count =
      std::count_if(std::begin(kCollectors), std::end(kCollectors),
                    [pool](const Collector& each) { return pool < each.poolCount; });
  return partOf(thread, allManagers(thread), std::size(kCollectors) - count, count);
}

// Collections.

int64_t collectionCount(Thread& /*thread*/, Object* bean) {
  return collectorOf(bean).history.count;
}

int64_t collectionMillis(Thread& /*thread*/, Object* bean) {
  return collectorOf(bean).history.totalNanos / kNanosPerMilli;
}

Handle<Array> newUsages(Thread& thread, const PoolUsages& pools) {
  return thread.handle(buildArray(thread, libraryClass(thread, kUsage), kPoolCount,
                                  [&](size_t pool) { return newUsage(thread, pools[pool]); }));
}

// A collection has one attribute beyond the standard ones.
constexpr int32_t kCollectorThreads = 1;

int32_t attributeCount(Thread& /*thread*/) { return 1; }

void describeAttributes(Thread& thread, Object* /*builder*/, Object* /*bean*/, int32_t /*count*/,
                        Handle<Array> names, Array* types, Handle<Array> descriptions) {
  types->elements<char16_t>()[0] = u'I';
  if (const Object* name = internString(thread, "GcThreadCount")) {
    names->put(0, name);
    descriptions->put(0, name);
  }
}

Object* lastCollectionInfo(Thread& thread, Handle<Object> builder, Object* bean) {
  const CollectionHistory last = collectorOf(bean).history;
  return last.count != 0 ? newCollectionInfo(thread, builder, last) : nullptr;
}

constexpr BuiltinNative kNatives[] = {
    {kMemory, "getMemoryUsage0", nullptr, builtin<totalUsage>},
    {kMemory, "getMemoryPools0", nullptr, builtin<newPools>},
    {kMemory, "getMemoryManagers0", nullptr, builtin<newManagers>},
    {kPool, "getUsage0", nullptr, builtin<poolUsage>},
    {kPool, "getPeakUsage0", nullptr, builtin<peakUsage>},
    {kPool, "resetPeakUsage0", nullptr, builtin<resetPeakUsage>},
    {kPool, "getCollectionUsage0", nullptr, builtin<usageAfterCollection>},
    {kPool, "getMemoryManagers0", nullptr, builtin<managersOfPool>},
    {kManager, "getMemoryPools0", nullptr, builtin<poolsOfManager>},
    {kCollector, "getCollectionCount", nullptr, builtin<collectionCount>},
    {kCollector, "getCollectionTime", nullptr, builtin<collectionMillis>},
    {kInfoBuilder, "getLastGcInfo0", nullptr, builtin<lastCollectionInfo>},
    {kInfoBuilder, "getNumGcExtAttributes", nullptr, builtin<attributeCount>},
    {kInfoBuilder, "fillGcAttributeInfo", nullptr, builtin<describeAttributes>},
};

}  // namespace

size_t poolOf(Object* bean) {
  return std::find(std::begin(kPoolNames), std::end(kPoolNames), nameOfBean(bean, kPool)) -
         kPoolNames;
}

const Collector& collectorOf(Object* bean) {
  return kCollectors[nameOfBean(bean, kManager) == kCollectors[0].name ? 0 : 1];
}

Handle<Array> allPools(Thread& thread) {
  return libraryList(thread, "getMemoryPools", "()[Ljava/lang/management/MemoryPoolMXBean;");
}

Handle<Array> allManagers(Thread& thread) {
  return libraryList(thread, "getMemoryManagers", "()[Ljava/lang/management/MemoryManagerMXBean;");
}

// Nothing is committed at the start. The library insists that used <= committed <= limit.
Object* newUsage(Thread& thread, HeapUsage usage) {
  const size_t committed = std::max(usage.used, usage.committed);
  return newLibraryObject(thread, kUsage, "(JJJJ)V", int64_t{0}, static_cast<int64_t>(usage.used),
                          static_cast<int64_t>(committed),
                          static_cast<int64_t>(std::max(committed, usage.limit)));
}

Object* newCollectionInfo(Thread& thread, Handle<Object> builder, const CollectionHistory& last) {
  const Handle<Array> before = newUsages(thread, last.before);
  const Handle<Array> after = before ? newUsages(thread, last.after) : before;
  const auto attributes =
      thread.handle(buildArray(thread, after ? known::Object : nullptr, 1, [&](size_t) {
        return newLibraryObject(thread, "java/lang/Integer", "(I)V", kCollectorThreads);
      }));
  if (!attributes) {
    return nullptr;
  }
  return newLibraryObject(thread, "com/sun/management/GcInfo",
                          "(Lcom/sun/management/internal/GcInfoBuilder;JJJ[Ljava/lang/management/"
                          "MemoryUsage;[Ljava/lang/management/MemoryUsage;[Ljava/lang/Object;)V",
                          builder, last.count, statistics.millisSinceStart(last.start),
                          statistics.millisSinceStart(last.end), before, after, attributes);
}

std::span<const BuiltinNative> memoryBeanNatives() { return kNatives; }

}  // namespace tazza::jdk
