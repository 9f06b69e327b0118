// Remembers what each piece of machine code was made from, for listings and the report.
//
// Nodes carry no position. But the builder numbers them in order, so it is enough to mark the
// number at which it turns to another instruction. A node that a pass makes has no mark, and counts
// as part of the code before it. Unless a listener has asked for notes, every call here returns at
// once.
#pragma once

#include <vector>

#include "jit/ir/graph.h"
#include "vm/core/events.h"

namespace tazza::jit {

class Annotator {
 public:
  Annotator(const Graph& graph, std::vector<InlineDecision>& decisions)
      : graph_(graph), decisions_(decisions) {}

  // From the builder: the nodes from now on come from this instruction, at this depth of inlining;
  // or belong to the latest decision; or are no longer its own.
  void enter(int depth, int bci) {
    if (isOn_) {
      mark(depth, bci, -1);
    }
  }
  void enterDecision();
  void endBuilding();

  // From the code generator: the code at `offset` is that of the node, or its rare case.
  void note(const Node* node, size_t offset, bool isOutOfLine = false) {
    if (isOn_) {
      add(describe(node, isOutOfLine), offset);
    }
  }
  void noteUnwinding(size_t offset);
  // The low address of a counter that the code is to increment at this call; 0 for none.
  uint32_t newCounter(const Node* call);

  std::vector<CodeNote> takeNotes() { return std::move(notes_); }

 private:
  struct Origin {
    uint32_t firstNode;
    int within;
    int call;
    int bci;
  };

  void mark(int depth, int bci, int call);
  const Origin* originOf(const Node* node) const;
  CodeNote describe(const Node* node, bool isOutOfLine) const;
  void add(CodeNote note, size_t offset);

  const bool isOn_ = events::wanted(events::Detail::CodeNotes);
  const Graph& graph_;
  std::vector<InlineDecision>& decisions_;
  std::vector<int> latestAtDepth_;  // Indices of decisions.
  std::vector<Origin> origins_;
  size_t nodesBuilt_ = 0;
  std::vector<CodeNote> notes_;
};

}  // namespace tazza::jit
