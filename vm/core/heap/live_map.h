// What a full collection knows about the heap, kept beside it so that headers stay as they are.
//
// There is one bit for each 8-byte word, and all the words of a live object are marked. So once the
// live objects slide together, an object's place is the number of marked bits before it. Counts
// for whole blocks of 64 words go in a table, which leaves one population count to do.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

namespace tazza {

// Places are numbers of words from the start of the heap.
class LiveMap {
 public:
  // Nothing is marked, and only the parts that get used cost memory.
  explicit LiveMap(size_t wordCount);
  LiveMap(const LiveMap&) = delete;
  LiveMap& operator=(const LiveMap&) = delete;
  ~LiveMap();

  bool isMarked(size_t word) const { return (bits_[word / kBlock] >> word % kBlock & 1) != 0; }
  void mark(size_t word) { bits_[word / kBlock] |= uint64_t{1} << word % kBlock; }
  void mark(size_t word, size_t count) {
    if (word % kBlock + count < kBlock) [[likely]] {
      bits_[word / kBlock] |= lowBits(count) << word % kBlock;
    } else {
      markAcrossBlocks(word, count);
    }
  }

  // The first marked word from `word` on; at least `end` if there is none before that.
  size_t nextMarked(size_t word, size_t end) const {
    for (; word < end; word += kBlock - word % kBlock) {
      if (const uint64_t rest = bits_[word / kBlock] >> word % kBlock; rest != 0) {
        return word + std::countr_zero(rest);
      }
    }
    return end;
  }

  // After marking, for each range that has marks, in rising order. Ranges share no block.
  void count(size_t start, size_t end);
  size_t markedCount() const { return markedCount_; }

  size_t markedBefore(size_t word) const {
    return countsBefore_[word / kBlock] +
           std::popcount(bits_[word / kBlock] & lowBits(word % kBlock));
  }

 private:
  static constexpr size_t kBlock = 64;

  static uint64_t lowBits(size_t count) { return (uint64_t{1} << count) - 1; }
  void markAcrossBlocks(size_t word, size_t count);
  size_t memorySize() const { return blockCount_ * (sizeof(*bits_) + sizeof(*countsBefore_)); }

  size_t blockCount_;
  uint64_t* bits_;
  uint32_t* countsBefore_;
  size_t markedCount_ = 0;
};

}  // namespace tazza
