// A hash table of pointers to metadata. Library containers will not do here: this one is plain data
// in an arena, and any thread may search it without a lock while one other thread inserts.
//
// Each slot is one atomic word, the hash above the item's low address, so neither a mismatch nor
// growing touches an item. An outgrown array is left as it is for the readers still in it.
#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdint>
#include <vector>

#include "vm/core/address_space.h"
#include "vm/core/classes/arena.h"
#include "vm/core/classes/symbol.h"

namespace tazza {

template <typename T>
class HashTable {
 public:
  template <typename Predicate>
  T* find(uint32_t hash, Predicate matches) const {
    Slots* slots = slots_.load(std::memory_order_acquire);
    if (slots == nullptr) {
      return nullptr;
    }
    for (uint32_t index = hash;; ++index) {
      const uint64_t slot = slots->at(index).load(std::memory_order_acquire);
      if (slot == 0 || (slot >> 32 == hash && matches(itemOf(slot)))) {
        return itemOf(slot);
      }
    }
  }

  // Starts to fetch the memory that a search for this hash will read.
  void prefetch(uint32_t hash) const {
    if (Slots* slots = slots_.load(std::memory_order_acquire)) {
      __builtin_prefetch(&slots->at(hash));
    }
  }

  // The item must be absent, and the caller must keep other writers out.
  void insert(Arena& arena, uint32_t hash, T* item) {
    reserve(arena, size() + 1);
    slots_.load(std::memory_order_relaxed)->place(uint64_t{hash} << 32 | lowAddress(item));
  }

  // For items that are known by their `name`.
  T* find(const Symbol* name) const {
    return find(name->hash, [name](const T* item) { return item->name == name; });
  }
  void insert(Arena& arena, T* item) { insert(arena, item->name->hash, item); }

  // Makes room for `count` items in all, at three quarters full or less.
  void reserve(Arena& arena, size_t count) {
    const size_t needed = count + count / 3 + 1;
    Slots* old = slots_.load(std::memory_order_relaxed);
    if (old == nullptr || needed > old->capacity) {
      slots_.store(copyOf(old, arena, std::bit_ceil(needed)), std::memory_order_release);
    }
  }

  size_t size() const {
    const Slots* slots = slots_.load(std::memory_order_relaxed);
    return slots != nullptr ? slots->count : 0;
  }

  template <typename Action>
  void forEach(Action action) const {
    forEachSlot(slots_.load(std::memory_order_acquire),
                [&](uint64_t slot) { action(itemOf(slot)); });
  }

  // In place, so nobody may be searching.
  template <typename Predicate>
  void removeIf(Predicate isUnwanted) {
    Slots* slots = slots_.load(std::memory_order_relaxed);
    std::vector<uint64_t> kept;
    forEachSlot(slots, [&](uint64_t slot) {
      if (!isUnwanted(itemOf(slot))) {
        kept.push_back(slot);
      }
    });
    if (kept.size() != size()) {
      slots->count = 0;
      std::fill_n(&slots->at(0), slots->capacity, 0);
      std::for_each(kept.begin(), kept.end(), [slots](uint64_t slot) { slots->place(slot); });
    }
  }

 private:
  struct Slots {
    uint32_t capacity;  // A power of two. That many slots follow.
    uint32_t count;

    std::atomic<uint64_t>& at(uint32_t index) {
      return reinterpret_cast<std::atomic<uint64_t>*>(this + 1)[index & (capacity - 1)];
    }
    void place(uint64_t slot) {
      auto index = static_cast<uint32_t>(slot >> 32);
      while (at(index).load(std::memory_order_relaxed) != 0) {
        ++index;
      }
      at(index).store(slot, std::memory_order_release);
      ++count;
    }
  };

  static T* itemOf(uint64_t slot) { return fromLowAddress<T>(static_cast<uint32_t>(slot)); }

  template <typename Action>
  static void forEachSlot(Slots* slots, Action action) {
    for (uint32_t index = 0; slots != nullptr && index < slots->capacity; ++index) {
      if (const uint64_t slot = slots->at(index).load(std::memory_order_acquire)) {
        action(slot);
      }
    }
  }

  static Slots* copyOf(Slots* old, Arena& arena, size_t capacity) {
    auto* slots = static_cast<Slots*>(arena.allocate(sizeof(Slots) + capacity * sizeof(uint64_t)));
    slots->capacity = static_cast<uint32_t>(capacity);
    forEachSlot(old, [slots](uint64_t slot) { slots->place(slot); });
    return slots;
  }

  std::atomic<Slots*> slots_ = nullptr;
};

}  // namespace tazza
