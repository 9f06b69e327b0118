// Deciding and simplifying the tests of branches, guards and selects.

#include "jit/ir/folding.h"
#include "jit/ir/types.h"

namespace tazza::jit {
namespace {

// Sign extension keeps the unsigned order of ints too.
bool holds(Relation relation, int64_t left, int64_t right) {
  switch (relation) {
    case Relation::Equal: return left == right;
    case Relation::Less: return left < right;
    case Relation::Greater: return left > right;
    case Relation::Below: return static_cast<uint64_t>(left) < static_cast<uint64_t>(right);
    case Relation::Above: return static_cast<uint64_t>(left) > static_cast<uint64_t>(right);
    default: return !holds(Test{relation}.negated().relation, left, right);
  }
}

// The greatest value of something that is known not to be negative.
std::optional<int64_t> upperBound(const Node* node) {
  if (node->op == Op::ArrayLength) {
    return INT32_MAX;
  }
  if (node->op == Op::And && node->input(1)->isConstant() && node->input(1)->immediate >= 0) {
    return node->input(1)->immediate;
  }
  if (node->op == Op::Ushr && node->kind == Kind::Int && node->hasPlainCount() &&
      node->input(1)->immediate > 0) {
    return UINT32_MAX >> node->input(1)->immediate;
  }
  if (node->stored == BasicType::Char) {
    return UINT16_MAX;
  }
  return std::nullopt;
}

std::optional<bool> decideAgainstConstant(Condition& condition, const Node* left, int64_t right) {
  const Relation relation = condition.test.relation;
  if (left->op == Op::ThreeWay && right == 0 && relation < Relation::Below) {
    const bool isReal = left->input(0)->isReal();
    condition = {
        {relation, isReal && holds(relation, left->immediate, 0)}, left->input(0), left->input(1)};
    return decide(condition);
  }
  if (left->op == Op::Select && left->input(2)->isConstant() && left->input(3)->isConstant()) {
    const bool ifTrue = holds(relation, left->input(2)->immediate, right);
    if (ifTrue == holds(relation, left->input(3)->immediate, right)) {
      return ifTrue;
    }
    condition = ifTrue ? conditionOf(left) : conditionOf(left).negated();
    return decide(condition);
  }
  if (const auto most = upperBound(left)) {
    const bool atZero = holds(relation, 0, right);
    const bool monotonic = relation >= Relation::Less || right < 0 || right > *most;
    if (monotonic && atZero == holds(relation, *most, right)) {
      return atZero;
    }
  }
  return std::nullopt;
}

// An object made here is none of those that existed before.
bool areDistinct(const Node* first, const Node* second) {
  const auto isKnown = [](const Node* node) {
    return node->op == Op::ObjectConstant || node->isAllocation();
  };
  return (isKnown(first) && isKnown(second)) ||
         (first->isAllocation() && second->op == Op::Parameter) ||
         (second->isAllocation() && first->op == Op::Parameter);
}

std::optional<bool> decideTypeTest(const Condition& condition) {
  const Node* left = original(condition.left);
  const Node* classWord = original(condition.right);
  if (left->kind == Kind::Int) {
    const bool isKnown = left->isConstant() && classWord->isConstant();
    return isKnown
               ? std::optional(left->metadata<Class>()->isSubtypeOf(classWord->metadata<Class>()) ==
                               (condition.test.relation == Relation::InstanceOf))
               : std::nullopt;
  }
  if (left->isConstant()) {
    return condition.test.special;
  }
  // Below a cast that is sure to fail, an array store asks for the component of what has none.
  if (!classWord->isConstant() || classWord->isConstant(0)) {
    return std::nullopt;
  }
  const Type type = typeOf(condition.left);
  const auto instance = isInstance(type, classWord->metadata<Class>());
  if (!instance) {
    return std::nullopt;
  }
  const bool outcome = *instance == (condition.test.relation == Relation::InstanceOf);
  return type.nonNull || outcome == condition.test.special ? std::optional(outcome) : std::nullopt;
}

}  // namespace

Condition Condition::mirrored() const {
  constexpr Relation kMirrors[] = {
      Relation::Equal, Relation::NotEqual,       Relation::Greater, Relation::LessOrEqual,
      Relation::Less,  Relation::GreaterOrEqual, Relation::Above,   Relation::BelowOrEqual,
      Relation::Below, Relation::AboveOrEqual};
  return test.isTypeTest()
             ? *this
             : Condition{{kMirrors[static_cast<size_t>(test.relation)], test.special}, right, left};
}

std::optional<bool> decide(Condition& condition) {
  if (condition.test.isTypeTest()) {
    return decideTypeTest(condition);
  }
  if (condition.left->isReal()) {
    return std::nullopt;
  }
  condition.test.special = false;
  if (original(condition.left)->effect() == Effect::Floating &&
      !original(condition.right)->isConstant()) {
    condition = condition.mirrored();
  }
  const Relation relation = condition.test.relation;
  const Node* left = original(condition.left);
  const Node* right = original(condition.right);
  if (left == right) {
    return holds(relation, 0, 0);
  }
  if (left->kind == Kind::Reference) {
    const bool distinct =
        right->isConstant() ? isNonNull(condition.left) : areDistinct(left, right);
    return distinct ? std::optional(relation == Relation::NotEqual) : std::nullopt;
  }
  if (!right->isConstant()) {
    return std::nullopt;
  }
  return left->isConstant() ? holds(relation, left->immediate, right->immediate)
                            : decideAgainstConstant(condition, left, right->immediate);
}

}  // namespace tazza::jit
