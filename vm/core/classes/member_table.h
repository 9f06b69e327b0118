// Finds a class's field or method by name and descriptor in constant time, so that neither building
// a vtable nor resolving all of a large class's members is quadratic.
#pragma once

#include <span>

#include "vm/core/classes/hash_table.h"

namespace tazza {

inline uint32_t memberHash(const Symbol* name, const Symbol* descriptor) {
  return name->hash * 31 + descriptor->hash;
}

template <typename Member>
class MemberTable {
 public:
  void build(Arena& arena, std::span<Member> members) {
    if (members.size() > kMostSearchedInOrder) {
      table_.reserve(arena, members.size());
      for (Member& member : members) {
        table_.insert(arena, memberHash(member.name, member.descriptor), &member);
      }
    }
  }

  // `members` are those that the table was built from.
  Member* find(std::span<Member> members, const Symbol* name, const Symbol* descriptor) const {
    const auto matches = [=](const Member* member) {
      return member->name == name && member->descriptor == descriptor;
    };
    if (members.size() > kMostSearchedInOrder) {
      return table_.find(memberHash(name, descriptor), matches);
    }
    for (Member& member : members) {
      if (matches(&member)) {
        return &member;
      }
    }
    return nullptr;
  }

 private:
  // Most classes have no more members than this, and save the table's memory.
  static constexpr size_t kMostSearchedInOrder = 12;

  HashTable<Member> table_;
};

}  // namespace tazza
