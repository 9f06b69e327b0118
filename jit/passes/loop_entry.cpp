#include "jit/passes/loop_entry.h"

namespace tazza::jit {

LoopEntry::LoopEntry(const Loop& loop) : loop_(loop) {
  const List<Block*>& predecessors = loop.header->predecessors;
  if (predecessors.size() != loop.latches.size() + 1) {
    return;
  }
  block = *std::find_if(predecessors.begin(), predecessors.end(),
                        [&](const Block* each) { return !loop.contains(each); });
  // The checkpoint's state is good until something is done that cannot be done again.
  for (auto node = block->nodes.rbegin(); node != block->nodes.rend(); ++node) {
    if ((*node)->op == Op::Checkpoint) {
      const FrameState* state = (*node)->state;
      checkpoint_ = state->code->hasNote(state->index, kHoistingFailed) ? nullptr : *node;
    }
    if ((*node)->effect() == Effect::Acts && (*node)->op != Op::Guard) {
      break;
    }
  }
}

Node* LoopEntry::append(Node* node) const {
  if (node->op == Op::Guard) {
    node->reason = DeoptReason::HoistedGuard;
    node->state = checkpoint_->state;
    node->removed = checkpoint_->removed;
  }
  block->insertBeforeLast(node);
  return node;
}

}  // namespace tazza::jit
