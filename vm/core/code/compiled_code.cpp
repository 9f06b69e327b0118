#include "vm/core/code/compiled_code.h"

#include <algorithm>

#include "vm/core/classes/loader.h"
#include "vm/core/code/code_roots.h"
#include "vm/core/engine.h"
#include "vm/core/fatal.h"
#include "vm/core/flags.h"
#include "vm/core/heap/tracer.h"
#include "vm/core/statistics.h"
#include "vm/core/threads/safepoint.h"
#include "vm/core/threads/stack_walker.h"
#include "vm/core/threads/thread_list.h"

namespace tazza {
namespace {

// The code that covers each aligned piece of the code cache. Untouched pages cost nothing.
alignas(kPageSize) CompiledCode* codeMap[(kMetadataStart - kCodeStart) / kCodeAlignment];

CompiledCode*& mapEntry(uintptr_t address) {
  return codeMap[(address - kCodeStart) / kCodeAlignment];
}

void fillMap(const CompiledCode& code, CompiledCode* entry) {
  for (size_t offset = 0; offset < code.size; offset += kCodeAlignment) {
    mapEntry(code.start + offset) = entry;
  }
}

// New code seldom goes where old code was, so the map would otherwise grow for as long as a program
// keeps compiling.
void releaseEmptyMapPages(const CompiledCode& code) {
  constexpr size_t kEntriesPerPage = kPageSize / sizeof(void*);
  const size_t first = &mapEntry(code.start) - codeMap;
  for (CompiledCode** page = codeMap + first - first % kEntriesPerPage;
       page <= &mapEntry(code.start + code.size - 1); page += kEntriesPerPage) {
    if (std::count(page, page + kEntriesPerPage, nullptr) == kEntriesPerPage) {
      releasePages(reinterpret_cast<char*>(page), kPageSize);
    }
  }
}

// The compiler adds to it while running, and all other use is in a stopped world.
std::vector<CompiledCode*>& allCode = *new std::vector<CompiledCode*>;

bool refersToDead(const CompiledCode& code, const Tracer& marked) {
  return std::any_of(code.loaders.begin(), code.loaders.end(),
                     [](const Loader* loader) { return !loader->isLive; }) ||
         std::any_of(code.roots.begin(), code.roots.end(),
                     [&](Object** root) { return marked.reached(*root) == nullptr; });
}

void freeCode(CompiledCode* code) {
  statistics.codeBytes -= static_cast<int64_t>(code->size);
  fillMap(*code, nullptr);
  releaseEmptyMapPages(*code);
  std::for_each(code->roots.begin(), code->roots.end(), deleteCodeRoot);
  engine.releaseCodeSpace(code->start, code->size);
  delete code;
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

const CompiledCode* findCode(uintptr_t address) {
  return address >= kCodeStart && address < kMetadataStart ? mapEntry(address) : nullptr;
}

void CompiledCode::mention(Loader& loader) {
  if (loader.isUnloadable() && !std::ranges::contains(loaders, &loader)) {
    loaders.push_back(&loader);
  }
}

void registerCode(CompiledCode* code) {
  statistics.codeBytes += static_cast<int64_t>(code->size);
  fillMap(*code, code);
  allCode.push_back(code);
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
    if (CompiledCode* replaced = std::exchange(source.compiled, code)) {
      replaced->entrant = false;
    }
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

void deoptimizeBrokenFrames(Thread& thread) {
  const StoppedWorld stopped(thread);
  for (CompiledCode* code : allCode) {
    code->framesDeoptimized = code->isBroken.load();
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

bool findDeadCode(const Tracer& marked) {
  bool found = false;
  for (CompiledCode* code : allCode) {
    if (std::exchange(code->hasFrames, false)) {
      continue;
    }
    if (code->entrant && refersToDead(*code, marked)) {
      makeNotEntrant(code, DeoptReason::Collected, nullptr, -1, nullptr);
    }
    code->isDead = !code->entrant;
    found |= code->isDead;
  }
  return found;
}

void freeDeadCode() {
  const auto dead = std::partition(allCode.begin(), allCode.end(),
                                   [](const CompiledCode* code) { return !code->isDead; });
  std::for_each(dead, allCode.end(), freeCode);
  allCode.erase(dead, allCode.end());
}

}  // namespace tazza
