#include "jit/ir/folding.h"

#include <bit>

#include "jit/ir/types.h"
#include "vm/core/code/arithmetic.h"

namespace tazza::jit {
namespace {

template <typename T>
std::optional<Value> evaluateInteger(Op op, T left, T right) {
  const auto count = static_cast<int32_t>(right);
  switch (op) {
    case Op::Add: return java::add(left, right);
    case Op::Sub: return java::subtract(left, right);
    case Op::Mul: return java::multiply(left, right);
    case Op::And: return left & right;
    case Op::Or: return left | right;
    case Op::Xor: return left ^ right;
    case Op::Shl: return java::shiftLeft(left, count);
    case Op::Shr: return java::shiftRight(left, count);
    case Op::Ushr: return java::shiftRightUnsigned(left, count);
    case Op::Div:
      return right != 0 ? std::optional<Value>(java::divide(left, right)) : std::nullopt;
    case Op::Rem:
      return right != 0 ? std::optional<Value>(java::remainder(left, right)) : std::nullopt;
    default: return std::nullopt;
  }
}

template <typename T>
std::optional<Value> evaluateReal(Op op, T left, T right) {
  switch (op) {
    case Op::Add: return left + right;
    case Op::Sub: return left - right;
    case Op::Mul: return left * right;
    case Op::Div: return left / right;
    default: return std::nullopt;
  }
}

std::optional<Value> evaluate(Op op, Kind kind, Value left, Value right) {
  switch (kind) {
    case Kind::Int: return evaluateInteger(op, left.asInt(), right.asInt());
    case Kind::Long: return evaluateInteger(op, left.asLong(), right.asLong());
    case Kind::Float: return evaluateReal(op, left.asFloat(), right.asFloat());
    default: return evaluateReal(op, left.asDouble(), right.asDouble());
  }
}

double realOf(const Node* constant) {
  return constant->kind == Kind::Float ? constant->constant().asFloat()
                                       : constant->constant().asDouble();
}

template <typename T>
Value convert(T value, Kind kind) {
  if (kind == Kind::Float) {
    return static_cast<float>(value);
  }
  if (kind == Kind::Double) {
    return static_cast<double>(value);
  }
  if constexpr (std::is_floating_point_v<T>) {
    return kind == Kind::Int ? Value(java::truncate<int32_t>(value))
                             : Value(java::truncate<int64_t>(value));
  } else {
    return value;
  }
}

bool commutes(Op op) {
  return op == Op::Add || op == Op::Mul || op == Op::And || op == Op::Or || op == Op::Xor;
}

Node* rewrite(Graph& graph, Node* node, Op op, Node* left, Node* right) {
  node->op = op;
  node->inputs[0] = left;
  node->inputs[1] = right;
  return fold(graph, node);
}

// `x << n | x >>> -n`, with constant counts.
Node* foldRotation(Graph& graph, Node* node) {
  Node* up = original(node->input(0));
  Node* down = original(node->input(1));
  if (up->op == Op::Ushr) {
    std::swap(up, down);
  }
  const int64_t bits = node->kind == Kind::Int ? 32 : 64;
  if (up->op == Op::Shl && down->op == Op::Ushr &&
      original(up->input(0)) == original(down->input(0)) && up->input(1)->isConstant() &&
      down->input(1)->isConstant(bits - up->input(1)->immediate)) {
    return rewrite(graph, node, Op::RotateLeft, up->input(0), up->input(1));
  }
  return node;
}

Node* foldWithConstant(Graph& graph, Node* node, int64_t constant) {
  Node* left = node->input(0);
  const Node* inner = original(left);
  const auto number = [&](int64_t value) { return graph.integerConstant(node->kind, value); };
  switch (node->op) {
    case Op::Sub:
      return rewrite(graph, node, Op::Add, left, number(java::subtract(int64_t{0}, constant)));
    case Op::Add:
      if (constant != 0 && left->op == Op::Add && left->input(1)->isConstant()) {
        return rewrite(graph, node, Op::Add, left->input(0),
                       number(java::add(constant, left->input(1)->immediate)));
      }
      return constant == 0 ? left : node;
    case Op::Mul:
      if (constant > 0 && std::has_single_bit(static_cast<uint64_t>(constant))) {
        return rewrite(graph, node, Op::Shl, left,
                       graph.intConstant(std::countr_zero(static_cast<uint64_t>(constant))));
      }
      return constant == 0 ? node->input(1) : node;
    case Op::And:
      if (constant == 0xff && inner->op == Op::Narrow && inner->stored == BasicType::Byte) {
        return rewrite(graph, node, Op::And, inner->input(0), node->input(1));
      }
      return constant == -1 ? left : constant == 0 ? node->input(1) : node;
    case Op::Or:
    case Op::Xor: return constant == 0 ? left : node;
    case Op::Shl:
    case Op::Shr:
    case Op::Ushr: {
      const int32_t count = static_cast<int32_t>(constant) & (node->kind == Kind::Int ? 31 : 63);
      node->inputs[1] = graph.intConstant(count);
      return count == 0 ? left : node;
    }
    default: return node;
  }
}

// `x + 3` as x and 3.
std::pair<const Node*, int64_t> withoutOffset(const Node* value) {
  if (value->op == Op::Add && value->input(1)->isConstant()) {
    return {original(value->input(0)), value->input(1)->immediate};
  }
  return {value, 0};
}

Node* foldBinary(Graph& graph, Node* node) {
  if (commutes(node->op) && node->isInteger() && original(node->input(0))->isConstant()) {
    std::swap(node->inputs[0], node->inputs[1]);
  }
  const Node* left = original(node->input(0));
  Node* right = original(node->input(1));
  if (left->isConstant() && right->isConstant()) {
    const auto result = evaluate(node->op, node->kind, left->constant(), right->constant());
    return result ? graph.constant(node->kind, *result) : node;
  }
  if (!node->isInteger()) {
    return node;
  }
  if (right->isConstant() && node->op != Op::Div && node->op != Op::Rem) {
    node->inputs[1] = right;
    return foldWithConstant(graph, node, right->immediate);
  }
  if (left == right && node->op == Op::Xor) {
    return graph.integerConstant(node->kind, 0);
  }
  if (node->op == Op::Sub && withoutOffset(left).first == withoutOffset(right).first) {
    return graph.integerConstant(
        node->kind, java::subtract(withoutOffset(left).second, withoutOffset(right).second));
  }
  return node->op == Op::Or ? foldRotation(graph, node) : node;
}

Node* foldConversion(Graph& graph, Node* node) {
  const Node* input = original(node->input(0));
  if (input->isConstant()) {
    return graph.constant(node->kind, input->isReal() ? convert(realOf(input), node->kind)
                                                      : convert(input->immediate, node->kind));
  }
  const bool undoesWidening = node->kind == Kind::Int && input->kind == Kind::Long &&
                              input->op == Op::Convert && input->input(0)->kind == Kind::Int;
  return undoesWidening ? input->input(0) : node;
}

Node* foldSelect(Node* node) {
  Condition condition = conditionOf(node);
  if (const auto outcome = decide(condition)) {
    return node->input(*outcome ? 2 : 3);
  }
  node->test = condition.test;
  node->inputs[0] = condition.left;
  node->inputs[1] = condition.right;
  return node->input(2) == node->input(3) ? node->input(2) : node;
}

Node* foldMetadataLoad(Graph& graph, Node* node) {
  const Node* base = original(node->input(0));
  if (!base->isConstant() || node->kind != Kind::Int) {
    return node;
  }
  const void* address =
      fromLowAddress<void>(static_cast<uint32_t>(base->immediate + node->immediate));
  Node* value = graph.constant(Kind::Int, loadValue(address, node->stored));
  // Below a cast that is sure to fail, an array store asks for the component of what has none. Only
  // the load's alias keeps the store check there.
  return node->inputs.size() > 1 && value->isConstant(0) ? node : value;
}

}  // namespace

Node* fold(Graph& graph, Node* node) {
  Node* input = node->inputs.empty() ? nullptr : original(node->input(0));
  switch (node->op) {
    case Op::Add:
    case Op::Sub:
    case Op::Mul:
    case Op::Div:
    case Op::Rem:
    case Op::And:
    case Op::Or:
    case Op::Xor:
    case Op::Shl:
    case Op::Shr:
    case Op::Ushr: return foldBinary(graph, node);
    case Op::Neg:
      return input->isConstant() && node->isInteger()
                 ? graph.integerConstant(node->kind, java::subtract(int64_t{0}, input->immediate))
                 : node;
    case Op::Convert: return foldConversion(graph, node);
    case Op::Narrow:
      if (input->isConstant()) {
        return graph.intConstant(java::narrow(input->constant().asInt(), node->stored));
      }
      return fitsIn(input, node->stored) ? node->input(0) : node;
    case Op::Reinterpret:
      if (input->isConstant()) {
        return graph.constant(node->kind, input->constant());
      }
      return input->op == Op::Reinterpret ? input->input(0) : node;
    case Op::Select: return foldSelect(node);
    case Op::ClassOf: {
      const Type type = typeOf(node->input(0));
      return type.exact ? graph.addressConstant(type.klass) : node;
    }
    case Op::ArrayLength: return input->op == Op::NewArray ? current(input->input(0)) : node;
    case Op::LoadMetadata: return foldMetadataLoad(graph, node);
    // A box has one field.
    case Op::LoadField:
      return input->op == Op::Box && input->field == node->field ? current(input->input(0)) : node;
    default: return node;
  }
}

bool fitsIn(Node* value, BasicType type) {
  const auto leafFits = [type](Node* leaf) {
    leaf = original(leaf);
    if (leaf->isConstant()) {
      return java::narrow(leaf->constant().asInt(), type) == leaf->immediate;
    }
    if (leaf->op == Op::And && leaf->input(1)->isConstant() && leaf->input(1)->immediate >= 0) {
      return java::narrow(leaf->input(1)->constant().asInt(), type) == leaf->input(1)->immediate;
    }
    const BasicType made = leaf->op == Op::Call ? leaf->method->signature().result : leaf->stored;
    return made == type || made == BasicType::Boolean;
  };
  value = original(value);
  if (value->op == Op::Select) {
    return leafFits(value->input(2)) && leafFits(value->input(3));
  }
  // A loop's phi is pinned, and may yet get more inputs.
  if (value->op == Op::Phi) {
    return !value->pinned && std::all_of(value->inputs.begin(), value->inputs.end(), leafFits);
  }
  return leafFits(value);
}

}  // namespace tazza::jit
