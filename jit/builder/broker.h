// The compiler's only way to the heap. The compiler thread is safe, so objects move under it; each
// function here runs for a moment, and hands back constants that name objects through roots.
#pragma once

#include <vector>

#include "jit/ir/graph.h"
#include "vm/core/code/profile.h"
#include "vm/core/threads/thread.h"

namespace tazza::jit {

class Broker {
 public:
  Broker(Thread& thread, Graph& graph, CompiledCode& code)
      : thread_(thread), graph_(graph), code_(code) {}
  Broker(const Broker&) = delete;
  Broker& operator=(const Broker&) = delete;
  ~Broker();

  // The same object always gives the same node.
  Node* constant(const Root& root);
  List<Node*> sampledReceivers(const CallSite& site);
  // What a constant object holds now.
  Node* read(const Node* object, uint32_t offset, BasicType type);
  int32_t arrayLength(const Node* array);

  // The compiled code keeps this root; the others go with the broker.
  Object** keep(Node* constant);
  std::vector<Object**> takeKeptRoots() { return std::move(kept_); }

 private:
  Node* constantOf(Object* object);
  void mentionLoadersOf(Object* object);

  Thread& thread_;
  Graph& graph_;
  CompiledCode& code_;
  List<Node*> constants_;
  std::vector<Object**> kept_;
};

}  // namespace tazza::jit
