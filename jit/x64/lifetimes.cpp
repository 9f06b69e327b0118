#include "jit/x64/lifetimes.h"

#include "jit/x64/lowering.h"

namespace tazza::jit {
namespace {

void insert(std::span<uint64_t> set, const Node* value) {
  if (Lifetimes::isAllocated(value)) {
    set[value->scratch / 64] |= uint64_t{1} << value->scratch % 64;
  }
}

// Ranges are added from the last position to the first.
void addRange(Lifetime& lifetime, Position from, Position to) {
  if (!lifetime.ranges.empty() && lifetime.ranges.back().from <= to) {
    lifetime.ranges.back().from = from;
  } else {
    lifetime.ranges.push_back({from, to});
  }
}

void define(Lifetime& lifetime, Position position) {
  if (lifetime.ranges.empty()) {
    lifetime.ranges.push_back({position, position + 1});
  }
  lifetime.ranges.back().from = position;
}

}  // namespace

Position Lifetime::nextUse(Position position, bool inRegister) const {
  auto use = std::partition_point(uses.begin(), uses.end(),
                                  [position](const Use& each) { return each.position < position; });
  while (use != uses.end() && inRegister && !use->needsRegister) {
    ++use;
  }
  return use != uses.end() ? use->position : kNever;
}

Position Lifetime::previousUse(Position position) const {
  const auto use = std::partition_point(
      uses.begin(), uses.end(), [position](const Use& each) { return each.position < position; });
  return use != uses.begin() ? (use - 1)->position : 0;
}

const Piece* Lifetime::pieceAt(Position position) const {
  return *(
      std::partition_point(pieces.begin() + 1, pieces.end(),
                           [position](const Piece* piece) { return piece->from <= position; }) -
      1);
}

Lifetimes::Lifetimes(Graph& graph, const List<Block*>& order)
    : order(order), graph_(graph), starts_(Zone::array<Position>(order.size())) {
  number();
  findLiveSets();
  const Set live = Zone::array<uint64_t>(setWords_);
  for (auto block = order.rbegin(); block != order.rend(); ++block) {
    findLiveOut(*block, live);
    addRanges(*block, live);
  }
  std::reverse(calls.begin(), calls.end());
  std::reverse(leafCalls.begin(), leafCalls.end());
  for (Lifetime& lifetime : all) {
    std::reverse(lifetime.ranges.begin(), lifetime.ranges.end());
    std::reverse(lifetime.uses.begin(), lifetime.uses.end());
  }
}

size_t Lifetimes::blockAt(Position position) const {
  return std::partition_point(order.begin(), order.end(),
                              [&](const Block* block) { return startOf(block) <= position; }) -
         order.begin() - 1;
}

void Lifetimes::number() {
  Position position = 0;
  for (const Block* block : order) {
    starts_[block->id] = position;
    position = endOf(block);
  }
  uint32_t count = 0;
  graph_.forEachNode([&](Node* node) { node->scratch = isAllocated(node) ? count++ : 0; });
  all.resize(count);
  graph_.forEachNode([&](Node* node) {
    if (isAllocated(node)) {
      of(node).value = node;
    }
  });
  setWords_ = (count + 63) / 64;
}

// In SSA form a value is live into a block if it is used there or later, and defined elsewhere.
void Lifetimes::findLiveSets() {
  liveIn_ = Zone::array<uint64_t>(setWords_ * order.size());
  const Set defined = Zone::array<uint64_t>(setWords_ * order.size());
  for (Block* block : order) {
    const Set own = defined.subspan(block->id * setWords_, setWords_);
    graph_.startVisit();
    for (const Node* phi : block->phis) {
      insert(own, phi);
    }
    for (Node* node : block->nodes) {
      insert(own, node);
      graph_.forEachNewUse(node, [&](const Node* used) {
        if (used->block != block) {
          insert(liveIn(block), used);
        }
      });
    }
  }
  const Set live = Zone::array<uint64_t>(setWords_);
  for (bool changed = true; changed;) {
    changed = false;
    for (auto block = graph_.blocks.rbegin(); block != graph_.blocks.rend(); ++block) {
      findLiveOut(*block, live);
      const Set in = liveIn(*block);
      for (size_t word = 0; word < setWords_; ++word) {
        const uint64_t grown = in[word] | (live[word] & ~defined[(*block)->id * setWords_ + word]);
        changed |= std::exchange(in[word], grown) != grown;
      }
    }
  }
}

void Lifetimes::findLiveOut(const Block* block, Set live) const {
  std::fill(live.begin(), live.end(), 0);
  for (const Block* successor : block->successors) {
    const Set in = liveIn(successor);
    std::transform(in.begin(), in.end(), live.begin(), live.begin(), std::bit_or<>());
    const size_t edge = successor->phis.empty() ? 0 : successor->indexOfPredecessor(block);
    for (const Node* phi : successor->phis) {
      insert(live, phi->input(edge));
    }
  }
}

void Lifetimes::addRanges(Block* block, Set live) {
  const Position start = startOf(block);
  forEachMember(live, [&](size_t index) { addRange(all[index], start, endOf(block)); });
  for (const Block* successor : block->successors) {
    for (const Node* phi : successor->phis) {
      if (const Node* input = phi->input(successor->indexOfPredecessor(block));
          isAllocated(input)) {
        of(input).uses.push_back({endOf(block) - 1, false});
        of(input).phi = of(input).phi != nullptr ? of(input).phi : &of(phi);
      }
    }
  }
  graph_.startVisit();
  for (size_t index = block->nodes.size(); index-- > 0;) {
    Node* node = block->nodes[index];
    const Position position = positionOf(block, index);
    if (node->op == Op::Parameter) {
      define(of(node), start);
      const Location arrives = parameterLocation(node);
      of(node).preferred = arrives.place == Location::InRegister
                               ? static_cast<Register>(arrives.index)
                               : kNoRegister;
    } else if (isAllocated(node)) {
      define(of(node), position + kWriteOffset);
      of(node).uses.push_back({position + kWriteOffset, true});
    }
    addUses(node, position, start);
  }
  for (const Node* phi : block->phis) {
    define(of(phi), start);
  }
}

void Lifetimes::addUses(Node* node, Position position, Position blockStart) {
  if (node->isCall()) {
    (node->isLeafCall() ? leafCalls : calls).push_back(position + kStopOffset);
  }
  graph_.forEachNewStateUse(node, [&](const Node* value) {
    if (isAllocated(value)) {
      addRange(of(value), blockStart, position + kStopOffset + 1);
    }
  });
  const bool needsRegisters =
      !node->isCall() && node->op != Op::Return && node->op != Op::KeepAlive;
  for (size_t index = 0; index < node->inputs.size(); ++index) {
    if (!isAllocated(node->input(index))) {
      continue;
    }
    Lifetime& input = of(node->input(index));
    addRange(input, blockStart, position + kReadOffset + 1);
    input.uses.push_back({position + kReadOffset, needsRegisters && !takesSlot(node, index)});
    if (node->isCall() && !input.value->isReal()) {
      const Location goes = argumentLocation(node->op, index);
      input.preferred =
          goes.place == Location::InRegister ? static_cast<Register>(goes.index) : kNoRegister;
    }
  }
}

}  // namespace tazza::jit
