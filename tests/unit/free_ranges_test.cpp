#include "vm/core/free_ranges.h"

#include <doctest/doctest.h>

namespace tazza {

TEST_CASE("free ranges join their neighbours on both sides") {
  FreeRanges ranges;
  ranges.add({100, 10});
  ranges.add({120, 10});
  CHECK_FALSE(ranges.findBestFit(11).has_value());
  const AddressRange joined = ranges.add({110, 10});
  CHECK(joined.start == 100);
  CHECK(joined.size == 30);
}

TEST_CASE("the smallest free range that fits is taken from its front") {
  FreeRanges ranges;
  ranges.add({100, 50});
  ranges.add({200, 20});
  const auto startOfFit = [&](size_t size) {
    return ranges.findBestFit(size).value_or(AddressRange{}).start;
  };
  CHECK(startOfFit(15) == 200);
  ranges.take({200, 15});
  CHECK(startOfFit(5) == 215);
  CHECK(startOfFit(6) == 100);
}

TEST_CASE("only whole pages of a range can be given back") {
  CHECK(AddressRange{100, 5000}.wholePages().size == 0);
  CHECK(AddressRange{100, 9000}.wholePages().start == 4096);
  CHECK(AddressRange{100, 9000}.wholePages().size == 4096);
}

}  // namespace tazza
