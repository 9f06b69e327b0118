// JSON whose values know where they stand, so that a complaint can name the place. Boost.JSON does
// the parsing and quoting; it is slow to compile, and only json.cpp includes it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tazza::closed_world {

struct Place {
  int line = 1;
  int column = 1;  // In bytes.
};

struct Json {
  enum class Type : uint8_t { Null, Boolean, Number, String, Array, Object };

  Type type = Type::Null;
  Place place;       // Of its key, or else of the first string in it or the last before it.
  std::string key;   // Empty unless it is a member of an object.
  std::string text;  // A string's contents, or any other scalar's spelling.
  std::vector<Json> items;

  const Json* find(std::string_view wanted) const;
  // On one line, and without the key.
  std::string toString() const;
};

struct ParsedJson {
  Json root;
  std::string error;  // Empty if there is none.
  Place errorPlace;
  std::optional<Place> trailingComma;  // The bracket after the first one.
};

// Comments, trailing commas and a byte-order mark are allowed.
ParsedJson parseJson(std::string_view text);

std::string quoteJson(std::string_view text);

}  // namespace tazza::closed_world
