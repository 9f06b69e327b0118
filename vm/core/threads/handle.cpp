#include "vm/core/threads/handle.h"

#include <array>
#include <utility>

namespace tazza {

// Chunks are kept when their handles are released, for the next use.
struct HandleStack::Chunk {
  Chunk* next = nullptr;
  std::array<Object*, 127> slots{};  // 1 KiB in all, since most threads need only a few.
};

HandleStack::~HandleStack() {
  while (first_ != nullptr) {
    delete std::exchange(first_, first_->next);
  }
}

void HandleStack::grow() {
  Chunk*& next = mark_.chunk != nullptr ? mark_.chunk->next : first_;
  if (next == nullptr) {
    next = new Chunk;
  }
  mark_ = {next, next->slots.begin(), next->slots.end()};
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
