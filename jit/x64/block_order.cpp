#include "jit/x64/block_order.h"

namespace tazza::jit {
namespace {

// A block is rare if it runs less often than this for each run of its loop's header, or the entry.
constexpr double kRareShare = 0.1;

void placeLoop(const List<Block*>& blocks, const Loop* loop, List<Block*>& order) {
  for (Block* block : blocks) {
    if (block->loop == loop) {
      order.push_back(block);
    } else if (block->loop->header == block && block->loop->parent == loop) {
      placeLoop(block->loop->blocks, block->loop, order);
    }
  }
}

}  // namespace

List<Block*> allocationOrder(const Graph& graph) {
  List<Block*> order;
  order.reserve(graph.blocks.size());
  placeLoop(graph.blocks, nullptr, order);
  List<bool> isRare(order.size());
  for (const Block* block : std::span(graph.blocks).subspan(1)) {
    const double usual = block->loop != nullptr ? block->loop->header->frequency : 1;
    // What follows a loop that has never been seen to end is not rare for that.
    const bool leavesLoop =
        block->dominator->loop != nullptr && !block->dominator->loop->contains(block);
    isRare[block->id] =
        isRare[block->dominator->id] || (block->frequency < kRareShare * usual && !leavesLoop);
  }
  std::stable_partition(order.begin(), order.end(),
                        [&](const Block* block) { return !isRare[block->id]; });
  return order;
}

// Pettis and Hansen's way: the edges, most frequent first, join blocks into chains. A loop is thus
// cut at the least frequent of its usual edges, and most often ends with a test that jumps back.
List<Block*> emissionOrder(const List<Block*>& allocated, std::span<Block* const> destinations) {
  struct Edge {
    Block* from;
    Block* to;
    double weight;
  };
  // An edge that does not fall through costs a whole jump if it is the block's only one.
  constexpr double kWeightOfOnlyEdge = 1.01;
  List<Edge> edges;
  for (Block* block : allocated) {
    if (destinations[block->id] != block || block->last()->op == Op::Switch) {
      continue;
    }
    for (const Block* next : block->successors) {
      edges.push_back(
          {block, destinations[next->id],
           block->successors.size() == 1 ? block->frequency * kWeightOfOnlyEdge : next->frequency});
    }
  }
  std::stable_sort(edges.begin(), edges.end(), [](const Edge& first, const Edge& second) {
    return first.weight > second.weight;
  });

  List<Block*> following(allocated.size());
  List<Block*> preceding(allocated.size());
  List<Block*> otherEnd(allocated.size());  // Of the chain that a block starts or ends.
  for (Block* block : allocated) {
    otherEnd[block->id] = block;
  }
  for (const auto& [from, to, weight] : edges) {
    if (following[from->id] == nullptr && preceding[to->id] == nullptr &&
        otherEnd[from->id] != to) {
      following[from->id] = to;
      preceding[to->id] = from;
      Block* head = otherEnd[from->id];
      Block* tail = otherEnd[to->id];
      otherEnd[head->id] = tail;
      otherEnd[tail->id] = head;
    }
  }

  List<Block*> order;
  List<bool> isPlaced(allocated.size());
  for (Block* block : allocated) {
    if (destinations[block->id] != block || isPlaced[block->id]) {
      continue;
    }
    while (preceding[block->id] != nullptr) {
      block = preceding[block->id];
    }
    for (; block != nullptr; block = following[block->id]) {
      isPlaced[order.emplace_back(block)->id] = true;
    }
  }
  return order;
}

}  // namespace tazza::jit
