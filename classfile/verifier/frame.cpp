// The types of the operand stack and the local variables, and which type may stand for which.
#include <algorithm>

#include "classfile/verifier/method_verifier.h"

namespace tazza::classfile::verifier {
namespace {

constexpr std::string_view kBadOperand = "Bad type on operand stack";
constexpr std::string_view kBadLocal = "Bad local variable type";

}  // namespace

// For two types that differ. An interface is as good as Object: calls check their receivers.
bool MethodVerifier::isSubtype(Type from, Type to, Use use) {
  if (!to.is(Type::Kind::Object) || failed()) return false;
  if (!from.is(Type::Kind::Object)) return from == kNull;
  if (to.isArray()) {
    return from.isArray() && from.componentCode() == 'L' && to.componentCode() == 'L' &&
           isSubtype(from.component(), to.component(), use);
  }
  if (to == kObject) return true;
  if (ask(hierarchy_.isInterface(to.name()))) {
    return from.isArray()
               ? to.name() == "java/lang/Cloneable" || to.name() == "java/io/Serializable"
               : use == Use::Ordinary || from != kObject;
  }
  return !failed() && !from.isArray() && ask(hierarchy_.isSubclass(from.name(), to.name()));
}

bool MethodVerifier::ask(std::optional<bool> answer) {
  if (!answer) error_ = {VerificationError::Kind::Loading, {}};
  return answer.value_or(false);
}

void MethodVerifier::push(Type type) {
  if (depth_ + (type.isWide() ? 2 : 1) > stack_.size()) {
    return reject("Operand stack overflow", "Exceeded max stack size.");
  }
  stack_[depth_++] = type;
  if (type.isWide()) stack_[depth_++] = kSecondHalf;
}

// A whole value, of one slot or two.
Type MethodVerifier::popAny() {
  if (depth_ == 0) {
    reject("Operand stack underflow", "Attempt to pop empty stack.");
    return kTop;
  }
  depth_ -= stack_[depth_ - 1].is(Type::Kind::SecondHalf) ? 2 : 1;
  return stack_[depth_];
}

Type MethodVerifier::pop(Type wanted) {
  const Type found = popAny();
  if (!isAssignable(found, wanted)) rejectType(kBadOperand, found, wanted.text());
  return found;
}

// It need not be initialised.
Type MethodVerifier::popReference() {
  const Type found = popAny();
  if (!found.isReference()) rejectType(kBadOperand, found, "reference type");
  return found;
}

// For pop, dup, swap and their kin. Takes two groups of slots, neither of which may split a value:
// 'm' from the top and 'p' from below it. Then pushes the groups that `result` lists.
void MethodVerifier::shuffle(size_t moved, size_t passed, std::string_view result) {
  const auto popGroup = [&](size_t slots) {
    List<Type, 2> values;
    for (const size_t before = depth_; before - depth_ < slots && !failed();) {
      const Type value = popAny();
      if (value == kTop || before - depth_ > slots)
        rejectType(kBadOperand, value, "category1 type");
      values.push_back(value);
    }
    return values;
  };
  const List<Type, 2> top = popGroup(moved);
  const List<Type, 2> below = popGroup(passed);
  for (const char group : result) {
    const List<Type, 2>& values = group == 'm' ? top : below;
    std::for_each(values.rbegin(), values.rend(), [&](Type value) { push(value); });
  }
}

bool MethodVerifier::hasLocal(int index, Type type) {
  if (index + (type.isWide() ? 1 : 0) < std::ssize(locals_)) return true;
  reject(type.isWide() && !isStore(bytecode()) ? "get long/double overflows locals"
                                               : "Local variable table overflow",
         "Local index " + std::to_string(index) + " is invalid");
  return false;
}

// `wanted` is primitive.
void MethodVerifier::expectLocal(int index, Type wanted) {
  if (hasLocal(index, wanted) && locals_[index] != wanted) {
    rejectType(kBadLocal, locals_[index], wanted.text());
  }
}

void MethodVerifier::loadReference(int index) {
  if (!hasLocal(index, kObject)) return;
  if (!locals_[index].isReference()) rejectType(kBadLocal, locals_[index], "reference type");
  push(locals_[index]);
}

void MethodVerifier::setLocal(int index, Type type) {
  if (failed() || !hasLocal(index, type)) return;
  // A handler sees the locals as they were before the instruction.
  flowToHandlers();
  const int last = index + (type.isWide() ? 1 : 0);
  // Overwriting half of a long or a double spoils the other half.
  if (locals_[index] == kSecondHalf) locals_[index - 1] = kTop;
  if (locals_[last].isWide()) locals_[last + 1] = kTop;
  locals_[last] = kSecondHalf;
  locals_[index] = type;
  ++localsEpoch_;
}

void MethodVerifier::initialize(Type uninitialized, Type initialized) {
  std::replace(locals_.begin(), locals_.end(), uninitialized, initialized);
  std::replace(stack_.data(), stack_.data() + depth_, uninitialized, initialized);
  ++localsEpoch_;
}

}  // namespace tazza::classfile::verifier
