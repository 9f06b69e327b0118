// Division by a constant, as a multiplication (Granlund and Montgomery, 1994).

#include <bit>

#include "jit/builder/graph_builder.h"

namespace tazza::jit {

Node* GraphBuilder::divide(Op op, Node* dividend, Node* divisor) {
  const Node* constant = original(divisor);
  if (!constant->isConstant() || constant->immediate < 1 || original(dividend)->isConstant()) {
    return binary(op, dividend, divisor);
  }
  Node* result = quotient(dividend, constant->immediate);
  return op == Op::Div ? result : binary(Op::Sub, dividend, binary(Op::Mul, result, divisor));
}

Node* GraphBuilder::quotient(Node* dividend, int64_t divisor) {
  if (divisor == 1) {
    return dividend;
  }
  const auto shift = [this](Op op, Node* value, int count) {
    return binary(op, value, graph.intConstant(count));
  };
  const int bits = dividend->kind == Kind::Int ? 32 : 64;
  const int log = static_cast<int>(std::bit_width(static_cast<uint64_t>(divisor - 1)));
  Node* sign = shift(Op::Shr, dividend, bits - 1);
  if (std::has_single_bit(static_cast<uint64_t>(divisor))) {
    // A negative dividend is first raised by divisor - 1, so that the shift rounds towards zero.
    return shift(Op::Shr, binary(Op::Add, dividend, shift(Op::Ushr, sign, bits - log)), log);
  }
  // The multiplier has `bits` bits without a sign, so the product rounds down by less than one.
  const auto multiplier = static_cast<int64_t>((__uint128_t{1} << (bits - 1 + log)) / divisor + 1);
  Node* roundedDown = nullptr;
  if (dividend->kind == Kind::Int) {
    Node* product =
        binary(Op::Mul, add(Op::Convert, Kind::Long, {dividend}), graph.longConstant(multiplier));
    roundedDown = add(Op::Convert, Kind::Int, {shift(Op::Shr, product, bits - 1 + log)});
  } else {
    // As a signed long the multiplier is 2^64 too small, which adding the dividend makes up for.
    Node* high = binary(Op::MulHigh, dividend, graph.longConstant(multiplier));
    roundedDown = shift(Op::Shr, binary(Op::Add, high, dividend), log - 1);
  }
  return binary(Op::Sub, roundedDown, sign);
}

}  // namespace tazza::jit
