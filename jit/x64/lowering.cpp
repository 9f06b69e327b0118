#include "jit/x64/lowering.h"

namespace tazza::jit {
namespace {

bool fitsInImmediate(const Node* node) {
  return node->isConstant() && !node->isReal() &&
         node->immediate == static_cast<int32_t>(node->immediate);
}

// Whether the code generator handles this floating node as that input.
bool takesConstant(const Node* node, size_t index) {
  const Node* input = node->input(index);
  const bool isImmediate = fitsInImmediate(input);
  const bool isStoredValue = index + 1 == node->inputs.size();
  switch (node->op) {
    case Op::Call:
    case Op::CallRuntime:
    case Op::CallLeaf:
    case Op::VectorLoop:
    case Op::Return:
    case Op::StoreException:
    case Op::KeepAlive:
    case Op::Materialize: return true;
    case Op::And: return index == 1 && (isImmediate || input->isConstant(UINT32_MAX));
    case Op::Add:
    case Op::Mul:
    case Op::Or:
    case Op::Xor:
    case Op::Shl:
    case Op::Shr:
    case Op::Ushr:
    case Op::RotateLeft:
    case Op::Guard:
    case Op::Branch:
    case Op::Box: return index == 1 && (isImmediate || node->op == Op::Box);
    case Op::Select: return index >= 2 || (index == 1 && isImmediate);
    case Op::NewArray: return isImmediate && input->immediate >= 0 && input->immediate < 1 << 24;
    case Op::StoreField: return isStoredValue && isImmediate;
    case Op::LoadElement:
    case Op::StoreElement:
      return isImmediate &&
             (index == 1 ? input->immediate >= 0 && input->immediate < 1 << 24 : index == 2);
    case Op::LoadRaw:
    case Op::StoreRaw:
    case Op::CompareExchange:
    case Op::FetchAndAdd:
    case Op::Exchange: return index == 1 && isImmediate;
    default: return false;
  }
}

// A store keeps only the low bits anyway.
void skipNarrowing(Node* node) {
  if (node->op == Op::StoreField || node->op == Op::StoreElement) {
    Node*& value = node->inputs.back();
    if (value->op == Op::Narrow && value->stored == node->stored &&
        node->stored != BasicType::Boolean) {
      value = value->input(0);
    }
  }
}

// `a[i + 1]` can take the 1 as a displacement, if `i` is known not to be negative: it is, where it
// has served as an index itself.
void foldDisplacement(Node* node, std::span<const Block*> indexedIn) {
  constexpr int64_t kLargest = 1 << 20;
  if (node->op != Op::LoadElement && node->op != Op::StoreElement) {
    return;
  }
  Node*& index = node->inputs[1];
  const Block* proof = index->op == Op::Add && index->input(0)->op != Op::Materialize
                           ? indexedIn[index->input(0)->id]
                           : nullptr;
  if (proof != nullptr && proof->dominates(node->block) && index->input(1)->isConstant() &&
      std::abs(index->input(1)->immediate) < kLargest) {
    node->immediate = index->input(1)->immediate;
    index = index->input(0);
  } else if (!index->isConstant()) {
    indexedIn[index->id] = node->block;
  }
}

bool makesCalls(Graph& graph) {
  bool found = false;
  graph.forEachNode(
      [&](const Node* node) { found |= node->op == Op::Call || node->op == Op::CallRuntime; });
  return found;
}

}  // namespace

bool takesSlot(const Node* node, size_t index) {
  if (node->op == Op::Guard || node->op == Op::Branch || node->op == Op::Select) {
    return !node->test.isTypeTest() && !node->input(0)->isReal() &&
           index == (node->input(1)->isConstant() ? 0 : 1);
  }
  return index == 1 && node->isInteger() && node->op >= Op::Add && node->op <= Op::Xor;
}

void lower(Graph& graph) {
  // The reserve below the stack's limit has room for one frame, and a method without calls polls
  // in its loops or soon ends.
  const bool needsStackCheck = makesCalls(graph);
  const auto indexedIn = Zone::array<const Block*>(graph.nodeCount());
  for (Block* block : graph.blocks) {
    const List<Node*> nodes = std::exchange(block->nodes, {});
    block->nodes.reserve(nodes.size() + 2);
    for (Node* node : nodes) {
      skipNarrowing(node);
      foldDisplacement(node, indexedIn);
      for (size_t index = 0; index < node->inputs.size(); ++index) {
        if (Node*& input = node->inputs[index];
            input->effect() == Effect::Floating && !takesConstant(node, index)) {
          input = graph.newNode(Op::Materialize, input->kind, {input});
          block->append(input);
        }
      }
      if (node->op != Op::CheckStack || needsStackCheck) {
        block->append(node);
      }
    }
  }
}

}  // namespace tazza::jit
