// The unused parts of a range of addresses, for metadata and for compiled code. Neighbours are
// joined, so that the many small pieces of unloaded classes can serve large requests again.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>

namespace tazza {

struct AddressRange {
  uintptr_t start;
  size_t size;

  uintptr_t end() const { return start + size; }
  // The pages that lie wholly inside; perhaps none.
  AddressRange wholePages() const;
};

class FreeRanges {
 public:
  // Returns the free range that it has become part of.
  AddressRange add(AddressRange range);
  // The smallest that has `size` bytes or more.
  std::optional<AddressRange> findBestFit(size_t size) const;
  // `taken` is the front of a free range.
  void take(AddressRange taken);

  template <typename Visit>
  void forEachOfAtLeast(size_t size, Visit visit) const {
    for (auto each = bySize_.lower_bound({size, 0}); each != bySize_.end(); ++each) {
      visit(AddressRange{each->second, each->first});
    }
  }

 private:
  void insert(AddressRange range);
  AddressRange erase(uintptr_t start);

  std::map<uintptr_t, size_t> byStart_;
  std::set<std::pair<size_t, uintptr_t>> bySize_;
};

}  // namespace tazza
