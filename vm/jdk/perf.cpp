// The natives of jdk.internal.perf.Perf. The library keeps its counters in buffers that the VM
// provides. HotSpot shares them with monitoring tools; ours are private to the process.
#include <algorithm>
#include <cstring>

#include "vm/core/exceptions.h"
#include "vm/core/statistics.h"
#include "vm/jdk/builtin.h"
#include "vm/jdk/library.h"

namespace tazza::jdk {
namespace {

// A counter lives as long as the process.
Object* newCounter(Thread& thread, const void* initial, int32_t initialSize, int32_t size) {
  char* memory = new char[size]();
  std::memcpy(memory, initial, std::min(initialSize, size));
  return newDirectBuffer(thread, memory, size);
}

Object* createLong(Thread& thread, Object* /*perf*/, Object* /*name*/, int32_t /*variability*/,
                   int32_t /*units*/, int64_t value) {
  return newCounter(thread, &value, sizeof value, sizeof value);
}

Object* createByteArray(Thread& thread, Object* /*perf*/, Object* /*name*/, int32_t /*variability*/,
                        int32_t /*units*/, Array* value, int32_t maxLength) {
  return newCounter(thread, value->elements<char>(), value->length, std::max(maxLength, 0));
}

// The library takes this exception to mean that a VM publishes no counters.
void attach(Thread& thread) {
  throwNew(thread, "java/lang/IllegalArgumentException", "tazza shares no performance counters");
}

int64_t highResCounter(Thread& /*thread*/) { return monotonicNanos() - statistics.startNanos; }
int64_t highResFrequency(Thread& /*thread*/) { return kNanosPerSecond; }

constexpr const char* kPerf = "jdk/internal/perf/Perf";

constexpr BuiltinNative kNatives[] = {
    {kPerf, "registerNatives", nullptr, doNothing},
    {kPerf, "createLong", nullptr, builtin<createLong>},
    {kPerf, "createByteArray", nullptr, builtin<createByteArray>},
    {kPerf, "attach", nullptr, builtin<attach>},
    {kPerf, "highResCounter", nullptr, builtin<highResCounter>},
    {kPerf, "highResFrequency", nullptr, builtin<highResFrequency>},
};

}  // namespace

std::span<const BuiltinNative> perfNatives() { return kNatives; }

}  // namespace tazza::jdk
