#include "vm/launcher/quoting.h"

#include <algorithm>

#include "vm/launcher/text.h"

namespace tazza::launcher {
namespace {

constexpr std::string_view kLineEnds = "\r\n";

bool isOneOf(char character, std::string_view set) { return set.contains(character); }

class Splitter {
 public:
  Splitter(std::string_view text, bool isFile) : rest_(text), isFile_(isFile) {}

  // Null if a quote is left open, which in a file it never is.
  std::optional<Words> split() {
    while (!rest_.empty()) {
      const char character = take();
      if (isOneOf(character, kWhiteSpace)) {
        inWord_ = false;
      } else if (isFile_ && character == '#') {
        skipTo(rest_.find_first_of(kLineEnds));
      } else if (!isOneOf(character, "\"'")) {
        word() += character;
      } else if (!readQuoted(character, word())) {
        return std::nullopt;
      }
    }
    return std::move(words_);
  }

 private:
  char take() {
    const char character = rest_.front();
    rest_.remove_prefix(1);
    return character;
  }

  void skipTo(size_t position) { rest_.remove_prefix(std::min(position, rest_.size())); }

  std::string& word() {
    if (!inWord_) {
      words_.emplace_back();
      inWord_ = true;
    }
    return words_.back();
  }

  bool readQuoted(char quote, std::string& word) {
    while (!rest_.empty() && !(isFile_ && isOneOf(rest_.front(), kLineEnds))) {
      const char character = take();
      if (character == quote) {
        return true;
      }
      if (isFile_ && character == '\\' && !rest_.empty()) {
        readEscape(word);
      } else {
        word += character;
      }
    }
    return isFile_;
  }

  void readEscape(std::string& word) {
    switch (const char character = take()) {
      case '\r':
      case '\n': skipTo(rest_.find_first_not_of(kWhiteSpace)); break;
      case 'n': word += '\n'; break;
      case 'r': word += '\r'; break;
      case 't': word += '\t'; break;
      case 'f': word += '\f'; break;
      default: word += character;
    }
  }

  std::string_view rest_;
  bool isFile_;
  bool inWord_ = false;
  Words words_;
};

}  // namespace

Words splitArgumentFile(std::string_view text) {
  return Splitter(text, /*isFile=*/true).split().value();
}

std::optional<Words> splitVariable(std::string_view text) {
  return Splitter(text, /*isFile=*/false).split();
}

}  // namespace tazza::launcher
