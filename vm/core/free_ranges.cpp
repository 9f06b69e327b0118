#include "vm/core/free_ranges.h"

#include "vm/core/address_space.h"

namespace tazza {

AddressRange AddressRange::wholePages() const {
  const uintptr_t first = alignUp(start, kPageSize);
  return {first, first < end() ? (end() - first) / kPageSize * kPageSize : 0};
}

AddressRange FreeRanges::add(AddressRange range) {
  if (byStart_.contains(range.end())) {
    range.size += erase(range.end()).size;
  }
  if (const auto after = byStart_.lower_bound(range.start); after != byStart_.begin()) {
    const auto [start, size] = *std::prev(after);
    if (start + size == range.start) {
      range = {start, erase(start).size + range.size};
    }
  }
  insert(range);
  return range;
}

std::optional<AddressRange> FreeRanges::findBestFit(size_t size) const {
  const auto found = bySize_.lower_bound({size, 0});
  if (found == bySize_.end()) {
    return std::nullopt;
  }
  return AddressRange{found->second, found->first};
}

void FreeRanges::take(AddressRange taken) {
  const AddressRange whole = erase(taken.start);
  if (whole.size > taken.size) {
    insert({taken.end(), whole.size - taken.size});
  }
}

void FreeRanges::insert(AddressRange range) {
  byStart_.emplace(range.start, range.size);
  bySize_.emplace(range.size, range.start);
}

AddressRange FreeRanges::erase(uintptr_t start) {
  const size_t size = byStart_.extract(start).mapped();
  bySize_.erase({size, start});
  return {start, size};
}

}  // namespace tazza
