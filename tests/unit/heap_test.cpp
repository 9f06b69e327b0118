#include "vm/core/heap/heap.h"

#include <doctest/doctest.h>

#include <cstring>
#include <numeric>
#include <vector>

#include "vm/core/heap/live_map.h"
#include "vm/core/heap/sizing.h"
#include "vm/core/heap/spaces.h"

namespace tazza {
namespace {

TEST_CASE("a live map gives each object its place after sliding") {
  struct Extent {
    size_t word;
    size_t count;
  };
  // Within a block, up to its end, exactly one block, over several, and after empty ones.
  const std::vector<Extent> objects = {{3, 2}, {60, 4}, {64, 64}, {130, 200}, {1000, 1}};
  LiveMap live(1024);
  for (const Extent& object : objects) {
    live.mark(object.word, object.count);
  }
  live.count(0, 1024);

  size_t place = 0;
  size_t word = 0;
  for (const Extent& object : objects) {
    CHECK(live.nextMarked(word, 1024) == object.word);
    CHECK(live.markedBefore(object.word) == place);
    place += object.count;
    word = object.word + object.count;
  }
  CHECK(live.nextMarked(word, 1024) == 1024);
  CHECK(live.markedCount() == place);
}

TEST_CASE("a space hands out zeroed memory, also when it is reused or has shrunk") {
  constexpr size_t kSize = 3 * kHugePageSize;
  auto* memory = static_cast<char*>(reserveAnywhere(kSize + kHugePageSize));
  Space space;
  space.initialize(memory, kSize);
  const std::vector<char> zeros(kSize);
  for (const size_t shrunk : {kSize, kPageSize, kSize}) {
    space.setCapacity(kSize);
    REQUIRE(space.allocate(kSize) == memory);
    CHECK(std::memcmp(memory, zeros.data(), kSize) == 0);
    CHECK(space.allocate(kObjectAlignment) == nullptr);
    std::memset(memory, 1, kSize);
    space.clear();
    space.setCapacity(shrunk);
  }
  unreserve(memory, kSize + kHugePageSize);
}

TEST_CASE("eden grows while pauses are costly, and shrinks when they are not") {
  HeapSizing sizing(4 * kGiB);
  const size_t initial = sizing.capacities(0, 0).eden;
  const auto edenAfter = [&](int64_t pause, int64_t run) {
    for (int collection = 0; collection < 100; ++collection) {
      sizing.recordPause(pause, run);
    }
    return sizing.capacities(0, 0).eden;
  };
  CHECK(edenAfter(1, 1000) == initial);
  const size_t moderate = edenAfter(3, 97);
  CHECK(moderate > initial);
  CHECK(moderate < sizing.largest().eden);
  CHECK(edenAfter(9, 1) == sizing.largest().eden);
  CHECK(edenAfter(1, 10000) == initial);
}

TEST_CASE("capacities always leave room to promote everything") {
  constexpr size_t kLimit = 24 * kMiB;
  HeapSizing sizing(kLimit);
  for (size_t live = 0; live <= kLimit; live += kMiB) {
    sizing.recordLive(live);
    sizing.recordPause(1, 1);
    CHECK(sizing.capacities(live, 0).old >= live);
    for (size_t survivors = 0; live + survivors <= kLimit; survivors += kMiB) {
      const Capacities capacities = sizing.capacities(live, survivors);
      CHECK(std::max(live, capacities.old) + survivors + capacities.eden <= kLimit);
    }
  }
  CHECK(sizing.leavesRoom(kLimit - kMiB));
  CHECK_FALSE(sizing.leavesRoom(kLimit - kKiB));
}

TEST_CASE("a move in pieces is right when the ranges overlap") {
  for (const int shift : {-1000, -1, 1, 1000}) {
    std::vector<int32_t> actual(8000);
    std::iota(actual.begin(), actual.end(), 0);
    std::vector<int32_t> expected = actual;
    constexpr size_t kSize = 5001 * sizeof(int32_t);
    moveUntorn(&actual[1000 + shift], &actual[1000], kSize);
    std::memmove(&expected[1000 + shift], &expected[1000], kSize);
    CHECK(actual == expected);
  }
}

}  // namespace
}  // namespace tazza
