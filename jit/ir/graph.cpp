#include "jit/ir/graph.h"

namespace tazza::jit {

void Block::removePredecessor(size_t index) {
  predecessors.erase(predecessors.begin() + static_cast<ptrdiff_t>(index));
  for (Node* phi : phis) {
    std::copy(phi->inputs.begin() + static_cast<ptrdiff_t>(index) + 1, phi->inputs.end(),
              phi->inputs.begin() + static_cast<ptrdiff_t>(index));
    phi->inputs = phi->inputs.first(predecessors.size());
  }
}

bool Loop::contains(const Block* block) const {
  const Loop* around = block != nullptr ? block->loop : nullptr;
  while (around != nullptr && around != this) {
    around = around->parent;
  }
  return around != nullptr;
}

bool Loop::alwaysRuns(const Block* block) const {
  return std::all_of(latches.begin(), latches.end(),
                     [block](const Block* latch) { return block->dominates(latch); });
}

bool Loop::hasIrreducibleCycle() const {
  return std::any_of(blocks.begin(), blocks.end(), [](const Block* block) {
    return std::any_of(
        block->predecessors.begin(), block->predecessors.end(),
        [block](const Block* from) { return from->id >= block->id && !block->dominates(from); });
  });
}

void Loop::scaleFrequencies(double factor) const {
  for (Block* block : blocks) {
    block->frequency *= factor;
  }
}

Graph::Graph() { newBlock(1); }

Block* Graph::newBlock(double frequency) {
  auto* block = Zone::make<Block>();
  block->id = static_cast<uint32_t>(blocks.size());
  block->frequency = frequency;
  blocks.push_back(block);
  return block;
}

Node* Graph::newNode(Op op, Kind kind, std::initializer_list<Node*> inputs) {
  return newNode(op, kind, std::span(inputs.begin(), inputs.size()));
}

Node* Graph::newNode(Op op, Kind kind, std::span<Node* const> inputs) {
  auto* node = Zone::make<Node>();
  node->op = op;
  node->kind = kind;
  node->id = nodeCount_++;
  node->inputs = Zone::copy(inputs);
  return node;
}

Node* Graph::newTest(Op op, Kind kind, const Condition& condition,
                     std::initializer_list<Node*> more) {
  Node* inputs[4] = {condition.left, condition.right};
  std::copy(more.begin(), more.end(), inputs + 2);
  Node* node = newNode(op, kind, std::span(inputs, 2 + more.size()));
  node->test = condition.test;
  return node;
}

Node* Graph::newPhi(Block* block, Kind kind, std::span<Node* const> inputs) {
  Node* phi = newNode(Op::Phi, kind, inputs);
  phi->block = block;
  block->phis.push_back(phi);
  return phi;
}

Node* Graph::duplicate(const Node* node) {
  auto* copy = Zone::make<Node>(*node);
  copy->id = nodeCount_++;
  copy->inputs = Zone::copy(node->inputs);
  return copy;
}

Node* Graph::constant(Kind kind, Value value) {
  const int64_t bits = kind == Kind::Int ? value.asInt() : value.asLong();
  Node*& node = constants_[static_cast<size_t>(kind)][bits];
  if (node == nullptr) {
    node = newNode(Op::Constant, kind);
    node->immediate = bits;
  }
  return node;
}

void Graph::link(Block* from, Block* to) {
  from->successors.push_back(to);
  to->predecessors.push_back(from);
}

void Graph::endWithGoto(Block* from, Block* to) {
  from->append(newNode(Op::Goto, Kind::Void));
  link(from, to);
}

void Graph::applyReplacements() {
  const auto isReplaced = [](const Node* node) { return node->replacement != nullptr; };
  for (Block* block : blocks) {
    std::erase_if(block->phis, isReplaced);
    std::erase_if(block->nodes, isReplaced);
  }
  forEachUse([](Node*& used) { used = current(used); });
}

void Graph::countUses() {
  forEachNode([](Node* node) { node->scratch = 0; });
  forEachUse([](Node* used) { ++used->scratch; });
}

}  // namespace tazza::jit
