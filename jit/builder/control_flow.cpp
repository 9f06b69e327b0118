#include "jit/builder/control_flow.h"

namespace tazza::jit {

ControlFlow::ControlFlow(Code& code, uint32_t entry)
    : code_(code),
      starts_(Zone::array<bool>(code.length + 1)),
      numbers_(Zone::array<uint32_t>(code.length)) {
  markStarts(entry);
  order(entry);
  for (uint32_t number = 0; number < blocks.size(); ++number) {
    if (blocks[number].isLoopHeader) {
      analyzeLoop(number);
    }
  }
}

void ControlFlow::markStarts(uint32_t entry) {
  starts_[entry] = starts_[code_.length] = true;
  for (uint32_t index = 0; index < code_.length; ++index) {
    if (code_.at(index).info().flow >= Flow::Branch) {
      starts_[index + 1] = true;
      forEachSuccessor(code_, index, [&](uint32_t next) { starts_[next] = true; });
    }
  }
  for (const Handler& handler : code_.handlers) {
    starts_[handler.target] = true;
  }
}

uint32_t ControlFlow::endOf(uint32_t start) const {
  return static_cast<uint32_t>(std::find(starts_.begin() + start + 1, starts_.end(), true) -
                               starts_.begin());
}

List<uint32_t> ControlFlow::successorsOf(uint32_t start) const {
  List<uint32_t> successors;
  const uint32_t end = endOf(start);
  forEachSuccessor(code_, end - 1, [&](uint32_t next) { successors.push_back(next); });
  for (uint32_t index = start; index < end; ++index) {
    forEachHandler(code_, index,
                   [&](const Handler& handler) { successors.push_back(handler.target); });
  }
  // The last is visited first, so that the order follows the code where it can.
  std::sort(successors.begin(), successors.end());
  successors.erase(std::unique(successors.begin(), successors.end()), successors.end());
  return successors;
}

void ControlFlow::order(uint32_t entry) {
  struct Visit {
    uint32_t start;
    List<uint32_t> successors;
    size_t remaining;
  };
  List<bool> seen(code_.length);
  List<Visit> stack;
  List<Visit> finished;
  const auto visit = [&](uint32_t start) {
    seen[start] = true;
    List<uint32_t> successors = successorsOf(start);
    const size_t count = successors.size();
    stack.push_back({start, std::move(successors), count});
  };
  for (visit(entry); !stack.empty();) {
    Visit& top = stack.back();
    if (top.remaining == 0) {
      finished.push_back(std::move(top));
      stack.pop_back();
    } else if (const uint32_t next = top.successors[--top.remaining]; !seen[next]) {
      visit(next);
    }
  }

  std::reverse(finished.begin(), finished.end());
  blocks.resize(finished.size());
  for (uint32_t number = 0; number < blocks.size(); ++number) {
    blocks[number].start = finished[number].start;
    blocks[number].end = endOf(finished[number].start);
    numbers_[finished[number].start] = number;
  }
  for (uint32_t number = 0; number < blocks.size(); ++number) {
    for (const uint32_t next : finished[number].successors) {
      CodeBlock& successor = blocks[numbers_[next]];
      successor.predecessors.push_back(number);
      successor.isLoopHeader |= numbers_[next] <= number;
    }
  }
}

// Walks back from the latches to the header. Getting past it means that there is another way in.
void ControlFlow::analyzeLoop(uint32_t header) {
  CodeBlock& loop = blocks[header];
  loop.written.resize(code_.registerCount);
  loop.written[code_.stackBase] = true;  // On the way to a handler.
  List<bool> seen(blocks.size());
  List<uint32_t> pending{header};
  seen[header] = true;
  while (!pending.empty()) {
    const uint32_t number = pending.back();
    pending.pop_back();
    blocks[number].loop = static_cast<int32_t>(header);
    loop.lastOfLoop = std::max(loop.lastOfLoop, number);
    for (uint32_t index = blocks[number].start; index < blocks[number].end; ++index) {
      forEachOutput(code_.at(index), [&](uint32_t output) { loop.written[output] = true; });
    }
    for (const uint32_t predecessor : blocks[number].predecessors) {
      if (predecessor < header) {
        isIrreducible |= number != header;
      } else if (!seen[predecessor]) {
        seen[predecessor] = true;
        pending.push_back(predecessor);
      }
    }
  }
}

}  // namespace tazza::jit
