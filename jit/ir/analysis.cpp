// The order of the blocks, their dominators and their loops.

#include <limits>

#include "jit/ir/graph.h"

namespace tazza::jit {
namespace {

constexpr uint32_t kUnreached = std::numeric_limits<uint32_t>::max();

// The rarest successor is visited first, and so comes last: the likely path stays together, and a
// loop's body comes before its exits.
List<Block*> reversePostorder(Block* entry) {
  List<Block*> order;
  List<Block*> stack{entry};
  entry->id = 0;
  while (!stack.empty()) {
    Block* next = nullptr;
    for (Block* successor : stack.back()->successors) {
      if (successor->id == kUnreached &&
          (next == nullptr || successor->frequency <= next->frequency)) {
        next = successor;
      }
    }
    if (next != nullptr) {
      next->id = 0;
      stack.push_back(next);
    } else {
      order.push_back(stack.back());
      stack.pop_back();
    }
  }
  std::reverse(order.begin(), order.end());
  return order;
}

Block* commonDominator(Block* first, Block* second) {
  while (first != second) {
    Block*& later = first->id > second->id ? first : second;
    later = later->dominator;
  }
  return first;
}

// Cooper, Harvey and Kennedy's iteration.
void findDominators(const List<Block*>& blocks) {
  blocks[0]->dominator = blocks[0];
  for (bool changed = true; changed;) {
    changed = false;
    for (Block* block : std::span(blocks).subspan(1)) {
      Block* found = nullptr;
      for (Block* predecessor : block->predecessors) {
        if (predecessor->dominator != nullptr) {
          found = found == nullptr ? predecessor : commonDominator(found, predecessor);
        }
      }
      changed |= std::exchange(block->dominator, found) != found;
    }
  }
  blocks[0]->dominator = nullptr;
}

// Numbers the dominator tree in preorder, so that dominance is a test of ranges.
void numberTree(const List<Block*>& blocks) {
  const std::span<uint32_t> sizes = Zone::array<uint32_t>(blocks.size(), 1);
  for (size_t index = blocks.size(); index-- > 1;) {
    sizes[blocks[index]->dominator->id] += sizes[index];
  }
  blocks[0]->treeFirst = blocks[0]->treeLast = 0;
  for (Block* block : std::span(blocks).subspan(1)) {
    block->treeFirst = block->treeLast = block->dominator->treeLast + 1;
    block->dominator->treeLast += sizes[block->id];
  }
}

// Inner loops are known already: the walk skips from any of their blocks to their header.
Loop* findLoop(Block* header) {
  List<Block*> pending;
  for (Block* predecessor : header->predecessors) {
    if (header->dominates(predecessor)) {
      pending.push_back(predecessor);
    }
  }
  if (pending.empty()) {
    return nullptr;
  }
  auto* loop = Zone::make<Loop>();
  loop->header = header;
  loop->latches = pending;
  header->loop = loop;
  while (!pending.empty()) {
    Block* block = pending.back();
    pending.pop_back();
    Loop* outermost = block->loop;
    while (outermost != nullptr && outermost->parent != nullptr) {
      outermost = outermost->parent;
    }
    if (outermost == loop) {
      continue;
    }
    if (outermost == nullptr) {
      block->loop = loop;
    } else {
      outermost->parent = loop;
      block = outermost->header;
    }
    pending.insert(pending.end(), block->predecessors.begin(), block->predecessors.end());
  }
  return loop;
}

}  // namespace

void Graph::analyze() {
  for (Block* block : blocks) {
    block->id = kUnreached;
    block->dominator = nullptr;
    block->loop = nullptr;
    block->treeFirst = kUnreached;  // One that is dropped dominates nothing.
  }
  blocks = reversePostorder(blocks[0]);
  for (uint32_t index = 0; index < blocks.size(); ++index) {
    Block* block = blocks[index];
    block->id = index;
    for (size_t edge = block->predecessors.size(); edge-- > 0;) {
      if (block->predecessors[edge]->id == kUnreached) {
        block->removePredecessor(edge);
      }
    }
  }
  findDominators(blocks);
  numberTree(blocks);

  loops.clear();
  for (size_t index = blocks.size(); index-- > 0;) {
    if (Loop* loop = findLoop(blocks[index])) {
      loops.push_back(loop);
    }
  }
  for (Block* block : blocks) {
    for (Loop* loop = block->loop; loop != nullptr; loop = loop->parent) {
      loop->blocks.push_back(block);
    }
  }
  for (size_t index = loops.size(); index-- > 0;) {
    loops[index]->depth = loops[index]->parent != nullptr ? loops[index]->parent->depth + 1 : 1;
  }
}

}  // namespace tazza::jit
