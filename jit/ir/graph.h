// A method's blocks. Each successor of a Branch or a Switch has no other predecessor when it is
// made, so moves for an edge always have a block to go in.
#pragma once

#include <initializer_list>
#include <string>
#include <unordered_map>

#include "jit/ir/node.h"

namespace tazza::jit {

struct Loop;

struct Block {
  uint32_t id = 0;       // After `analyze`, the position in Graph::blocks.
  double frequency = 1;  // Runs for each entry into the compiled code.
  List<Node*> phis;
  List<Node*> nodes;
  List<Block*> predecessors;
  List<Block*> successors;

  // Set by `analyze`.
  Block* dominator = nullptr;
  uint32_t treeFirst = 0;  // The numbers of the blocks that it dominates, itself first.
  uint32_t treeLast = 0;
  Loop* loop = nullptr;  // The innermost.

  Node* last() const { return nodes.back(); }
  bool dominates(const Block* other) const {
    return treeFirst <= other->treeFirst && other->treeFirst <= treeLast;
  }
  size_t indexOfPredecessor(const Block* predecessor) const {
    return std::find(predecessors.begin(), predecessors.end(), predecessor) - predecessors.begin();
  }
  void append(Node* node) {
    node->block = this;
    nodes.push_back(node);
  }
  void insertBeforeLast(Node* node) {
    node->block = this;
    nodes.insert(nodes.end() - 1, node);
  }
  // Also drops the phis' inputs.
  void removePredecessor(size_t index);
};

// A natural loop. A cycle with several entries is none, and no pass optimises it.
struct Loop {
  Block* header = nullptr;
  Loop* parent = nullptr;
  uint32_t depth = 0;
  List<Block*> blocks;  // In order, those of inner loops included.
  List<Block*> latches;

  bool contains(const Block* block) const;
  // Whether the block runs in every iteration that reaches the next.
  bool alwaysRuns(const Block* block) const;
  // Then a block that is in no inner loop may still run twice in one iteration.
  bool hasIrreducibleCycle() const;
  void scaleFrequencies(double factor) const;
};

class Graph {
 public:
  Graph();

  List<Block*> blocks;  // The entry first. After `analyze`, in reverse postorder.
  List<Loop*> loops;    // Inner before outer.

  Block* newBlock(double frequency);
  // The node is in no block yet.
  Node* newNode(Op op, Kind kind, std::initializer_list<Node*> inputs = {});
  Node* newNode(Op op, Kind kind, std::span<Node* const> inputs);
  Node* newTest(Op op, Kind kind, const Condition& condition,
                std::initializer_list<Node*> more = {});
  Node* newPhi(Block* block, Kind kind, std::span<Node* const> inputs);
  Node* duplicate(const Node* node);
  uint32_t nodeCount() const { return nodeCount_; }

  // Equal constants are the same node.
  Node* constant(Kind kind, Value value);
  Node* intConstant(int32_t value) { return constant(Kind::Int, value); }
  Node* longConstant(int64_t value) { return constant(Kind::Long, value); }
  Node* integerConstant(Kind kind, int64_t value) { return constant(kind, value); }
  Node* addressConstant(const void* metadata) {
    return intConstant(static_cast<int32_t>(lowAddress(metadata)));
  }
  Node* null() { return constant(Kind::Reference, nullptr); }

  static void link(Block* from, Block* to);
  void endWithGoto(Block* from, Block* to);

  // Drops the nodes that have a replacement, and redirects their users.
  void applyReplacements();

  // Drops unreachable blocks, orders the rest, and finds dominators and loops.
  void analyze();

  template <typename Visit>
  void forEachNode(Visit visit) {
    for (Block* block : blocks) {
      for (Node* phi : block->phis) {
        visit(phi);
      }
      for (Node* node : block->nodes) {
        visit(node);
      }
    }
  }

  // Calls `visit(Node*&)` for every input, and once for each value of each frame state.
  template <typename Visit>
  void forEachUse(Visit visit) {
    ++visit_;
    forEachNode([&](Node* node) { forEachNewUse(node, visit); });
  }
  void startVisit() { ++visit_; }
  // As `forEachUse` for one node, leaving out the states seen since `startVisit`.
  template <typename Visit>
  void forEachNewUse(Node* node, Visit visit) {
    std::for_each(node->inputs.begin(), node->inputs.end(), visit);
    forEachNewStateUse(node, visit);
  }
  template <typename Visit>
  void forEachNewStateUse(Node* node, Visit visit) {
    for (FrameState* state = node->state; state != nullptr && state->visit != visit_;
         state = state->caller) {
      state->visit = visit_;
      std::for_each(state->values.begin(), state->values.end(), visit);
    }
    forEachRemovedValue(node, visit);
  }

  // Sets each node's `scratch` to the number of its uses.
  void countUses();

 private:
  using ConstantMap = std::unordered_map<int64_t, Node*, std::hash<int64_t>, std::equal_to<>,
                                         ZoneAllocator<std::pair<const int64_t, Node*>>>;

  uint32_t nodeCount_ = 0;
  uint32_t visit_ = 0;
  ConstantMap constants_[static_cast<size_t>(Kind::Void)];
};

// For -XX:+PrintIR.
std::string printGraph(Graph& graph);

// What is wrong with an analysed graph, a fault a line; empty if nothing is.
std::string verifyGraph(Graph& graph);

}  // namespace tazza::jit
