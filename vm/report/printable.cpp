#include "vm/report/printable.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>

namespace tazza::report {

std::string printable(std::string_view text) {
  const auto isPlain = [](char letter) { return letter >= ' ' && letter <= '~'; };
  if (std::all_of(text.begin(), text.end(), isPlain)) {
    return std::string(text);
  }
  std::string result;
  const auto escape = [&](unsigned character) { result += fmt::format("\\u{:04x}", character); };
  for (size_t i = 0; i < text.size(); i++) {
    const auto byte = static_cast<uint8_t>(text[i]);
    const auto next = static_cast<uint8_t>(i + 1 < text.size() ? text[i + 1] : 0);
    if (byte < 0x20 || byte == 0x7f) {
      escape(byte);
    } else if (byte == 0xc2 && next >= 0x80 && next < 0xa0) {  // U+0080 to U+009F.
      escape(next);
      i++;
    } else if (byte == 0xc0 && next == 0x80) {  // NUL in modified UTF-8.
      escape(0);
      i++;
    } else if (byte == 0xed && next >= 0xa0 && i + 2 < text.size()) {  // Half a surrogate pair.
      escape(0xd000 | (next & 0x3f) << 6 | (text[i + 2] & 0x3f));
      i += 2;
    } else {
      result += text[i];
    }
  }
  return result;
}

}  // namespace tazza::report
