#include "jit/builder/graph_builder.h"

#include <boost/container/small_vector.hpp>

#include "jit/ir/folding.h"
#include "jit/ir/types.h"

namespace tazza::jit {
namespace {

// Whether `value` is `ancestor`, or an alias of it.
bool derivesFrom(const Node* value, const Node* ancestor) {
  while (value != ancestor && value->isAlias()) {
    value = value->aliased();
  }
  return value == ancestor;
}

}  // namespace

GraphBuilder::GraphBuilder(Compilation& compilation)
    : compilation(compilation),
      graph(compilation.graph),
      broker(compilation.broker),
      memory(),
      block_(graph.blocks[0]) {}

Node* GraphBuilder::add(Node* node) {
  if (!isLive()) {
    return node;
  }
  if (Node* folded = fold(graph, node); folded != node) {
    return folded;
  }
  if (node->effect() == Effect::Reads) {
    if (Node* known = memory.forward(node)) {
      return known;
    }
  }
  memory.record(node);
  block_->append(node);
  return node;
}

Node* GraphBuilder::add(Op op, Kind kind, std::initializer_list<Node*> inputs, int64_t immediate) {
  Node* node = graph.newNode(op, kind, inputs);
  node->immediate = immediate;
  return add(node);
}

Node* GraphBuilder::narrow(Node* value, BasicType type) {
  if (kindOf(type) != Kind::Int || type == BasicType::Int) {
    return value;
  }
  Node* node = graph.newNode(Op::Narrow, Kind::Int, {value});
  node->stored = type;
  return add(node);
}

Node* GraphBuilder::select(const Condition& condition, Node* ifTrue, Node* ifFalse) {
  return add(graph.newTest(Op::Select, ifTrue->kind, condition, {ifTrue, ifFalse}));
}

Node* GraphBuilder::truthOf(const Condition& condition) {
  return select(condition, graph.intConstant(1), graph.intConstant(0));
}

Node* GraphBuilder::refine(Node* value, Type type) {
  Node* alias = graph.newNode(Op::Refine, value->kind, {value});
  alias->type = type;
  return add(alias);
}

Node* GraphBuilder::callLeaf(const void* function, Kind kind,
                             std::initializer_list<Node*> arguments, MemorySet writes) {
  Node* call = graph.newNode(Op::CallLeaf, kind, arguments);
  call->immediate = reinterpret_cast<int64_t>(function);
  call->memory = writes;
  return add(call);
}

Path GraphBuilder::split(Condition condition, double probability) {
  if (!isLive()) {
    return leave();
  }
  if (const auto outcome = decide(condition)) {
    return *outcome ? Path{} : leave();
  }
  Block* from = block_;
  from->append(graph.newTest(Op::Branch, Kind::Void, condition));
  block_ = graph.newBlock(from->frequency * probability);
  Block* other = graph.newBlock(from->frequency * (1 - probability));
  Graph::link(from, block_);
  Graph::link(from, other);
  return {other, memory, {}};
}

Path GraphBuilder::leave(std::span<Node*> values) {
  return {std::exchange(block_, nullptr), memory, values};
}

Path GraphBuilder::leaveWith(Node* result) {
  return leave(Zone::array<Node*>(result != nullptr ? 1 : 0, result));
}

void GraphBuilder::enter(const Path& path) {
  block_ = path.block;
  memory = path.memory;
}

void GraphBuilder::end(Node* exit) {
  if (isLive()) {
    std::exchange(block_, nullptr)->append(exit);
  }
}

std::span<Node*> GraphBuilder::join(std::span<const Path> paths) {
  boost::container::small_vector<const Path*, 8> live;
  for (const Path& path : paths) {
    if (path.block != nullptr) {
      live.push_back(&path);
    }
  }
  if (live.empty()) {
    block_ = nullptr;
    return {};
  }
  enter(*live[0]);
  if (live.size() == 1) {
    return live[0]->values;
  }
  block_ = graph.newBlock(0);
  for (const Path* path : live) {
    block_->frequency += path->block->frequency;
    graph.endWithGoto(path->block, block_);
    memory.intersect(path->memory);
  }
  const std::span<Node*> values = Zone::array<Node*>(live[0]->values.size());
  for (size_t index = 0; index < values.size(); ++index) {
    if (live[0]->values[index] != nullptr) {
      values[index] = mergeValue({live.data(), live.size()}, index);
    }
  }
  return values;
}

// Aliases of one value need no phi, but what was checked on every path must stay checked.
Node* GraphBuilder::mergeValue(std::span<const Path* const> paths, size_t index) {
  boost::container::small_vector<Node*, 8> inputs;
  Node* common = paths[0]->values[index];
  for (const Path* path : paths) {
    Node* input = inputs.emplace_back(path->values[index]);
    while (common != nullptr && !derivesFrom(input, common)) {
      common = common->isAlias() ? common->aliased() : nullptr;
    }
  }
  if (std::all_of(inputs.begin(), inputs.end(),
                  [common](Node* input) { return input == common; })) {
    return common;
  }
  Type type;
  if (inputs[0]->kind == Kind::Reference) {
    for (Node* input : inputs) {
      if (!input->isConstant()) {
        type = type.klass == nullptr ? typeOf(input) : widened(type, typeOf(input));
      }
    }
    type.nonNull = std::all_of(inputs.begin(), inputs.end(), isNonNull);
  }
  if (common != nullptr) {
    return refine(common, type);
  }
  Node* phi = graph.newPhi(block_, inputs[0]->kind, {inputs.data(), inputs.size()});
  phi->type = type;
  return phi;
}

}  // namespace tazza::jit
