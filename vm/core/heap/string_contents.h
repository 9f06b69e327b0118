// The characters of a String as the library stores them: Latin-1 if they all fit, else UTF-16. So
// two strings are equal exactly when their coders and bytes are.
#pragma once

#include <string_view>

#include "vm/core/heap/object.h"
#include "vm/core/known.h"

namespace tazza {

enum class Coder : uint8_t { Latin1, Utf16 };

struct StringContents {
  Coder coder;
  std::string_view bytes;

  bool operator==(const StringContents& other) const = default;
};

// It points into the heap.
inline StringContents contentsOf(Object* string) {
  auto* value = string->load<Array>(offsets::String_value);
  return {string->field<Coder>(offsets::String_coder),
          {value->elements<char>(), static_cast<size_t>(value->length)}};
}

}  // namespace tazza
