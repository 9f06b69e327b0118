// What the two collections have in common, as roots and reference objects see them.
#pragma once

#include <functional>

#include "vm/core/heap/roots.h"

namespace tazza {

enum class Collection : uint8_t { Young, Full };

// Where an object is after a collection; null if it has died.
using SurvivorOf = std::function<Object*(Object*)>;

// Visiting a slot keeps its object alive.
class Tracer : public RootVisitor {
 public:
  // Keeps alive all that can be reached from the objects visited so far.
  virtual void trace() = 0;
  // Null if the object has not been reached; otherwise where it is for now.
  virtual Object* reached(Object* object) const = 0;

 protected:
  ~Tracer() = default;
};

// A RootVisitor made of a function that takes an `Object*&`, and is not called for null.
template <typename Function>
class EachRoot final : public RootVisitor {
 public:
  explicit EachRoot(Function function) : function_(function) {}
  void visit(Object** slot) override {
    if (*slot != nullptr) {
      function_(*slot);
    }
  }

 private:
  Function function_;
};

}  // namespace tazza
