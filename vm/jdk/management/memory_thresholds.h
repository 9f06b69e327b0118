// The thresholds that a program sets on memory pools, to hear that memory is getting low. The
// library keeps a Sensor for each, which counts and notifies; the VM turns it on and off.
#pragma once

#include <atomic>

#include "vm/core/heap/inspection.h"

namespace tazza::jdk {

// By Pool, in bytes; 0 is none.
inline std::array<std::atomic<size_t>, kPoolCount> usageThresholds = {};
inline std::array<std::atomic<size_t>, kPoolCount> collectionThresholds = {};

// These take the pool's bean. The first notifies once each time that use rises past the threshold,
// and the second after every collection that leaves so much.
void checkUsageThreshold(Thread& thread, Handle<Object> bean, size_t pool, HeapUsage now);
void checkCollectionThreshold(Thread& thread, Handle<Object> bean, size_t pool, HeapUsage after);

// A java.lang.management.MemoryUsage.
Object* newUsage(Thread& thread, HeapUsage usage);

}  // namespace tazza::jdk
