// Loads and stores. What a constant object holds in a final or @Stable field is a constant too.

#include "jit/builder/graph_builder.h"
#include "jit/builder/reflection_fields.h"
#include "jit/ir/types.h"
#include "vm/core/known.h"

namespace tazza::jit {
namespace {

bool isVolatile(const Field* field) {
  return field->is(kVolatile) && !isSettledByReflection(field);
}

// The collector clears a referent at any safepoint.
bool changesUnseen(const Field* field) {
  return isVolatile(field) || field->holder == known::Reference;
}

Node* newAccess(Graph& graph, Op op, BasicType type, MemorySet memory,
                std::initializer_list<Node*> inputs) {
  const bool loads = op == Op::LoadField || op == Op::LoadElement;
  Node* access = graph.newNode(op, loads ? kindOf(type) : Kind::Void, inputs);
  access->stored = type;
  access->memory = memory;
  return access;
}

Node* newFieldAccess(Graph& graph, Op op, const Field* field, std::initializer_list<Node*> inputs) {
  Node* access = newAccess(graph, op, field->type, memoryOf(field), inputs);
  access->immediate = field->offset;
  access->field = field;
  access->pinned = changesUnseen(field);
  return access;
}

}  // namespace

Node* GraphBuilder::loadMetadata(Node* address, size_t offset, BasicType type) {
  Node* load = graph.newNode(Op::LoadMetadata, kindOf(type), {address});
  load->immediate = static_cast<int64_t>(offset);
  load->stored = type;
  return add(load);
}

// Value numbering may take the class word from before the test that proved the object an array. The
// array as a second input keeps the load, and the store check that reads through it, below that
// test.
Node* GraphBuilder::componentOf(Node* array) {
  Node* load = graph.newNode(Op::LoadMetadata, Kind::Int, {classOf(array), array});
  load->immediate = offsetof(Class, component);
  load->stored = BasicType::Int;
  return add(load);
}

Node* GraphBuilder::arrayLength(Node* array) {
  const Node* value = original(array);
  return value->op == Op::ObjectConstant && isLive() ? graph.intConstant(broker.arrayLength(value))
                                                     : add(Op::ArrayLength, Kind::Int, {array});
}

Node* GraphBuilder::loadField(Node* object, const Field* field) {
  if (Node* constant = foldConstantField(original(object), field)) {
    return constant;
  }
  Node* value = add(newFieldAccess(graph, Op::LoadField, field, {object}));
  if (isVolatile(field)) {
    fence(false);
  }
  return value;
}

Node* GraphBuilder::foldConstantField(Node* object, const Field* field) {
  if (object->op != Op::ObjectConstant || !isLive() ||
      !(field->is(kStatic) ? field->holder->isInitialized()
                           : object->type.klass->isSubtypeOf(field->holder))) {
    return nullptr;
  }
  const bool isTarget = field->holder == known::CallSite &&
                        field->offset == offsets::CallSite_target && !field->is(kStatic);
  const bool isSettled = field->holder == known::Reference ? object->stableDimensions > 0
                                                           : isSettledByReflection(field);
  if (!isTarget && !isSettled && !isConstantField(field) && !field->has(kStable)) {
    return nullptr;
  }
  Node* value = broker.read(object, field->offset, field->type);
  // An instance may still be under construction, so a default value proves nothing.
  if (value->isConstant(0)) {
    return field->is(kStatic) && field->is(kFinal) ? value : nullptr;
  }
  if (isSettled && value->op == Op::ObjectConstant) {
    if (!isLastingValue(value->type.klass)) {
      return nullptr;
    }
    // The weak reference to a caller that has passed the access check is as settled as its holder.
    value->stableDimensions = value->type.klass->isSubtypeOf(known::Reference) ? 1 : 0;
  }
  if (isTarget) {
    compilation.result->callSiteTargets.emplace_back(broker.keep(object), broker.keep(value));
  }
  if (field->has(kStable) && value->op == Op::ObjectConstant) {
    value->stableDimensions =
        static_cast<uint8_t>(field->descriptor->text().find_first_not_of('['));
  }
  return value;
}

void GraphBuilder::storeField(Node* object, const Field* field, Node* value) {
  add(newFieldAccess(graph, Op::StoreField, field, {object, narrow(value, field->type)}));
  if (field->is(kVolatile)) {
    fence(true);
  }
}

Node* GraphBuilder::loadAt(Node* object, uint32_t offset, BasicType type, bool isConstant) {
  if (isConstant && isLive() && original(object)->op == Op::ObjectConstant) {
    return broker.read(original(object), offset, type);
  }
  Node* load = newAccess(graph, Op::LoadField, type, 0, {object});
  load->immediate = offset;
  load->pinned = !isConstant;
  return add(load);
}

Node* GraphBuilder::loadElement(Node* array, Node* index, BasicType type) {
  const Node* constant = original(array);
  if (constant->stableDimensions > 0 && original(index)->isConstant() && isLive()) {
    const auto offset = static_cast<uint32_t>(original(index)->immediate) << sizeShift(type);
    Node* value = broker.read(constant, kArrayDataOffset + offset, type);
    if (value->op == Op::ObjectConstant && constant->stableDimensions > 1) {
      value->stableDimensions = constant->stableDimensions - 1;
    }
    if (!value->isConstant(0)) {
      return value;
    }
  }
  return add(newAccess(graph, Op::LoadElement, type, memoryOfElements(type), {array, index}));
}

void GraphBuilder::storeElement(Node* array, Node* index, BasicType type, Node* value) {
  add(newAccess(graph, Op::StoreElement, type, memoryOfElements(type),
                {array, index, narrow(value, type)}));
}

// No load moves across a fence, or is answered from before it. Stores never move at all.
void GraphBuilder::fence(bool storesBeforeLoads) {
  Node* node = graph.newNode(Op::Fence, Kind::Void);
  node->immediate = storesBeforeLoads ? 1 : 0;
  node->memory = kMutableMemory;
  add(node);
}

}  // namespace tazza::jit
