#include "vm/core/classes/itable.h"

#include <algorithm>

#include "vm/core/classes/class_lock.h"
#include "vm/core/classes/loader.h"

namespace tazza {
namespace {

constexpr uint32_t kSmallestMask = 3;
// Probes do not wrap, so a few entries follow those that a hash can pick. The last stays zero.
constexpr uint32_t kOverflowEntries = 3;

uint32_t lengthOf(uint32_t mask) { return mask + 1 + kOverflowEntries; }

// The entry that has the key, or else the empty one that ends its probe.
std::atomic<uint64_t>* probe(Itable* table, uint32_t key) {
  std::atomic<uint64_t>* entry = table->entries() + (hashSlot(key) & table->mask);
  while (true) {
    const auto found = static_cast<uint32_t>(entry->load(std::memory_order_acquire));
    if (found == key || found == 0) {
      return entry;
    }
    ++entry;
  }
}

// False if the table would be more than half full, or lose its last zero. So the shared empty
// table, whose mask is 0, takes nothing.
bool tryToAdd(Itable* table, uint64_t word) {
  std::atomic<uint64_t>* entry = probe(table, static_cast<uint32_t>(word));
  if (entry->load(std::memory_order_relaxed) != 0) {
    return true;
  }
  if (2 * (table->count + 1) > table->mask + 1 ||
      entry == table->entries() + lengthOf(table->mask) - 1) {
    return false;
  }
  entry->store(word, std::memory_order_release);
  ++table->count;
  return true;
}

bool tryToCopy(Itable* from, Itable* to) {
  return from->count == 0 ||
         std::all_of(from->entries(), from->entries() + lengthOf(from->mask),
                     [to](uint64_t word) { return word == 0 || tryToAdd(to, word); });
}

Itable* enlarge(Arena& arena, Itable* old, uint64_t word) {
  for (uint32_t mask = std::max(2 * old->mask + 1, kSmallestMask);; mask = 2 * mask + 1) {
    auto* table =
        new (arena.allocate(sizeof(Itable) + lengthOf(mask) * sizeof(uint64_t))) Itable{mask, 0};
    if (tryToCopy(old, table) && tryToAdd(table, word)) {
      return table;
    }
  }
}

}  // namespace

Method* findInItable(const Class* klass, const Method* declared) {
  const uint32_t key = lowAddress(declared);
  // Another thread may have filled an empty entry since the probe, so the key is checked again.
  const uint64_t word = *probe(klass->itable.load(std::memory_order_acquire), key);
  return static_cast<uint32_t>(word) == key ? fromLowAddress<Method>(word >> 32) : nullptr;
}

void addToItable(Class* klass, const Method* declared, const Method* selected) {
  const uint64_t word = uint64_t{lowAddress(selected)} << 32 | lowAddress(declared);
  const std::lock_guard lock(classLock);
  Itable* table = klass->itable.load(std::memory_order_relaxed);
  if (!tryToAdd(table, word)) {
    klass->itable.store(enlarge(klass->loader->arena, table, word), std::memory_order_release);
  }
}

}  // namespace tazza
