// Appends nodes to the graph, folding them as it goes. It knows nothing of bytecode.
//
// After a jump, or a check that is sure to fail, there is no current block, and new nodes go
// nowhere: callers can finish what they were doing, and `isLive` tells them when to stop.
#pragma once

#include "jit/compilation.h"
#include "jit/ir/memory.h"

namespace tazza::jit {

// A block that has not been given its jump yet, with what is known at its end.
struct Path {
  Block* block;  // Null if the path cannot be taken.
  KnownMemory memory;
  std::span<Node*> values;  // Null where a value is not needed.
};

class GraphBuilder {
 public:
  explicit GraphBuilder(Compilation& compilation);

  Compilation& compilation;
  Graph& graph;
  Broker& broker;
  KnownMemory memory;

  bool isLive() const { return block_ != nullptr; }
  const Block* currentBlock() const { return block_; }
  double frequency() const { return isLive() ? block_->frequency : 0; }

  // Returns the node, or what it folds to.
  Node* add(Node* node);
  Node* add(Op op, Kind kind, std::initializer_list<Node*> inputs = {}, int64_t immediate = 0);
  Node* binary(Op op, Node* left, Node* right) { return add(op, left->kind, {left, right}); }
  Node* divide(Op op, Node* dividend, Node* divisor);
  Node* narrow(Node* value, BasicType type);
  Node* select(const Condition& condition, Node* ifTrue, Node* ifFalse);
  Node* truthOf(const Condition& condition);
  Node* refine(Node* value, Type type);
  Node* callLeaf(const void* function, Kind kind, std::initializer_list<Node*> arguments,
                 MemorySet writes = 0);

  Condition isNull(Node* value) { return {{Relation::Equal}, value, graph.null()}; }
  Condition isZero(Node* value) {
    return {{Relation::Equal}, value, graph.integerConstant(value->kind, 0)};
  }
  Condition isInstance(Node* value, Node* classWord, bool ifNull) {
    return {{Relation::InstanceOf, ifNull}, value, classWord};
  }

  // Objects are not null, and indices are in bounds.
  Node* classOf(Node* object) { return add(Op::ClassOf, Kind::Int, {object}); }
  Node* loadMetadata(Node* address, size_t offset, BasicType type);
  Node* componentOf(Node* array);
  Node* arrayLength(Node* array);
  Node* loadField(Node* object, const Field* field);
  void storeField(Node* object, const Field* field, Node* value);
  // A field that is known by its offset alone. Unless it is constant, it is read afresh each time.
  Node* loadAt(Node* object, uint32_t offset, BasicType type, bool isConstant);
  Node* loadElement(Node* array, Node* index, BasicType type);
  void storeElement(Node* array, Node* index, BasicType type, Node* value);
  void fence(bool storesBeforeLoads);

  // Goes on where the condition holds, and returns the path where it does not.
  Path split(Condition condition, double probability);
  Path leave(std::span<Node*> values = {});
  // The same with one value, or with none if it is null.
  Path leaveWith(Node* result);
  void enter(const Path& path);
  // Goes on where the paths meet, and returns their merged values.
  std::span<Node*> join(std::span<const Path> paths);
  // Ends the current block with a node that leaves the method.
  void end(Node* exit);

 private:
  Node* foldConstantField(Node* object, const Field* field);
  Node* mergeValue(std::span<const Path* const> paths, size_t index);
  Node* quotient(Node* dividend, int64_t divisor);

  Block* block_;
};

}  // namespace tazza::jit
