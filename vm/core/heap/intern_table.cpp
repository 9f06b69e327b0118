// There is one set for each generation, so that a young collection leaves the large one alone.
#include "vm/core/heap/intern_table.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_set.hpp>
#include <mutex>
#include <utility>

#include "vm/core/heap/spaces.h"

namespace tazza {
namespace {

using Entry = InternedString;

bool hasLesserHash(const Entry& first, const Entry& second) { return first.hash < second.hash; }

std::span<const Entry> withHash(uint32_t hash, std::span<const Entry> list) {
  const auto [first, last] =
      std::equal_range(list.begin(), list.end(), Entry{hash, Ref::Null}, hasLesserHash);
  return {first, last};
}

struct Key {
  explicit Key(const StringContents& contents)
      : hash(std::hash<std::string_view>()(contents.bytes)), contents(contents) {}
  uint32_t hash;
  StringContents contents;
};

struct Hash {
  using is_transparent = void;
  size_t operator()(const auto& entryOrKey) const { return entryOrKey.hash; }
};

struct Equal {
  using is_transparent = void;
  bool operator()(const Entry& first, const Entry& second) const {
    return first.string == second.string;
  }
  bool operator()(const Key& key, const Entry& entry) const {
    return key.hash == entry.hash && key.contents == contentsOf(decompress(entry.string));
  }
};

using StringSet = boost::unordered_flat_set<Entry, Hash, Equal>;

struct InternTable {
  std::mutex mutex;
  StringSet old;
  StringSet young;
  std::span<const Entry> adopted;

  Object* find(const Key& key) const {
    for (const StringSet* set : {&old, &young}) {
      if (const auto found = set->find(key); found != set->end()) {
        return decompress(found->string);
      }
    }
    for (const Entry& entry : withHash(key.hash, adopted)) {
      if (Equal()(key, entry)) {
        return decompress(entry.string);
      }
    }
    return nullptr;
  }

  void add(uint32_t hash, Object* string) {
    (isYoung(string) ? young : old).insert({hash, compress(string)});
  }

  void sweep(StringSet& set, const SurvivorOf& survivorOf) {
    for (const Entry& entry : std::exchange(set, {})) {
      if (Object* survivor = survivorOf(decompress(entry.string))) {
        add(entry.hash, survivor);
      }
    }
  }
};
InternTable& table = *new InternTable;

}  // namespace

Object* findInterned(const StringContents& contents) {
  const Key key(contents);
  const std::lock_guard lock(table.mutex);
  return table.find(key);
}

Object* findOrAddInterned(Object* string) {
  const Key key(contentsOf(string));
  const std::lock_guard lock(table.mutex);
  if (Object* interned = table.find(key)) {
    return interned;
  }
  table.add(key.hash, string);
  return string;
}

void sweepInternTable(const SurvivorOf& survivorOf, Collection collection) {
  if (collection == Collection::Full) {
    table.old.insert(table.adopted.begin(), table.adopted.end());
    table.adopted = {};
    table.sweep(table.old, survivorOf);
  }
  table.sweep(table.young, survivorOf);
}

std::vector<InternedString> listInternedStrings() {
  std::vector<Entry> list(table.old.begin(), table.old.end());
  std::sort(list.begin(), list.end(), hasLesserHash);
  return list;
}

void adoptInternedStrings(std::span<const InternedString> list) { table.adopted = list; }

std::span<const InternedString> withHashOf(const StringContents& contents,
                                           std::span<const InternedString> list) {
  return withHash(Key(contents).hash, list);
}

}  // namespace tazza
