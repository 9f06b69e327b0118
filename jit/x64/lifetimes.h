// Where each value is live, along the blocks laid out in a line.
//
// A block's start takes four positions, where its phis are defined, and so does each node:
//
//   + 0  moves before the node        + 2  a call destroys all registers; frame states are read
//   + 1  inputs are read              + 3  the result is written
//
// So a result can reuse the register of an input, but not that of a value in the frame state.
#pragma once

#include <limits>

#include "jit/ir/graph.h"
#include "jit/x64/registers.h"

namespace tazza::jit {

using Position = uint32_t;
constexpr Position kPositionsPerNode = 4;
constexpr Position kReadOffset = 1;
constexpr Position kStopOffset = 2;
constexpr Position kWriteOffset = 3;
constexpr Position kNever = std::numeric_limits<Position>::max();

struct Lifetime;

// A stretch of a lifetime, during which the value stays in one place.
struct Piece {
  Lifetime* lifetime;
  Position from;
  Position to;
  Register assigned = kNoRegister;  // Or else the value is in its spill slot.
};

struct Lifetime {
  struct Range {
    Position from;
    Position to;
  };
  struct Use {
    Position position;
    bool needsRegister;
  };

  Node* value = nullptr;
  List<Range> ranges;
  List<Use> uses;
  List<Piece*> pieces;
  Register preferred = kNoRegister;
  Lifetime* phi = nullptr;  // One that the value flows into.
  int32_t slot = -1;
  bool storedAtDefinition = false;  // Then its slot is valid throughout.

  // The first range that ends after the position.
  const Range* rangeAfter(Position position) const {
    return std::partition_point(ranges.data(), ranges.data() + ranges.size(),
                                [position](const Range& range) { return range.to <= position; });
  }
  const Range* rangesEnd() const { return ranges.data() + ranges.size(); }
  bool covers(Position position) const {
    const Range* range = rangeAfter(position);
    return range != rangesEnd() && range->from <= position;
  }
  Position nextUse(Position position, bool inRegister) const;
  // The last use before the position, or 0.
  Position previousUse(Position position) const;
  // The last piece that starts by then.
  const Piece* pieceAt(Position position) const;
};

class Lifetimes {
 public:
  Lifetimes(Graph& graph, const List<Block*>& order);

  const List<Block*>& order;
  List<Lifetime> all;
  List<Position> calls;
  List<Position> leafCalls;

  static bool isAllocated(const Node* node) {
    return node->kind != Kind::Void && node->effect() != Effect::Floating;
  }
  Lifetime& of(const Node* value) { return all[value->scratch]; }
  const Lifetime& of(const Node* value) const { return all[value->scratch]; }

  Position startOf(const Block* block) const { return starts_[block->id]; }
  Position endOf(const Block* block) const { return positionOf(block, block->nodes.size()); }
  Position positionOf(const Block* block, size_t index) const {
    return startOf(block) + kPositionsPerNode * static_cast<Position>(index + 1);
  }
  Position end() const { return endOf(order.back()); }
  // An index into `order`.
  size_t blockAt(Position position) const;

  // Calls `visit(Lifetime&)` for each value that is live into the block, its phis apart.
  template <typename Visit>
  void forEachLiveIn(const Block* block, Visit visit) {
    forEachMember(liveIn(block), [&](size_t index) { visit(all[index]); });
  }

 private:
  using Set = std::span<uint64_t>;

  template <typename Visit>
  static void forEachMember(Set set, Visit visit) {
    for (size_t word = 0; word < set.size(); ++word) {
      for (uint64_t bits = set[word]; bits != 0; bits &= bits - 1) {
        visit(word * 64 + std::countr_zero(bits));
      }
    }
  }

  Set liveIn(const Block* block) const { return liveIn_.subspan(block->id * setWords_, setWords_); }
  void number();
  void findLiveSets();
  void findLiveOut(const Block* block, Set live) const;
  void addRanges(Block* block, Set live);
  void addUses(Node* node, Position position, Position blockStart);

  Graph& graph_;
  std::span<Position> starts_;
  size_t setWords_ = 0;
  Set liveIn_;
};

}  // namespace tazza::jit
