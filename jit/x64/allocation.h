// The outcome of register allocation, as the code generator needs it: where each value is, the
// moves that take it from place to place, and which places hold references.
#pragma once

#include "jit/x64/lifetimes.h"

namespace tazza::jit {

// A failed guard gives its frame up at once, unless it first has objects to allocate.
inline bool canCollect(const Node* node) {
  return node->state != nullptr &&
         (node->removed != nullptr || (node->op != Op::Guard && node->op != Op::Deoptimize));
}

class Allocation {
 public:
  Allocation(Graph& graph, const List<Block*>& order);

  Lifetimes lifetimes;
  int32_t slotCount = 0;

  Location locationOf(Node* value, Position position) const;
  // The slot that a value must be copied to as soon as it is defined, or -1.
  int32_t slotToFill(const Node* value) const;

  // The moves of each list happen at once. A node has those of its own position, and then the
  // stores of its kStopOffset. A block's first position has those of the edge into it, if it is
  // the only one; its last has those of the edge out.
  std::span<const Move> movesAt(Position position) const;

  // For a node that can stop for the collector, at its kStopOffset.
  const List<Location>& referencesAt(Position position) const {
    return references_[position / kPositionsPerNode];
  }

 private:
  struct Transfer {
    Position position;
    Lifetime* lifetime;  // Null for the input of a phi, which is never left out.
    double frequency;
    Move move;
  };

  void assignSlots();
  void connectPieces(Lifetime& lifetime);
  void connectEdge(const Block* from, const Block* to);
  void transfer(Position position, Lifetime* lifetime, double frequency, const Move& move);
  void placeStores();
  void mapReferences();

  List<Transfer> transfers_;
  List<Move> moves_;
  std::span<uint32_t> firstMove_;  // For each position.
  List<List<Location>> references_;
};

}  // namespace tazza::jit
