#include "vm/core/code/compiled_code.h"

#include <algorithm>

#include "vm/core/fatal.h"
#include "vm/core/flags.h"
#include "vm/core/statistics.h"
#include "vm/core/threads/safepoint.h"
#include "vm/core/threads/stack_walker.h"
#include "vm/core/threads/thread_list.h"

namespace tazza {
namespace {

// The code that covers each aligned piece of the code cache. Untouched pages cost nothing.
CompiledCode* codeMap[(kMetadataStart - kCodeStart) / kCodeAlignment];

CompiledCode*& mapEntry(uintptr_t address) {
  return codeMap[(address - kCodeStart) / kCodeAlignment];
}

// Each invalidation doubles the time spent profiling again, up to this many doublings. So a method
// that keeps finding new paths finds several of them for each compile.
constexpr int kMaxBackOff = 7;

uint32_t heatBeforeRecompiling(Code& source) {
  const int doublings = std::min<int>(source.invalidations, kMaxBackOff);
  source.invalidations += source.invalidations < UINT8_MAX ? 1 : 0;
  return static_cast<uint32_t>(
      std::min<int64_t>((flags.CompileThreshold / 4 + 1) << doublings, INT32_MAX));
}

}  // namespace

Value readValue(const CompiledCode& code, const uint8_t** returnSlot, ValueSource source) {
  if (source.place == ValueSource::Word) {
    return reinterpret_cast<Value*>(returnSlot)[source.index];
  }
  const Value constant = code.constants[source.index];
  return source.place == ValueSource::Root ? *reinterpret_cast<Object**>(constant.bits) : constant;
}

void registerCode(CompiledCode* code) {
  statistics.codeBytes += static_cast<int64_t>(code->size);
  for (size_t offset = 0; offset < code->size; offset += kCodeAlignment) {
    mapEntry(code->start + offset) = code;
  }
}

const CompiledCode* findCode(uintptr_t address) {
  return address >= kCodeStart && address < kMetadataStart ? mapEntry(address) : nullptr;
}

const StopPoint* findStopPoint(const uint8_t* returnAddress) {
  const uint32_t address = lowAddress(returnAddress);
  const CompiledCode* code = mapEntry(address - 1);
  if (code == nullptr) {
    return nullptr;
  }
  const auto found = std::partition_point(
      code->stops.begin(), code->stops.end(),
      [address](const StopPoint& stop) { return stop.returnAddress < address; });
  require(found != code->stops.end() && found->returnAddress == address,
          "compiled code stopped at an unknown place");
  return &*found;
}

void activate(CompiledCode* code) {
  Code& source = *code->source;
  if (code->loopIndex >= 0) {
    source.at(code->loopIndex).y = static_cast<uint32_t>(code->start);
  } else {
    source.compiled = code;
    source.method->entry.store(code->start, std::memory_order_release);
  }
}

void makeNotEntrant(CompiledCode* code, DeoptReason reason, const Method* method, int bci,
                    const Class* culprit) {
  if (!code->entrant.exchange(false)) {
    return;
  }
  Code& source = *code->source;
  source.compileAtHeat = source.heat() + heatBeforeRecompiling(source);
  source.nextTick = source.calls;
  if (code->loopIndex >= 0) {
    source.at(code->loopIndex).y = 0;
  } else {
    source.compiled = nullptr;
    source.method->entry.store(kInterpreterEntry, std::memory_order_release);
  }
  if (events::wanted()) {
    events::publish(events::Invalidated{code->identity, reason, method, bci, culprit});
  }
}

void deoptimizeFrames(Thread& thread, std::span<CompiledCode* const> codes) {
  const StoppedWorld stopped(thread);
  for (CompiledCode* code : codes) {
    code->framesDeoptimized = true;
  }
  const auto* stub = reinterpret_cast<const uint8_t*>(kLazyDeoptimizationEntry);
  forEachThread([stub](Thread& each) {
    for (PhysicalFrames frames(each); frames.next();) {
      if (frames.stop != nullptr && frames.stop->code->framesDeoptimized &&
          *frames.returnSlot != stub) {
        each.swappedReturns.push_back({frames.returnSlot, *frames.returnSlot});
        *frames.returnSlot = stub;
      }
    }
  });
}

}  // namespace tazza
