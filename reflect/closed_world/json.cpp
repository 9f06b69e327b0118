#include "reflect/closed_world/json.h"

#include <algorithm>
#include <boost/json/basic_parser_impl.hpp>
#include <boost/json/serialize.hpp>
#include <functional>
#include <utility>

namespace tazza::closed_world {
namespace {

using boost::json::error_code;
using Text = boost::json::string_view;

// The parser tells its handler no positions, but the strings that it passes lie in the text, up to
// their first escape. So a value's place is that of its key, or else of its own first string.
struct TreeBuilder {
  static constexpr size_t max_object_size = SIZE_MAX;
  static constexpr size_t max_array_size = SIZE_MAX;
  static constexpr size_t max_key_size = SIZE_MAX;
  static constexpr size_t max_string_size = SIZE_MAX;

  std::string_view ahead;  // The text from `here` on.
  Place here;
  std::vector<Json> open = {Json()};  // The first holds the root.
  Json next;

  // To `margin` bytes before one, unless that is behind or is no byte of the text.
  void moveTo(const char* byte, size_t margin) {
    if (std::less()(ahead.end(), byte)) return;
    for (; std::less()(ahead.begin() + margin, byte); ahead.remove_prefix(1)) {
      here = ahead.front() == '\n' ? Place{here.line + 1, 1} : Place{here.line, here.column + 1};
    }
  }
  bool append(Text part) {
    next.text.append(part.data(), part.size());
    return true;
  }
  bool appendQuoted(Text part) {
    if (next.text.empty() && !part.empty()) moveTo(part.data(), 1);
    return append(part);
  }
  bool add(Json::Type type, Text lastPart = {}) {
    append(lastPart);
    next.type = type;
    if (open.back().type != Json::Type::Object) next.place = here;
    (type >= Json::Type::Array ? open : open.back().items).push_back(std::exchange(next, {}));
    return true;
  }
  bool end() {
    Json done = std::move(open.back());
    open.pop_back();
    if (open.back().type == Json::Type::Array && !done.items.empty()) {
      done.place = done.items.front().place;
    }
    open.back().items.push_back(std::move(done));
    return true;
  }

  // NOLINTBEGIN(readability-*): the names and signatures are Boost's.
  bool on_document_begin(error_code&) { return true; }
  bool on_document_end(error_code&) { return true; }
  bool on_comment_part(Text, error_code&) { return true; }
  bool on_comment(Text, error_code&) { return true; }
  bool on_object_begin(error_code&) { return add(Json::Type::Object); }
  bool on_object_end(size_t, error_code&) { return end(); }
  bool on_array_begin(error_code&) { return add(Json::Type::Array); }
  bool on_array_end(size_t, error_code&) { return end(); }
  bool on_key_part(Text part, size_t, error_code&) { return appendQuoted(part); }
  bool on_key(Text part, size_t, error_code&) {
    appendQuoted(part);
    next.key = std::exchange(next.text, {});
    next.place = here;
    return true;
  }
  bool on_string_part(Text part, size_t, error_code&) { return appendQuoted(part); }
  bool on_string(Text part, size_t, error_code&) {
    return appendQuoted(part) && add(Json::Type::String);
  }
  bool on_number_part(Text part, error_code&) { return append(part); }
  bool on_int64(int64_t, Text part, error_code&) { return add(Json::Type::Number, part); }
  bool on_uint64(uint64_t, Text part, error_code&) { return add(Json::Type::Number, part); }
  bool on_double(double, Text part, error_code&) { return add(Json::Type::Number, part); }
  bool on_bool(bool is, error_code&) { return add(Json::Type::Boolean, is ? "true" : "false"); }
  bool on_null(error_code&) { return add(Json::Type::Null, "null"); }
  // NOLINTEND(readability-*)
};

// The parser of Boost 1.81 reads on past a comment that ends in "**/", and so may drop entries in
// silence. It gets spaces in their place.
std::string blankComments(std::string text) {
  bool isInString = false;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"') isInString = !isInString;
    if (isInString) {
      at += text[at] == '\\' ? 1 : 0;
      continue;
    }
    size_t end = at;
    if (text.compare(at, 2, "//") == 0) end = std::min(text.find('\n', at), text.size());
    if (text.compare(at, 2, "/*") == 0) {
      const size_t closing = text.find("*/", at + 2);
      if (closing == std::string::npos) break;
      end = closing + 2;
    }
    std::replace_if(&text[at], &text[end], [](char byte) { return byte != '\n'; }, ' ');
  }
  return text;
}

ParsedJson parse(std::string_view text, bool allowTrailingCommas) {
  boost::json::parse_options options;
  options.allow_trailing_commas = allowTrailingCommas;
  boost::json::basic_parser<TreeBuilder> parser(options);
  TreeBuilder& builder = parser.handler();
  builder.ahead = text;
  error_code error;
  const size_t parsed = parser.write_some(false, text.data(), text.size(), error);
  if (!error && parsed < text.size()) error = boost::json::error::extra_data;
  if (!error) return {std::move(builder.open.front().items.front()), {}, {}, {}};
  builder.moveTo(text.data() + parsed, 0);
  return {{}, error.message(), builder.here, {}};
}

}  // namespace

const Json* Json::find(std::string_view wanted) const {
  for (const Json& item : items) {
    if (item.key == wanted) return &item;
  }
  return nullptr;
}

std::string Json::toString() const {
  if (type < Type::Array) return type == Type::String ? quoteJson(text) : text;
  std::string inside;
  for (const Json& item : items) {
    inside += inside.empty() ? "" : ", ";
    inside += (type == Type::Object ? quoteJson(item.key) + ": " : "") + item.toString();
  }
  return type == Type::Object ? "{" + inside + "}" : "[" + inside + "]";
}

ParsedJson parseJson(std::string_view text) {
  constexpr std::string_view kByteOrderMark = "\ufeff";
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  const std::string plain = blankComments(std::string(text));
  ParsedJson strict = parse(plain, false);
  if (strict.error.empty()) return strict;
  ParsedJson lenient = parse(plain, true);
  lenient.trailingComma = strict.errorPlace;
  return lenient;
}

std::string quoteJson(std::string_view text) {
  return boost::json::serialize(Text(text.data(), text.size()));
}

}  // namespace tazza::closed_world
