// There is one set for each generation, so that a young collection leaves the large one alone.
#include "vm/core/heap/intern_table.h"

#include <boost/unordered/unordered_flat_set.hpp>
#include <mutex>
#include <utility>

#include "vm/core/heap/spaces.h"

namespace tazza {
namespace {

// The hash is kept, since a sweep cannot read strings that are being moved.
struct Entry {
  uint32_t hash;
  Ref string;
};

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

  Object* find(const Key& key) const {
    for (const StringSet* set : {&old, &young}) {
      if (const auto found = set->find(key); found != set->end()) {
        return decompress(found->string);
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
    table.sweep(table.old, survivorOf);
  }
  table.sweep(table.young, survivorOf);
}

}  // namespace tazza
