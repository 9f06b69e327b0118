// Where fields go: instance fields after the superclass's, static ones in the class's mirror.
#pragma once

#include <array>
#include <cstdint>

#include "classfile/descriptor.h"

namespace tazza {

struct Class;

// Places fields in any order, each aligned to its size, with no padding between them in the end.
// The object grows by 8 bytes at a time. A smaller field takes half of a block of twice its size,
// and the other half becomes a hole for the next such field, in this class or a subclass. So there
// is at most one hole of each size, and fewer than 8 bytes are ever wasted.
class FieldPacker {
 public:
  FieldPacker() = default;
  explicit FieldPacker(uint32_t start) : size_(start) {}

  // Returns the offset. Those of references only rise, and lie together if nothing comes between.
  uint32_t place(BasicType type);
  uint32_t size() const { return size_; }

 private:
  uint32_t placeBlock(size_t shift);

  uint32_t size_ = 0;
  std::array<uint32_t, 3> holes_ = {};  // Of 1, 2 and 4 bytes; 0 for none.
};

// Sets the offsets of the instance fields, the instance's size and its map of references.
void layOutInstanceFields(Class* klass);
// Sets the offsets of the static fields and the mirror's size. java.lang.Class must be loaded.
void layOutStaticFields(Class* klass);

}  // namespace tazza
