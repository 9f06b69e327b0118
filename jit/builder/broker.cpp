#include "jit/builder/broker.h"

#include "vm/core/code/code_roots.h"
#include "vm/core/code/compiled_code.h"
#include "vm/core/code/receiver_samples.h"
#include "vm/core/known.h"
#include "vm/core/threads/safepoint.h"

namespace tazza::jit {

Broker::~Broker() {
  const RunningRegion running(thread_);
  for (const Node* constant : constants_) {
    if (!constant->pinned) {
      deleteCodeRoot(constant->root());
    }
  }
  std::for_each(kept_.begin(), kept_.end(), deleteCodeRoot);
}

Node* Broker::constant(const Root& root) {
  const RunningRegion running(thread_);
  return constantOf(root.object);
}

List<Node*> Broker::sampledReceivers(const CallSite& site) {
  const RunningRegion running(thread_);
  List<Node*> constants;
  for (Object* receiver : tazza::sampledReceivers(site)) {
    constants.push_back(constantOf(receiver));
  }
  return constants;
}

Node* Broker::read(const Node* object, uint32_t offset, BasicType type) {
  const RunningRegion running(thread_);
  const Value value = loadValue(&(*object->root())->field<char>(offset), type);
  return type == BasicType::Reference ? constantOf(value.asObject())
                                      : graph_.constant(kindOf(type), value);
}

int32_t Broker::arrayLength(const Node* array) {
  return read(array, kArrayLengthOffset, BasicType::Int)->constant().asInt();
}

Object** Broker::keep(Node* constant) {
  if (!std::exchange(constant->pinned, true)) {
    kept_.push_back(constant->root());
  }
  return constant->root();
}

Node* Broker::constantOf(Object* object) {
  if (object == nullptr) {
    return graph_.null();
  }
  for (Node* constant : constants_) {
    if (*constant->root() == object) {
      return constant;
    }
  }
  Node* constant = graph_.newNode(Op::ObjectConstant, Kind::Reference);
  constant->immediate = reinterpret_cast<int64_t>(newCodeRoot(object));
  constant->type = {object->klass(), true, true};
  mentionLoadersOf(object);
  return constants_.emplace_back(constant);
}

// Folding can drop the constant, and leave in the code only the metadata that it led to.
void Broker::mentionLoadersOf(Object* object) {
  code_.mention(*object->klass()->loader);
  if (object->klass() == known::MemberName) {
    object = object->load(offsets::MemberName_clazz);
  }
  if (object != nullptr && object->klass() == known::Class) {
    code_.mention(*classOfMirror(object)->loader);
  }
}

}  // namespace tazza::jit
