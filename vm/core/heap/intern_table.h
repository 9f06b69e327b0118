// The interned strings (JLS 3.10.5). The table does not keep them alive. Any running thread may use
// it, and nothing here reaches a safepoint.
#pragma once

#include <span>
#include <vector>

#include "vm/core/heap/string_contents.h"
#include "vm/core/heap/tracer.h"

namespace tazza {

// Null if there is none.
Object* findInterned(const StringContents& contents);
// The interned string that is equal to `string`, which is itself if there was none.
Object* findOrAddInterned(Object* string);

// Only while the world is stopped.
void sweepInternTable(const SurvivorOf& survivorOf, Collection collection);

// The hash is kept, since a sweep cannot read strings that are being moved.
struct InternedString {
  uint32_t hash;
  Ref string;
};

// For snapshots: all the strings, which are old, in the order of their hashes. The table searches
// such a list where it lies, until the first full collection.
std::vector<InternedString> listInternedStrings();
void adoptInternedStrings(std::span<const InternedString> list);
// The part of such a list that could hold the string.
std::span<const InternedString> withHashOf(const StringContents& contents,
                                           std::span<const InternedString> list);

}  // namespace tazza
