// The basic blocks of a method's register code, in the order in which the builder visits them.
#pragma once

#include "jit/ir/zone.h"
#include "vm/core/code/code.h"

namespace tazza::jit {

class ControlFlow {
 public:
  struct CodeBlock {
    uint32_t start = 0;
    uint32_t end = 0;
    // The target of an edge that goes back in the order. Every cycle has one.
    bool isLoopHeader = false;
    int32_t loop = -1;        // The header of the innermost loop around it.
    uint32_t lastOfLoop = 0;  // Of a header: the last of its loop's blocks.
    List<bool> written;       // The registers that the loop may change.
    List<uint32_t> predecessors;
  };

  ControlFlow(Code& code, uint32_t entry);

  // In reverse postorder from the entry; handlers count as successors.
  List<CodeBlock> blocks;
  // Some loop has a second way in, as OSR into an inner loop can give it. Nothing may then be
  // assumed at any header.
  bool isIrreducible = false;

  // The place in `blocks` of the one that starts with this instruction.
  uint32_t blockAt(uint32_t index) const { return numbers_[index]; }

 private:
  void markStarts(uint32_t entry);
  uint32_t endOf(uint32_t start) const;
  List<uint32_t> successorsOf(uint32_t start) const;
  void order(uint32_t entry);
  void analyzeLoop(uint32_t header);

  Code& code_;
  std::span<bool> starts_;
  std::span<uint32_t> numbers_;
};

}  // namespace tazza::jit
