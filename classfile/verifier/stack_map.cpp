// The frames that a StackMapTable declares (JVMS 4.7.4), and the flow of control into them.
#include <algorithm>

#include "classfile/verifier/method_verifier.h"

namespace tazza::classfile::verifier {
namespace {

// Where each range of frame types starts. Below the first, a frame is the same as the last.
enum FrameType : uint8_t {
  kOneStackItem = 64,
  kReserved = 128,
  kOneStackItemExtended = 247,
  kSameExtended = 251,  // Just below it are the frames that chop, and just above those that append.
  kFull = 255
};

std::string formatError(const char* what) {
  return std::string("StackMapTable format error: ") + what;
}

}  // namespace

void MethodVerifier::rejectEncoding(const char* fault) {
  rejectFormat(formatError(fault), VerificationError::Kind::UnreadableStackMap);
}

void MethodVerifier::readStackMap() {
  const std::optional<Bytes> table = method_.code.attributes.find(pool_, "StackMapTable");
  if (!table || table->empty()) return;
  Reader reader(*table);
  for (int count = reader.u2(); count > 0 && !failed(); --count) {
    const DeclaredFrame frame = readFrame(reader, frames_.empty() ? entryFrame_ : frames_.back());
    if (reader.truncated()) break;
    if (!startsInstruction(frame.bci)) {
      return reject("StackMapTable error: bad offset", "Invalid stackmap specification.");
    }
    frames_.push_back(frame);
  }
  if (!reader.finished()) {
    rejectEncoding(reader.truncated() ? "access beyond the end of attribute"
                                      : "wrong attribute size");
  }
}

MethodVerifier::DeclaredFrame MethodVerifier::readFrame(Reader& reader,
                                                        const DeclaredFrame& previous) {
  DeclaredFrame frame = previous;
  frame.stack = {};
  const uint8_t type = reader.u1();
  if (type >= kReserved && type < kOneStackItemExtended) {
    rejectEncoding("reserved frame type");
    return frame;
  }
  frame.bci += 1 + (type < kReserved ? type % kOneStackItem : reader.u2());
  if (type == kFull) {
    frame = {frame.bci, {}, {}, false};
    readTypes(reader, reader.u2(), frame.locals, locals_.size(), frame);
    readTypes(reader, reader.u2(), frame.stack, stack_.size(), frame);
  } else if (type > kSameExtended) {
    readTypes(reader, type - kSameExtended, frame.locals, locals_.size(), frame);
  } else if (type > kOneStackItemExtended && type < kSameExtended) {
    chopLocals(frame, kSameExtended - type);
  } else if (type >= kOneStackItem && type != kSameExtended) {
    readTypes(reader, 1, frame.stack, stack_.size(), frame);
  }
  return frame;
}

// Adds to `slice`, which first moves to the end of the declared types unless it is there.
void MethodVerifier::readTypes(Reader& reader, int count, Slice& slice, size_t limit,
                               DeclaredFrame& frame) {
  if (const uint32_t end = declaredTypes_.size(); slice.start + slice.size != end) {
    declaredTypes_.resize(end + slice.size);
    std::copy_n(declaredTypes_.begin() + slice.start, slice.size, declaredTypes_.begin() + end);
    slice.start = end;
  }
  for (; count > 0 && !reader.truncated(); --count) {
    const Type type = readType(reader);
    declaredTypes_.push_back(type);
    if (type.isWide()) declaredTypes_.push_back(kSecondHalf);
    if (type == kUninitializedThis) frame.thisIsUninitialized = true;
  }
  slice.size = declaredTypes_.size() - slice.start;
  if (slice.size > limit && !reader.truncated()) rejectFormat(formatError("bad type array size"));
}

Type MethodVerifier::readType(Reader& reader) {
  const Type::Kind kind{reader.u1()};
  if (kind < Type::Kind::Object) return Type(kind);
  if (kind == Type::Kind::Object) {
    const uint16_t index = reader.u2();
    if (pool_.tag(index) == Tag::Class) return classAt(index);
    rejectEncoding("bad class index");
  } else if (kind == Type::Kind::Uninitialized) {
    const uint16_t site = reader.u2();
    if (site < code_.size() && marks_[site] == Mark::New) return Type::uninitialized(site);
    rejectFormat(formatError("bad offset for Uninitialized"));
  } else {
    rejectEncoding("bad verification type");
  }
  return kTop;
}

void MethodVerifier::chopLocals(DeclaredFrame& frame, int count) {
  for (; count > 0; --count) {
    if (frame.locals.size == 0) return rejectEncoding("bad chop");
    frame.locals.size -= typesIn(frame.locals).back() == kSecondHalf ? 2 : 1;
  }
  const std::span<const Type> kept = typesIn(frame.locals);
  frame.thisIsUninitialized = std::ranges::contains(kept, kUninitializedThis);
}

std::span<const Type> MethodVerifier::typesIn(Slice slice) const {
  return {declaredTypes_.data() + slice.start, slice.size};
}

void MethodVerifier::adopt(const DeclaredFrame& frame) {
  const std::span<const Type> locals = typesIn(frame.locals);
  std::fill(std::copy(locals.begin(), locals.end(), locals_.begin()), locals_.end(), kTop);
  depth_ = frame.stack.size;
  std::copy_n(typesIn(frame.stack).begin(), depth_, stack_.begin());
  thisIsUninitialized_ = frame.thisIsUninitialized;
  ++localsEpoch_;
}

// Why the current locals, with this stack, are not assignable to `frame`; empty if they are.
std::optional<std::string> MethodVerifier::obstacleTo(const DeclaredFrame& frame,
                                                      std::span<const Type> stack) {
  const auto compare = [&](const Type* current, Slice declared,
                           const char* part) -> std::optional<std::string> {
    for (size_t index = 0; index < declared.size; ++index) {
      const Type wanted = typesIn(declared)[index];
      if (isAssignable(current[index], wanted)) continue;
      const std::string place = part + ("[" + std::to_string(index)) + "])";
      return "Type " + current[index].text() + " (current frame, " + place +
             " is not assignable to " + wanted.text() + " (stack map, " + place;
    }
    return std::nullopt;
  };
  if (stack.size() != frame.stack.size) return "Current frame's stack size doesn't match stackmap.";
  if (auto obstacle = compare(locals_.data(), frame.locals, "locals")) return obstacle;
  if (auto obstacle = compare(stack.data(), frame.stack, "stack")) return obstacle;
  if (thisIsUninitialized_ && !frame.thisIsUninitialized) {
    return "Current frame's flags are not assignable to stack map frame's.";
  }
  return std::nullopt;
}

void MethodVerifier::flowTo(int64_t target, std::span<const Type> stack,
                            std::string_view headline) {
  const auto frame =
      std::lower_bound(frames_.begin(), frames_.end(), target,
                       [](const DeclaredFrame& each, int64_t bci) { return each.bci < bci; });
  if (frame == frames_.end() || frame->bci != target) {
    reject("Expecting a stackmap frame at branch target ", target,
           "Expected stackmap frame at this location.");
  } else if (const auto obstacle = obstacleTo(*frame, stack)) {
    reject(headline, target, *obstacle);
  }
}

void MethodVerifier::branch(int32_t offset) {
  const int64_t target = int64_t{bci_} + offset;
  if (target < 0 || target > UINT16_MAX) return reject("Illegal target of jump or branch ", target);
  flowTo(target, stack(), "Inconsistent stackmap frames at branch target ");
}

void MethodVerifier::flowToHandlers() {
  for (Handler& handler : handlers_) {
    if (bci_ >= handler.range.start && bci_ < handler.range.end &&
        handler.checkedEpoch != localsEpoch_) {
      handler.checkedEpoch = localsEpoch_;
      flowTo(handler.range.handler, {&handler.caught, 1},
             "Stack map does not match the one at exception handler ");
    }
  }
}

}  // namespace tazza::classfile::verifier
