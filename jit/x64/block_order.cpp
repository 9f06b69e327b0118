#include "jit/x64/lowering.h"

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

// The last latch then falls into the header's test, which jumps back to the body.
void rotateLoops(List<Block*>& order) {
  for (auto header = order.begin(); header != order.end(); ++header) {
    const Loop* loop = (*header)->loop;
    if (loop == nullptr || loop->header != *header || (*header)->last()->op != Op::Branch ||
        loop->contains((*header)->successors[0]) == loop->contains((*header)->successors[1])) {
      continue;
    }
    const auto end = std::find_if(header, order.end(),
                                  [loop](const Block* block) { return !loop->contains(block); });
    const Block* last = *(end - 1);
    if (last != *header && last->successors.size() == 1 && last->successors[0] == *header) {
      std::rotate(header, header + 1, end);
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

List<Block*> emissionOrder(const List<Block*>& allocated) {
  List<Block*> order = allocated;
  rotateLoops(order);
  return order;
}

}  // namespace tazza::jit
