// The graph as text: one line for a block, and one for each of its nodes.

#include <fmt/core.h>

#include "jit/ir/graph.h"

namespace tazza::jit {
namespace {

constexpr const char* kOpNames[] = {
#define TAZZA_NAME(name, effect) #name,
    TAZZA_IR_OPS(TAZZA_NAME)
#undef TAZZA_NAME
};

constexpr const char* kRelations[] = {
    "==", "!=", "<", ">=", ">", "<=", "u<", "u>=", "u>", "u<=", "instanceof", "!instanceof"};

std::string nameOf(const Node* node) {
  if (node->op == Op::ObjectConstant) {
    return fmt::format("#{}", node->type.klass->javaName());
  }
  if (!node->isConstant()) {
    return fmt::format("{}{}", "ilfdav"[static_cast<int>(node->kind)], node->id);
  }
  switch (node->kind) {
    case Kind::Float: return fmt::format("{}f", node->constant().asFloat());
    case Kind::Double: return fmt::format("{}d", node->constant().asDouble());
    case Kind::Reference: return "null";
    default: return std::to_string(node->immediate);
  }
}

std::string detailOf(const Node* node) {
  switch (node->op) {
    case Op::Parameter:
    case Op::LoadMetadata: return std::to_string(node->immediate);
    case Op::LoadField:
    case Op::StoreField:
      return node->field != nullptr ? std::string(node->field->name->text())
                                    : std::to_string(node->immediate);
    case Op::New:
    case Op::NewArray:
    case Op::Box: return node->type.klass->javaName();
    case Op::Call:
    case Op::ItableLookup: return node->method->logName();
    case Op::Guard:
    case Op::Branch:
    case Op::Select: return kRelations[static_cast<int>(node->test.relation)];
    default: return {};
  }
}

std::string lineOf(Node* node) {
  std::string line = fmt::format("  {:>6} {}", node->kind != Kind::Void ? nameOf(node) : "",
                                 kOpNames[static_cast<int>(node->op)]);
  if (const std::string detail = detailOf(node); !detail.empty()) {
    line += "[" + detail + "]";
  }
  for (const Node* input : node->inputs) {
    line += " " + nameOf(input);
  }
  if (const FrameState* state = node->state) {
    line += fmt::format("   {{{} @ {}:", state->code->method->name->text(),
                        state->code->bcis[state->index]);
    forEachStateValue(node, [&](const Node* value) { line += " " + nameOf(value); });
    line += "}";
  }
  return line + "\n";
}

}  // namespace

std::string printGraph(Graph& graph) {
  std::string text;
  for (const Block* block : graph.blocks) {
    text += fmt::format("B{} ({:.3g}", block->id, block->frequency);
    text += block->loop != nullptr ? fmt::format(", loop B{})", block->loop->header->id) : ")";
    for (const Block* predecessor : block->predecessors) {
      text += fmt::format(" <B{}", predecessor->id);
    }
    for (const Block* successor : block->successors) {
      text += fmt::format(" >B{}", successor->id);
    }
    text += "\n";
    for (const List<Node*>* nodes : {&block->phis, &block->nodes}) {
      for (Node* node : *nodes) {
        text += lineOf(node);
      }
    }
  }
  return text;
}

}  // namespace tazza::jit
