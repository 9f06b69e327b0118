#include "vm/core/heap/live_map.h"

#include <algorithm>

#include "vm/core/address_space.h"
#include "vm/core/fatal.h"

namespace tazza {

LiveMap::LiveMap(size_t wordCount)
    : blockCount_(wordCount / kBlock + 1),
      bits_(static_cast<uint64_t*>(reserveAnywhere(memorySize()))),
      countsBefore_(reinterpret_cast<uint32_t*>(bits_ + blockCount_)) {
  if (bits_ == nullptr) {
    exitWithError("Could not reserve memory for the garbage collector");
  }
}

LiveMap::~LiveMap() { unreserve(bits_, memorySize()); }

void LiveMap::markAcrossBlocks(size_t word, size_t count) {
  const size_t end = word + count;
  bits_[word / kBlock] |= ~lowBits(word % kBlock);
  std::fill(bits_ + word / kBlock + 1, bits_ + end / kBlock, ~uint64_t{0});
  bits_[end / kBlock] |= lowBits(end % kBlock);
}

void LiveMap::count(size_t start, size_t end) {
  for (size_t block = start / kBlock; block * kBlock < end; ++block) {
    if (bits_[block] != 0) {
      countsBefore_[block] = markedCount_;
      markedCount_ += std::popcount(bits_[block]);
    }
  }
}

}  // namespace tazza
