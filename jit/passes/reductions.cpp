#include "jit/passes/reductions.h"

namespace tazza::jit {
namespace {

struct Matcher {
  Node* phi;
  const LoopEntry& entry;

  bool isFree(Node* value) const { return !dependsOn(value, phi, entry); }

  // The operand that the phi flows through, if there is just one.
  Node* carrierIn(const Node* node) const {
    const bool leftIsFree = isFree(node->input(0));
    return leftIsFree != isFree(node->input(1)) ? original(node->input(leftIsFree ? 1 : 0))
                                                : nullptr;
  }

  bool combines(const Node* node, Op op) const {
    return node->op == op || (op == Op::Add && node->op == Op::Sub && isFree(node->input(1)));
  }

  // Whether the value is the phi with other values combined into it by `op`, perhaps on a
  // condition. Both ways of a choice lead to the choice before it, so each node is visited once.
  bool accumulates(Node* next, Op op) const {
    List<Node*> carriers{original(next)};
    const auto reach = [&](Node* carrier) {
      if (!std::ranges::contains(carriers, carrier)) {
        carriers.push_back(carrier);
      }
    };
    for (size_t index = 0; index < carriers.size(); ++index) {
      const Node* value = carriers[index];
      if (value->op == Op::Select && isFree(value->input(0)) && isFree(value->input(1)) &&
          !entry.isInvariant(value)) {
        reach(original(value->input(2)));
        reach(original(value->input(3)));
      } else if (Node* carrier = combines(value, op) ? carrierIn(value) : nullptr) {
        reach(carrier);
      } else if (value != phi) {
        return false;
      }
    }
    return true;
  }

  std::optional<VectorReduction> extreme(const Node* select) const {
    Condition keepsPhi =
        original(select->input(2)) == phi ? conditionOf(select) : conditionOf(select).negated();
    keepsPhi = original(keepsPhi.left) == phi ? keepsPhi : keepsPhi.mirrored();
    const Node* other = original(keepsPhi.right);
    const std::pair choices(original(select->input(2)), original(select->input(3)));
    const Relation relation = keepsPhi.test.relation;
    const bool matches = original(keepsPhi.left) == phi && isFree(keepsPhi.right) &&
                         relation >= Relation::Less && relation <= Relation::LessOrEqual &&
                         ((choices.first == phi && choices.second == other) ||
                          (choices.first == other && choices.second == phi));
    return matches ? std::optional(VectorReduction{Op::Select, relation}) : std::nullopt;
  }

  // `hash * 31 + x`
  std::optional<VectorReduction> polynomial(const Node* sum) const {
    const Node* product = carrierIn(sum);
    const bool matches = product != nullptr && product->op == Op::Mul &&
                         original(product->input(0)) == phi && product->input(1)->isConstant();
    return matches ? std::optional(VectorReduction{Op::Add, {}, product->input(1)->immediate})
                   : std::nullopt;
  }
};

}  // namespace

bool dependsOn(Node* value, const Node* phi, const LoopEntry& entry) {
  List<Node*> found{value};
  for (size_t index = 0; index < found.size(); ++index) {
    if (found[index] == phi) {
      return true;
    }
    if (found[index]->op != Op::Phi && !entry.isInvariant(found[index])) {
      for (Node* input : found[index]->inputs) {
        if (!std::ranges::contains(found, input)) {
          found.push_back(input);
        }
      }
    }
  }
  return false;
}

std::optional<VectorReduction> findReduction(Node* phi, Node* next, const LoopEntry& entry) {
  if (!phi->isInteger()) {
    return std::nullopt;
  }
  const Matcher matcher{phi, entry};
  for (const Op op : {Op::Add, Op::Xor, Op::And, Op::Or}) {
    if (matcher.accumulates(next, op)) {
      return VectorReduction{op};
    }
  }
  next = original(next);
  return next->op == Op::Select ? matcher.extreme(next)
         : next->op == Op::Add  ? matcher.polynomial(next)
                                : std::nullopt;
}

}  // namespace tazza::jit
