#include "reflect/sites/concatenation.h"

#include <algorithm>

#include "vm/core/classes/loader.h"
#include "vm/core/heap/strings.h"
#include "vm/core/known.h"

namespace tazza::reflect {
namespace {

using classfile::Bytecode;

constexpr std::string_view kHelper = "java/lang/StringConcatHelper";
constexpr std::string_view kObjectToString = "(Ljava/lang/Object;)Ljava/lang/String;";

// In a recipe, these stand for the next operand and the next static argument.
constexpr char kOperandTag = '\1';
constexpr char kConstantTag = '\2';
constexpr int kMostOperandSlots = 200;   // StringConcatFactory's limit.
constexpr size_t kMostConstants = 1000;  // Keeps the code far below 64 KiB.

// The helpers take a byte or a short as an int.
std::string operandDescriptor(const Class* type) {
  return type->type == BasicType::Byte || type->type == BasicType::Short ? "I" : type->descriptor();
}

void callValueOf(SiteCode& code, const Class* primitive) {
  code.callLibrary("java/lang/String", "valueOf",
                   "(" + operandDescriptor(primitive) + ")Ljava/lang/String;");
}

// Gives a variable that the helpers can measure: a string that is not null, or an integral value.
Local makeMeasurable(SiteCode& code, Local value) {
  const BasicType type = value.klass->type;
  if (type != BasicType::Reference && type != BasicType::Float && type != BasicType::Double) {
    return value;
  }
  code.load(value);
  if (value.klass == known::String) {
    // A test of our own, where the helper would call toString at a site that all callers share.
    SiteCode::Label isPresent;
    code.emit(Bytecode::dup, 1);
    code.jump(Bytecode::ifnonnull, -1, isPresent);
    code.discard(BasicType::Reference);
    code.pushLiteral("null");
    code.place(isPresent);
  } else if (type == BasicType::Reference) {
    code.callLibrary(kHelper, "stringOf", kObjectToString);
  } else {
    callValueOf(code, value.klass);
  }
  return code.save(known::String);
}

// The helpers keep a length in the lower half of a long, and the string's coder in the upper.
int64_t measureText(Thread& thread, const std::vector<Piece>& pieces) {
  int64_t lengthAndCoder = 0;
  for (const Piece& piece : pieces) {
    const auto* text = std::get_if<std::string>(&piece);
    Object* string = text != nullptr && !thread.hasException() ? newString(thread, *text) : nullptr;
    if (string == nullptr) continue;
    lengthAndCoder += stringLength(string);
    lengthAndCoder |= int64_t{string->field<int8_t>(offsets::String_coder)} << 32;
  }
  return lengthAndCoder;
}

// Returns the descriptor by which the helpers take the piece.
std::string pushPiece(SiteCode& code, const Piece& piece) {
  if (const auto* value = std::get_if<Local>(&piece)) {
    code.load(*value);
    return operandDescriptor(value->klass);
  }
  const auto& text = std::get<std::string>(piece);
  if (text.size() == 1) {  // One store, instead of a copy.
    code.pushInt(text.front());
    return "C";
  }
  code.pushLiteral(text);
  return "Ljava/lang/String;";
}

void measureAndFill(SiteCode& code, std::vector<Piece>& pieces) {
  for (Piece& piece : pieces) {
    if (auto* value = std::get_if<Local>(&piece)) *value = makeMeasurable(code, *value);
  }
  code.emit(Bytecode::ldc2_w, 2, code.holder.longEntry(measureText(code.holder.thread, pieces)));
  for (const Piece& piece : pieces) {
    if (std::holds_alternative<Local>(piece)) {
      code.callLibrary(kHelper, "mix", "(J" + pushPiece(code, piece) + ")J");
    }
  }
  const Local end = code.save(primitiveClass(BasicType::Long));
  code.load(end);
  code.callLibrary(kHelper, "newArray", "(J)[B");
  const Local bytes = code.save(primitiveArrayClass(BasicType::Byte));
  code.load(bytes);
  code.load(end);
  std::for_each(pieces.rbegin(), pieces.rend(), [&](const Piece& piece) {
    code.load(bytes);
    code.callLibrary(kHelper, "prepend", "(J[B" + pushPiece(code, piece) + ")J");
  });
  code.callLibrary(kHelper, "newString", "([BJ)Ljava/lang/String;");
}

bool isPrimitive(const Piece& piece) {
  const auto* value = std::get_if<Local>(&piece);
  return value != nullptr && value->klass->isPrimitive();
}

bool needsToString(const Piece& piece) {
  const auto* value = std::get_if<Local>(&piece);
  return value != nullptr && !value->klass->isPrimitive() && value->klass != known::String;
}

void pushObject(SiteCode& code, const Piece& piece) {
  const auto* value = std::get_if<Local>(&piece);
  value != nullptr ? code.load(*value) : code.pushLiteral(std::get<std::string>(piece));
}

std::optional<std::vector<Piece>> readRecipe(const Site& site, const std::vector<Local>& operands) {
  const std::optional<std::string_view> recipe = site.stringArgument(0);
  if (!recipe || site.arguments.size() > kMostConstants) return std::nullopt;
  std::vector<Piece> pieces;
  const auto addText = [&](std::string_view text) {
    if (text.empty()) return;
    auto* last = pieces.empty() ? nullptr : std::get_if<std::string>(&pieces.back());
    if (last != nullptr && last->size() + text.size() <= UINT16_MAX) {
      last->append(text);
    } else {
      pieces.emplace_back(std::string(text));
    }
  };
  auto operand = operands.begin();
  size_t constant = 1;
  for (std::string_view rest = *recipe; !rest.empty();) {
    size_t length = 1;
    if (rest.front() == kOperandTag) {
      if (operand == operands.end()) return std::nullopt;
      pieces.emplace_back(*operand++);
    } else if (rest.front() == kConstantTag) {
      const std::optional<std::string_view> text = site.stringArgument(constant++);
      if (!text) return std::nullopt;
      addText(*text);
    } else {
      length = std::min({rest.find(kOperandTag), rest.find(kConstantTag), rest.size()});
      addText(rest.substr(0, length));
    }
    rest.remove_prefix(length);
  }
  if (operand != operands.end() || constant != site.arguments.size()) return std::nullopt;
  return pieces;
}

}  // namespace

// The short cuts are the library's own. They show in the stack trace of a toString that throws.
void concatenate(SiteCode& code, std::vector<Piece> pieces) {
  if (pieces.size() == 1 && isPrimitive(pieces[0])) {
    code.load(std::get<Local>(pieces[0]));
    callValueOf(code, std::get<Local>(pieces[0]).klass);
  } else if (pieces.size() == 1) {
    pushObject(code, pieces[0]);
    code.callLibrary(kHelper, "newStringOf", kObjectToString);
  } else if (pieces.size() == 2 && std::none_of(pieces.begin(), pieces.end(), isPrimitive) &&
             std::any_of(pieces.begin(), pieces.end(), needsToString)) {
    pushObject(code, pieces[0]);
    pushObject(code, pieces[1]);
    code.callLibrary(kHelper, "simpleConcat",
                     "(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/String;");
  } else {
    measureAndFill(code, pieces);
  }
}

LinkedCall* linkConcatenation(const Site& site) {
  SiteClass holder(site, "Concat");
  SiteCode code(holder);
  std::optional<std::vector<Piece>> pieces = readRecipe(site, code.declare(site.type.parameters));
  if (!pieces || site.type.result != known::String || code.localSlots() > kMostOperandSlots) {
    return nullptr;
  }
  concatenate(code, std::move(*pieces));
  code.returnValue(BasicType::Reference);
  holder.addTarget(site.type.descriptor, code);
  return holder.define();
}

}  // namespace tazza::reflect
