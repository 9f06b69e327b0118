// Calls of library methods that become a few nodes: see vm/core/intrinsics.h for the list.
//
// An intrinsic covers the usual case and guards against the rest, before it has any effect. If a
// guard fails, the interpreter makes the real call, and so does the next compile of that site.
#pragma once

#include <optional>

#include "jit/builder/method_builder.h"

namespace tazza::jit {

class Intrinsics {
 public:
  // The call's result, which is null for a void method; or nothing, if the call must be made.
  using Result = std::optional<Node*>;

  Intrinsics(MethodBuilder& site, Method* method, std::span<Node*> arguments)
      : site_(site), out_(site.out_), graph_(site.graph_), method_(method), arguments_(arguments) {}

  Result build();

 private:
  // intrinsics.cpp
  Result buildNumeric();
  Result bitOperation(Op op, bool supported);
  Result minOrMax(Relation takesLeft);
  Result box();
  Node* mirrorOf(Node* classWord);
  Node* identityHash(Node* object);
  Result clone();
  Result newArray();
  Result callerClass();
  Result classHas(size_t offset, BasicType type, Relation relation, int32_t value,
                  int32_t mask = -1);
  Node* lazyFact(Node* mirror, size_t offset, BasicType type, int32_t unset);
  Result reflectedElement();
  Result utf16Access(bool stores);

  // routine_intrinsics.cpp
  Result buildRoutine();
  Node* equalBytes();
  Node* callRoutine(const void* routine, MemorySet writes);
  Node* roomyArray(Node* array, Node* length);

  // unsafe_intrinsics.cpp
  Result buildUnsafe();
  Result allocateInstance();
  const Field* accessedField(BasicType type);
  Node* unsafeGet();
  void unsafePut();
  Result atomic(Op op);
  Node* raw(Op op, Kind kind, BasicType type);

  Node* require(const Condition& condition, Node* subject = nullptr, Type type = {});
  Node* nonNull(Node* object);
  // The class word that a java.lang.Class stands for.
  Node* mirrored(Node* mirror);
  // The same if it is a constant, or else null.
  Class* constantClass(Node* mirror);

  MethodBuilder& site_;
  GraphBuilder& out_;
  Graph& graph_;
  Method* method_;
  std::span<Node*> arguments_;
};

}  // namespace tazza::jit
