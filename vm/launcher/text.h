// The small pieces of text handling that the launcher's files share.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace tazza::launcher {

constexpr std::string_view kWhiteSpace = " \t\r\n\f";

// The parts between separators, empty ones too.
std::vector<std::string_view> split(std::string_view text, char separator);

// What comes before and after the first `=`. Without one, the value is empty.
std::pair<std::string_view, std::string_view> nameAndValue(std::string_view text);

std::string join(const std::vector<std::string>& parts, char separator);

std::string_view trim(std::string_view text);
std::string lowerCase(std::string_view text);

// A decimal or 0x number that may end in k, m, g or t.
std::optional<int64_t> parseNumber(std::string_view text);

struct Candidate {
  std::string_view name;
  std::string usage;  // How to write it in full.
};

// A sentence that offers the candidate whose name is nearest to `typed`.
std::string suggestNearest(std::string_view typed, const std::vector<Candidate>& candidates);

// Empty if it is not set.
std::string environmentVariable(const char* name);

// Without a byte-order mark, and with lines that end in LF or CRLF. UTF-16 stops the launch.
std::optional<std::string> readTextFile(const std::string& path);

}  // namespace tazza::launcher
