#include "vm/core/threads/frame.h"

#include <utility>

#include "vm/core/code/code.h"

namespace tazza {
namespace {

uint32_t registersOf(const Frame& frame) {
  if (frame.isAnchor()) {
    return 0;
  }
  const Code* code = frame.method->code.load(std::memory_order_relaxed);
  return code != nullptr ? code->registerCount : frame.method->argumentCount;
}

}  // namespace

Anchor::Anchor(Thread& thread) : frame(thread.frame - 1), thread_(thread) {
  frame->method = nullptr;
  frame->registers = thread.frame->registers + registersOf(*thread.frame);
  frame->savedCompiledExit = std::exchange(thread.compiledExit, nullptr);
  frame->profile = nullptr;
  thread.frame = frame;
}

}  // namespace tazza
