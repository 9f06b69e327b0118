#include "vm/core/classes/field_layout.h"

#include <algorithm>

#include "vm/core/classes/loader.h"
#include "vm/core/known.h"

namespace tazza {
namespace {

// The collector decides for itself whether to follow a referent.
bool isTraced(const Field& field) {
  return field.type == BasicType::Reference &&
         !(field.name->text() == "referent" &&
           field.holder->name->text() == "java/lang/ref/Reference");
}

void listReferences(Class* klass, std::span<const uint32_t> injected) {
  const auto isListed = [](const Field& field) { return !field.is(kStatic) && isTraced(field); };
  const std::span<const uint32_t> inherited = klass->referenceOffsets;
  const size_t added =
      injected.size() + std::count_if(klass->fields.begin(), klass->fields.end(), isListed);
  if (added == 0) {
    return;
  }
  const auto all = klass->loader->arena.array<uint32_t>(inherited.size() + added);
  auto next = std::copy(inherited.begin(), inherited.end(), all.begin());
  next = std::copy(injected.begin(), injected.end(), next);
  for (const Field& field : klass->fields) {
    if (isListed(field)) {
      *next++ = field.offset;
    }
  }
  klass->referenceOffsets = all;
}

}  // namespace

uint32_t FieldPacker::place(BasicType type) { return placeBlock(sizeShift(type)); }

uint32_t FieldPacker::placeBlock(size_t shift) {
  if (shift == holes_.size()) {
    return std::exchange(size_, size_ + kObjectAlignment);
  }
  if (holes_[shift] != 0) {
    return std::exchange(holes_[shift], 0);
  }
  const uint32_t offset = placeBlock(shift + 1);
  holes_[shift] = offset + (1U << shift);
  return offset;
}

void layOutInstanceFields(Class* klass) {
  FieldPacker packer(kHeaderSize);
  if (klass->super != nullptr) {
    packer = klass->super->packer;
    klass->referenceOffsets = klass->super->referenceOffsets;
  }
  const std::vector<uint32_t> injected = injectFields(klass, packer);
  for (Field& field : klass->fields) {
    if (!field.is(kStatic)) {
      field.offset = packer.place(field.type);
    }
  }
  klass->packer = packer;
  klass->instanceSize = packer.size();
  listReferences(klass, injected);
}

void layOutStaticFields(Class* klass) {
  FieldPacker packer(known::Class->instanceSize);
  for (Field& field : klass->fields) {
    if (field.is(kStatic) && field.type == BasicType::Reference) {
      field.offset = packer.place(field.type);
      ++klass->staticReferenceCount;
    }
  }
  for (Field& field : klass->fields) {
    if (field.is(kStatic) && field.type != BasicType::Reference) {
      field.offset = packer.place(field.type);
    }
  }
  klass->mirrorSize = packer.size();
}

}  // namespace tazza
