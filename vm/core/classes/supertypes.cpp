#include "vm/core/classes/supertypes.h"

#include <algorithm>
#include <bit>
#include <boost/container/small_vector.hpp>

#include "vm/core/classes/loader.h"

namespace tazza {
namespace {

using ClassList = boost::container::small_vector<Class*, 32>;

void fillDisplay(Class* klass) {
  if (klass->super != nullptr) {
    klass->depth = klass->super->depth + 1;
    std::copy_n(klass->super->display, kDisplaySize, klass->display);
  }
  if (klass->depth < kDisplaySize && !klass->isInterface() && !klass->isArray() &&
      !klass->isPrimitive()) {
    klass->inDisplay = true;
    klass->displayIndex = klass->depth;
    klass->display[klass->depth] = lowAddress(klass);
  }
}

void collectInterfaces(Class* klass) {
  if (klass->super != nullptr) {
    klass->allInterfaces = klass->super->allInterfaces;
  }
  if (klass->interfaces.empty()) {
    return;
  }
  ClassList all(klass->allInterfaces.begin(), klass->allInterfaces.end());
  for (Class* interface : klass->interfaces) {
    all.push_back(interface);
    all.insert(all.end(), interface->allInterfaces.begin(), interface->allInterfaces.end());
  }
  std::sort(all.begin(), all.end());
  all.erase(std::unique(all.begin(), all.end()), all.end());
  if (all.size() > klass->allInterfaces.size()) {
    klass->allInterfaces = klass->loader->arena.copy(all);
  }
}

const SupertypeSet* newSupertypeSet(Arena& arena, const ClassList& members) {
  // At most half full, since a failed cast probes until it meets a zero.
  const auto mask = static_cast<uint32_t>(std::bit_ceil(2 * members.size()) - 1);
  boost::container::small_vector<uint32_t, 128> words(1 + mask + 1);
  words[0] = mask;
  for (const Class* member : members) {
    size_t index = 1 + (hashSlot(lowAddress(member)) & mask);
    while (words[index] != 0) {
      ++index;
    }
    words[index] = lowAddress(member);
    // Probes do not wrap, so the table runs on until it ends in a zero.
    if (words.back() != 0) {
      words.push_back(0);
    }
  }
  return reinterpret_cast<const SupertypeSet*>(arena.copy(words).data());
}

}  // namespace

void buildSupertypeTables(Class* klass) {
  fillDisplay(klass);
  collectInterfaces(klass);
  const Class* super = klass->super;
  if (super != nullptr && klass->inDisplay &&
      klass->allInterfaces.size() == super->allInterfaces.size()) {
    klass->supertypes = super->supertypes;
    return;
  }
  ClassList members(klass->allInterfaces.begin(), klass->allInterfaces.end());
  for (Class* above = klass; above != nullptr && !above->inDisplay; above = above->super) {
    members.push_back(above);
  }
  klass->supertypes = newSupertypeSet(klass->loader->arena, members);
}

bool Class::isSubtypeOutsideDisplay(const Class* other) const {
  if (other->isArray()) {
    return isArray() && component->isSubtypeOf(other->component);
  }
  const uint32_t wanted = lowAddress(other);
  const uint32_t* entry = supertypes->entries() + (hashSlot(wanted) & supertypes->mask);
  while (*entry != wanted && *entry != 0) {
    ++entry;
  }
  return *entry != 0;
}

}  // namespace tazza
