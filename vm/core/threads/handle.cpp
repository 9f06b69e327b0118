#include "vm/core/threads/handle.h"

#include <array>
#include <utility>

namespace tazza {

// Chunks are kept when their handles are released, for the next use.
struct HandleStack::Chunk {
  Chunk* next = nullptr;
  Chunk* previous = nullptr;
  std::array<Object*, 126> slots{};  // 1 KiB in all, since most threads need only a few.
};

HandleStack::~HandleStack() {
  while (first_ != nullptr) {
    delete std::exchange(first_, first_->next);
  }
}

void HandleStack::grow() {
  Chunk*& next = mark_.chunk != nullptr ? mark_.chunk->next : first_;
  if (next == nullptr) {
    next = new Chunk{.previous = mark_.chunk};
  }
  mark_ = {next, next->slots.begin(), next->slots.end()};
}

void HandleStack::dropClearedSlots() {
  while (mark_.chunk != nullptr && mark_.top != mark_.chunk->slots.begin() &&
         mark_.top[-1] == nullptr) {
    if (--mark_.top == mark_.chunk->slots.begin() && mark_.chunk->previous != nullptr) {
      Chunk* previous = mark_.chunk->previous;
      mark_ = {previous, previous->slots.end(), previous->slots.end()};
    }
  }
}

void HandleStack::visit(RootVisitor& visitor) {
  if (mark_.chunk == nullptr) {
    return;
  }
  for (Chunk* chunk = first_; chunk != mark_.chunk->next; chunk = chunk->next) {
    Object** end = chunk == mark_.chunk ? mark_.top : chunk->slots.end();
    for (Object** slot = chunk->slots.begin(); slot != end; ++slot) {
      visitor.visit(slot);
    }
  }
}

}  // namespace tazza
