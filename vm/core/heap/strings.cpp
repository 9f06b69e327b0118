#include "vm/core/heap/strings.h"

#include <algorithm>

#include "vm/core/classes/loader.h"
#include "vm/core/heap/heap.h"
#include "vm/core/heap/intern_table.h"

namespace tazza {
namespace {

// The bytes in the sequence that `text` begins with. A byte that begins no whole sequence stands
// for itself, as in Latin-1, since native code passes all sorts of text.
size_t sequenceLength(std::string_view text) {
  const size_t length = std::countl_one(static_cast<uint8_t>(text.front()));
  const auto continues = [](char byte) { return (byte & 0xc0) == 0x80; };
  const bool isWhole = length >= 2 && length <= std::min<size_t>(4, text.size()) &&
                       std::all_of(text.begin() + 1, text.begin() + length, continues);
  return isWhole ? length : 1;
}

std::u16string decodeUtf8(std::string_view text) {
  std::u16string units;
  while (!text.empty()) {
    const size_t length = sequenceLength(text);
    char32_t point = static_cast<uint8_t>(text.front()) & (length == 1 ? 0xff : 0x7f >> length);
    for (const char byte : text.substr(1, length - 1)) {
      point = point << 6 | (byte & 0x3f);
    }
    text.remove_prefix(length);
    if (point < 0x10000) {
      units += static_cast<char16_t>(point);
    } else {
      units += static_cast<char16_t>(0xd800 | ((point - 0x10000) >> 10 & 0x3ff));
      units += static_cast<char16_t>(0xdc00 | (point & 0x3ff));
    }
  }
  return units;
}

void appendUtf8(std::string& text, char16_t unit) {
  const auto append = [&](int byte) { text += static_cast<char>(byte); };
  if (unit != 0 && unit < 0x80) {
    append(unit);
    return;
  }
  if (unit < 0x800) {
    append(0xc0 | unit >> 6);
  } else {
    append(0xe0 | unit >> 12);
    append(0x80 | (unit >> 6 & 0x3f));
  }
  append(0x80 | (unit & 0x3f));
}

// These two call `use` with the text in the form that a String would hold it.
template <typename Use>
Object* withContents(std::u16string_view units, Use use) {
  if (std::any_of(units.begin(), units.end(), [](char16_t unit) { return unit > 0xff; })) {
    return use({Coder::Utf16, {reinterpret_cast<const char*>(units.data()), 2 * units.size()}});
  }
  return use({Coder::Latin1, std::string(units.begin(), units.end())});
}

template <typename Use>
Object* withContents(std::string_view text, Use use) {
  if (std::all_of(text.begin(), text.end(), [](char byte) { return (byte & 0x80) == 0; })) {
    return use({Coder::Latin1, text});
  }
  return withContents(decodeUtf8(text), use);
}

// `contents` lies outside the heap.
Object* makeString(Thread& thread, const StringContents& contents) {
  // What is too long for an array is left for newArray to refuse.
  const auto length = static_cast<int32_t>(std::min<size_t>(contents.bytes.size(), INT32_MAX));
  const HandleScope scope(thread);
  const Handle<Array> value =
      thread.handle(newArray(thread, primitiveArrayClass(BasicType::Byte), length));
  if (!value) {
    return nullptr;
  }
  std::copy(contents.bytes.begin(), contents.bytes.end(), value->elements<char>());
  Object* string = newInstance(thread, known::String);
  if (string != nullptr) {
    string->store(offsets::String_value, value.get());
    string->field<Coder>(offsets::String_coder) = contents.coder;
  }
  return string;
}

char16_t charAt(const StringContents& contents, int32_t index) {
  return contents.coder == Coder::Latin1
             ? static_cast<uint8_t>(contents.bytes[index])
             : reinterpret_cast<const char16_t*>(contents.bytes.data())[index];
}

}  // namespace

Object* newString(Thread& thread, std::string_view text) {
  return withContents(text,
                      [&](const StringContents& contents) { return makeString(thread, contents); });
}

Object* newString(Thread& thread, std::u16string_view text) {
  return withContents(text,
                      [&](const StringContents& contents) { return makeString(thread, contents); });
}

Object* internString(Thread& thread, std::string_view text) {
  return withContents(text, [&](const StringContents& contents) {
    if (Object* interned = findInterned(contents)) {
      return interned;
    }
    Object* string = makeString(thread, contents);
    return string != nullptr ? findOrAddInterned(string) : nullptr;
  });
}

Object* internString(Thread& /*thread*/, Handle<Object> string) {
  return findOrAddInterned(string.get());
}

int32_t stringLength(Object* string) {
  const StringContents contents = contentsOf(string);
  return static_cast<int32_t>(contents.bytes.size() / (contents.coder == Coder::Latin1 ? 1 : 2));
}

char16_t stringCharAt(Object* string, int32_t index) { return charAt(contentsOf(string), index); }

std::string toUtf8(Object* string) { return toUtf8(string, 0, stringLength(string)); }

std::string toUtf8(Object* string, int32_t start, int32_t length) {
  const StringContents contents = contentsOf(string);
  std::string text;
  text.reserve(length);
  for (int32_t index = start; index < start + length; ++index) {
    appendUtf8(text, charAt(contents, index));
  }
  return text;
}

}  // namespace tazza
