// Writes the tables by which a compiled frame is walked and deoptimised: see compiled_code.h.
#pragma once

#include "jit/compilation.h"
#include "jit/x64/allocation.h"

namespace tazza::jit {

class FrameRecorder {
 public:
  FrameRecorder(Compilation& compilation, const Allocation& allocation);

  // The node, at `position`, has just made a call that returns to `returnAddress`.
  void record(Node* node, Position position, uintptr_t returnAddress);

 private:
  const Scope* scopeOf(FrameState* state);
  ValueSource sourceOf(Node* value);
  void recordRemovedObject(const RemovedState& object);
  int16_t checked(size_t index);

  Compilation& compilation_;
  CompiledCode& code_;
  const Allocation& allocation_;
  std::span<int16_t> constantIndices_;  // By node, once it has one.
  const Node* node_ = nullptr;
  Position position_ = 0;
};

}  // namespace tazza::jit
