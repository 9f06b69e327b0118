#include "vm/launcher/text.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstdlib>
#include <numeric>

#include "vm/core/files.h"
#include "vm/launcher/command.h"

namespace tazza::launcher {
namespace {

// How many characters must be added, dropped or replaced to make one text the other.
size_t editDistance(std::string_view from, std::string_view to) {
  std::vector<size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char character : from) {
    size_t diagonal = row[0]++;
    for (size_t i = 1; i < row.size(); i++) {
      const size_t replaced = diagonal + (character == to[i - 1] ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (size_t end = 0; (end = text.find(separator)) != std::string_view::npos;) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::pair<std::string_view, std::string_view> nameAndValue(std::string_view text) {
  const std::string_view name = text.substr(0, text.find('='));
  return {name, text.substr(std::min(name.size() + 1, text.size()))};
}

std::string join(const std::vector<std::string>& parts, char separator) {
  std::string text;
  for (const std::string& part : parts) {
    text += part + separator;
  }
  return text.substr(0, text.size() - 1);
}

std::string_view trim(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kWhiteSpace), text.size()));
  return text.substr(0, text.find_last_not_of(kWhiteSpace) + 1);
}

std::string lowerCase(std::string_view text) {
  std::string result(text);
  for (char& character : result) {
    character = static_cast<char>(std::tolower(static_cast<unsigned char>(character)));
  }
  return result;
}

std::optional<int64_t> parseNumber(std::string_view text) {
  const bool hexadecimal = text.starts_with("0x") || text.starts_with("0X");
  const char* end = text.data() + text.size();
  int64_t number = 0;
  const auto read =
      std::from_chars(text.data() + (hexadecimal ? 2 : 0), end, number, hexadecimal ? 16 : 10);
  if (read.ec != std::errc() || end - read.ptr > 1) {
    return std::nullopt;
  }
  if (read.ptr == end) {
    return number;
  }
  const size_t unit = std::string_view("kmgt").find(lowerCase({read.ptr, 1}));
  if (unit == std::string_view::npos ||
      __builtin_mul_overflow(number, int64_t{1024} << (10 * unit), &number)) {
    return std::nullopt;
  }
  return number;
}

std::string suggestNearest(std::string_view typed, const std::vector<Candidate>& candidates) {
  const auto distance = [lowered = lowerCase(typed)](const Candidate& candidate) {
    return editDistance(lowered, lowerCase(candidate.name));
  };
  const Candidate& nearest =
      *std::min_element(candidates.begin(), candidates.end(),
                        [&](const auto& a, const auto& b) { return distance(a) < distance(b); });
  if (3 * distance(nearest) <= std::max(typed.size(), nearest.name.size())) {
    return "Did you mean '" + nearest.usage + "'?";
  }
  return "The nearest valid one is '" + nearest.usage + "'; --help lists them all.";
}

std::string environmentVariable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::optional<std::string> readTextFile(const std::string& path) {
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  std::optional<std::string> text = readFile(path);
  if (text && text->find('\0') != std::string::npos) {
    throw LaunchError("Error: `" + path + "' holds NUL bytes. If it is UTF-16, save it as UTF-8.");
  }
  if (text && text->starts_with(kByteOrderMark)) {
    text->erase(0, kByteOrderMark.size());
  }
  if (text && text->find('\n') == std::string::npos) {
    std::replace(text->begin(), text->end(), '\r', '\n');
  }
  return text;
}

}  // namespace tazza::launcher
