// Which accesses can affect each other, and what memory is known to hold.
//
// Each field and each type of array element falls in one of 64 classes, so the effect of a store, a
// call or a whole loop is one word. Final fields that even reflection cannot write have classes of
// their own, which a call leaves alone.
#pragma once

#include <array>

#include "jit/ir/graph.h"

namespace tazza::jit {

constexpr MemorySet kElementMemory = (MemorySet{1} << 9) - 1;
constexpr MemorySet kMutableMemory = (MemorySet{1} << 48) - 1;
constexpr MemorySet kAllMemory = ~MemorySet{0};

MemorySet memoryOf(const Field* field);
MemorySet memoryOfElements(BasicType type);

// A field that keeps the value that its constructor or initialiser gave it.
bool isConstantField(const Field* field);

// What the loop may write.
MemorySet writesOf(const Loop& loop);

// Whether the value is fit for the array by its own type, and not just by a store check.
bool hasTypeOfElement(Node* value, Node* array);

// For a load whose value is known, but has the load's type only here.
void turnIntoAlias(Node* load, Node* value);

// The most recent loads and stores on a path, whose values are therefore known.
class KnownMemory {
 public:
  // The value that can replace the load, or null. Where the value is known but its type holds only
  // here, the load itself becomes an alias of it.
  Node* forward(Node* load) const;
  // Takes note of a node that has just run.
  void record(Node* node);
  void forget(MemorySet memory);
  // Keeps only what the other path knows too.
  void intersect(const KnownMemory& other);

 private:
  template <typename Predicate>
  void forgetIf(Predicate predicate);

  static constexpr size_t kCapacity = 24;
  std::array<Node*, kCapacity> accesses_;
  size_t count_ = 0;
};

}  // namespace tazza::jit
