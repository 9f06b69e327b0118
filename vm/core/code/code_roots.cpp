#include "vm/core/code/code_roots.h"

#include <mutex>
#include <span>
#include <vector>

#include "vm/core/classes/arena.h"

namespace tazza {
namespace {

constexpr size_t kSlotsPerChunk = 256;

struct SlotPool {
  std::mutex mutex;
  Arena arena;
  std::vector<std::span<Object*>> chunks;
  std::vector<Object**> freeSlots;
};

SlotPool& pool() {
  static auto* const instance = new SlotPool;
  return *instance;
}

}  // namespace

Object** newCodeRoot(Object* object) {
  SlotPool& slots = pool();
  const std::lock_guard lock(slots.mutex);
  if (slots.freeSlots.empty()) {
    for (Object*& slot : slots.chunks.emplace_back(slots.arena.array<Object*>(kSlotsPerChunk))) {
      slots.freeSlots.push_back(&slot);
    }
  }
  Object** slot = slots.freeSlots.back();
  slots.freeSlots.pop_back();
  *slot = object;
  return slot;
}

void deleteCodeRoot(Object** slot) {
  const std::lock_guard lock(pool().mutex);
  *slot = nullptr;
  pool().freeSlots.push_back(slot);
}

void visitCodeRoots(RootVisitor& visitor) {
  for (const std::span<Object*> chunk : pool().chunks) {
    for (Object*& slot : chunk) {
      visitor.visit(&slot);
    }
  }
}

}  // namespace tazza
