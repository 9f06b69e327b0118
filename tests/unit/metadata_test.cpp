// The plain data structures under class metadata: arenas, symbols, hash tables and field packing.
#include "vm/core/classes/metadata.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <set>
#include <string>
#include <thread>
#include <vector>

#include "vm/core/classes/creation.h"
#include "vm/core/classes/itable.h"
#include "vm/core/classes/supertypes.h"

namespace tazza {
namespace {

constexpr int kThreads = 4;

Loader& freshLoader() {
  initializeMetadataSpace();
  return *newLoader(LoaderKind::Custom);
}

template <typename Body>
void runOnThreads(Body body) {
  std::vector<std::jthread> threads;
  for (int index = 0; index < kThreads; ++index) {
    threads.emplace_back(body, index);
  }
}

Class* newClass(Loader& loader, Class* super, const std::vector<Class*>& interfaces = {},
                uint16_t access = kPublic) {
  Class* klass = allocateClass(loader, 0);
  klass->super = super;
  klass->interfaces = loader.arena.copy(interfaces);
  klass->access = access;
  buildSupertypeTables(klass);
  return klass;
}

struct Named {
  const Symbol* name;
};

TEST_CASE("an arena gives zeroed, aligned, low blocks that do not overlap, on any thread") {
  Arena& arena = freshLoader().arena;
  std::vector<std::span<char>> blocks[kThreads];
  runOnThreads([&](int thread) {
    for (size_t count = 1; count < 2000; ++count) {
      blocks[thread].push_back(arena.array<char>(count % 500 == 0 ? 100'000 : count % 90 + 1));
    }
  });
  std::vector<std::span<char>> all;
  for (const auto& some : blocks) {
    all.insert(all.end(), some.begin(), some.end());
  }
  std::sort(all.begin(), all.end(), [](auto a, auto b) { return a.data() < b.data(); });
  uintptr_t end = kMetadataStart;
  for (const std::span<char> block : all) {
    const auto start = reinterpret_cast<uintptr_t>(block.data());
    REQUIRE(start >= end);
    REQUIRE(start % 8 == 0);
    REQUIRE(std::count(block.begin(), block.end(), 0) == std::ssize(block));
    end = start + block.size();
  }
  CHECK(end <= kCardTableStart);
}

TEST_CASE("a loader with no classes takes little metadata") {
  freshLoader();
  const uintptr_t before = metadata().unused;
  freshLoader();
  CHECK(metadata().unused - before <= 2 * kKiB);
}

TEST_CASE("equal text is one symbol, whichever thread interns it first") {
  freshLoader();
  constexpr int kCount = 60'000;  // Enough to make the table grow under its readers.
  std::vector<const Symbol*> seen[kThreads];
  runOnThreads([&](int thread) {
    for (int number = 0; number < kCount; ++number) {
      seen[thread].push_back(intern("symbol " + std::to_string(number)));
    }
  });
  for (const auto& symbols : seen) {
    CHECK(symbols == seen[0]);
  }
  CHECK(std::set(seen[0].begin(), seen[0].end()).size() == kCount);
  CHECK(std::string(seen[0][42]->text().data()) == "symbol 42");
  CHECK(intern("")->length == 0);
}

TEST_CASE("a signature has one type for each parameter") {
  freshLoader();
  using enum BasicType;
  const Signature& signature = intern("(Z[[JLa)L;D[LI;)[I")->signature();
  CHECK(std::vector(signature.parameters.begin(), signature.parameters.end()) ==
        std::vector{Boolean, Reference, Reference, Double, Reference});
  CHECK(signature.result == Reference);
  CHECK(intern("()V")->signature().parameters.empty());
  CHECK(intern("()V")->signature().result == Void);
}

TEST_CASE("a hash table tells apart items of one hash, and keeps them as it grows") {
  Arena& arena = freshLoader().arena;
  HashTable<int> table;
  const auto find = [&](int value) {
    return table.find(value % 3, [value](const int* item) { return *item == value; });
  };
  CHECK(find(0) == nullptr);
  for (int value = 0; value < 100; ++value) {
    table.insert(arena, value % 3, arena.make<int>(value));
    REQUIRE(find(value + 1) == nullptr);
  }
  int sum = 0;
  table.forEach([&](const int* item) { sum += *find(*item); });
  CHECK(sum == 4950);
  CHECK(table.size() == 100);
}

TEST_CASE("a hash table finds named items") {
  Arena& arena = freshLoader().arena;
  HashTable<Named> table;
  auto* item = arena.make<Named>(intern("present"));
  table.insert(arena, item);
  CHECK(table.find(intern("present")) == item);
  CHECK(table.find(intern("absent")) == nullptr);
}

TEST_CASE("fields are aligned and fill earlier holes") {
  using enum BasicType;
  FieldPacker packer(8);
  CHECK(packer.place(Byte) == 8);
  CHECK(packer.place(Long) == 16);
  CHECK(packer.place(Reference) == 12);
  FieldPacker subclass = packer;
  CHECK(subclass.place(Char) == 10);
  CHECK(subclass.place(Boolean) == 9);
  CHECK(subclass.size() == 24);
  CHECK(subclass.place(Int) == 24);
  CHECK(subclass.size() == 32);
}

TEST_CASE("subtype checks hold within the display and beyond it") {
  Loader& loader = freshLoader();
  std::vector<Class*> chain = {newClass(loader, nullptr)};
  while (chain.size() < 3 * kDisplaySize) {
    chain.push_back(newClass(loader, chain.back()));
  }
  const Class* cousin = newClass(loader, chain[kDisplaySize]);
  for (size_t low = 0; low < chain.size(); ++low) {
    for (size_t high = 0; high < chain.size(); ++high) {
      REQUIRE(chain[low]->isSubtypeOf(chain[high]) == (low >= high));
    }
    REQUIRE(cousin->isSubtypeOf(chain[low]) == (low <= kDisplaySize));
    REQUIRE_FALSE(chain[low]->isSubtypeOf(cousin));
  }
}

TEST_CASE("a class has its interfaces, their supertypes and no others") {
  Loader& loader = freshLoader();
  Class* object = newClass(loader, nullptr);
  Class* top = newClass(loader, object, {}, kInterface);
  std::vector<Class*> implemented;
  std::vector<Class*> others;
  for (int count = 0; count < 200; ++count) {
    implemented.push_back(newClass(loader, object, {top}, kInterface));
    others.push_back(newClass(loader, object, {top}, kInterface));
  }
  const Class* klass = newClass(loader, newClass(loader, object, implemented));
  const auto has = [&](const Class* interface) { return klass->isSubtypeOf(interface); };
  CHECK(std::all_of(implemented.begin(), implemented.end(), has));
  CHECK(std::none_of(others.begin(), others.end(), has));
  CHECK(has(top));
  CHECK(klass->allInterfaces.size() == 201);
  CHECK(top->isSubtypeOf(object));
  CHECK_FALSE(object->isSubtypeOf(top));
}

TEST_CASE("an itable keeps every entry as it grows, and is never shared once filled") {
  Loader& loader = freshLoader();
  Class* klass = newClass(loader, nullptr);
  const Class* other = newClass(loader, nullptr);
  const std::span<Method> declared = loader.arena.array<Method>(500);
  const std::span<Method> selected = loader.arena.array<Method>(500);
  for (size_t added = 0; added < declared.size(); ++added) {
    REQUIRE(findInItable(klass, &declared[added]) == nullptr);
    addToItable(klass, &declared[added], &selected[added]);
    addToItable(klass, &declared[added], &selected[added]);
  }
  for (size_t index = 0; index < declared.size(); ++index) {
    REQUIRE(findInItable(klass, &declared[index]) == &selected[index]);
  }
  CHECK(klass->itable.load()->count == 500);
  CHECK(findInItable(other, declared.data()) == nullptr);
}

}  // namespace
}  // namespace tazza
