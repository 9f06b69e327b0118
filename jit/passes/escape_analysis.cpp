// An allocation can go if its object is only read, written and locked here. Its fields, and the
// number of times that it is locked, become SSA values; a node that can deoptimise gets a copy of
// them, from which the object can be made after all.
//
// The analysis ignores control flow: an object that escapes anywhere stays. That loses little,
// since the paths where objects escape only rarely have already become deoptimisations. An object
// that is stored in another escapes too, until that one has gone; so the pass runs in rounds.

#include "jit/ir/memory.h"
#include "jit/passes/passes.h"

namespace tazza::jit {
namespace {

constexpr int kMaxRounds = 4;
constexpr int64_t kMaxArrayLength = 16;

struct Candidate {
  Node* allocation;
  List<RemovedState::Part> parts;  // Those that are accessed, with their first values.
  bool escapes = false;
  bool isLocked = false;
  size_t firstSlot = 0;  // The lock count, and then the parts.
};

bool isRemovable(const Node* node) {
  if (node->op == Op::NewArray) {
    const Node* length = original(node->input(0));
    return length->isConstant() && length->immediate >= 0 && length->immediate <= kMaxArrayLength;
  }
  return node->op == Op::Box ||
         (node->op == Op::New && node->type.klass->layout == Layout::Instance);
}

bool isLocking(const Node* node) {
  return node->op == Op::MonitorEnter || node->op == Op::MonitorExit;
}

// Where in its first input the node loads or stores, if that is a plain access at a fixed place.
std::optional<uint32_t> accessedOffset(const Node* node) {
  if (node->pinned) {
    return std::nullopt;
  }
  if (node->op == Op::LoadField || node->op == Op::StoreField) {
    return static_cast<uint32_t>(node->immediate);
  }
  if (node->op != Op::LoadElement && node->op != Op::StoreElement) {
    return std::nullopt;
  }
  const Node* array = original(node->input(0));
  const Node* index = original(node->input(1));
  if (array->op != Op::NewArray || !index->isConstant() || index->immediate < 0 ||
      index->immediate >= original(array->input(0))->immediate) {
    return std::nullopt;
  }
  return kArrayDataOffset + (static_cast<uint32_t>(index->immediate) << sizeShift(node->stored));
}

class EscapeAnalysis {
 public:
  explicit EscapeAnalysis(Graph& graph)
      : graph_(graph), byId_(Zone::array<Candidate*>(graph.nodeCount())) {}

  // False if nothing could be removed.
  bool run() {
    graph_.forEachNode([this](Node* node) {
      if (isRemovable(node)) {
        candidates_.push_back(byId_[node->id] =
                                  Zone::make<Candidate>(node, List<RemovedState::Part>()));
      }
    });
    if (candidates_.empty()) {
      return false;
    }
    graph_.forEachNode([this](Node* node) { examineUses(node); });
    for (Candidate* candidate : candidates_) {
      candidate->escapes =
          candidate->escapes || (candidate->isLocked && mayUnlockTooOften(*candidate));
    }
    assignSlots();
    if (candidates_.empty()) {
      return false;
    }
    valuesAtEnd_ = Zone::array<std::span<Node*>>(graph_.blocks.size());
    for (Block* block : graph_.blocks) {
      const std::span<Node*> values = valuesAtEnd_[block->id] = valuesAtStart(block);
      for (Node* node : block->nodes) {
        rewrite(node, values);
      }
    }
    finish();
    return true;
  }

 private:
  struct PendingPhi {
    Node* phi;
    size_t slot;
  };

  Candidate* candidateOf(Node* value) const {
    const Node* node = original(value);
    return node->id < byId_.size() ? byId_[node->id] : nullptr;
  }

  void examineUses(Node* node) {
    if (node->op == Op::Refine) {
      return;
    }
    for (size_t index = 0; index < node->inputs.size(); ++index) {
      Candidate* candidate = candidateOf(node->input(index));
      if (candidate == nullptr) {
        continue;
      }
      // A cached box is shared, so even locking it is seen by others.
      const bool isSubject = index == 0 && candidate->allocation->op != Op::Box;
      if (const auto offset = isSubject ? accessedOffset(node) : std::nullopt) {
        candidate->escapes |= !addPart(*candidate, *offset, node->stored);
      } else {
        (isSubject && isLocking(node) ? candidate->isLocked : candidate->escapes) = true;
      }
    }
  }

  // That must throw, so it needs the object. One walk in order finds the fewest locks that each
  // block starts with, provided that no edge leads back with fewer.
  bool mayUnlockTooOften(const Candidate& candidate) const {
    const Block* home = candidate.allocation->block;
    std::vector<int> fewest(graph_.blocks.size(), INT32_MAX);
    fewest[home->id] = 0;
    for (const Block* block : graph_.blocks) {
      if (!home->dominates(block)) {
        continue;
      }
      int locks = fewest[block->id];
      for (const Node* node : block->nodes) {
        if (isLocking(node) && original(node->input(0)) == candidate.allocation &&
            (locks += node->op == Op::MonitorEnter ? 1 : -1) < 0) {
          return true;
        }
      }
      for (const Block* next : block->successors) {
        if (next->id <= block->id && home->dominates(next) && locks < fewest[next->id]) {
          return true;
        }
        fewest[next->id] = std::min(fewest[next->id], locks);
      }
    }
    return false;
  }

  // Code that can never run may access an object as the wrong type.
  bool addPart(Candidate& candidate, uint32_t offset, BasicType stored) {
    const size_t index = partAt(candidate, offset);
    if (index == candidate.parts.size()) {
      candidate.parts.push_back({offset, stored, graph_.constant(kindOf(stored), {})});
    }
    const Node* allocation = candidate.allocation;
    return candidate.parts[index].stored == stored &&
           (allocation->op == Op::NewArray
                ? sizeShift(stored) == allocation->type.klass->elementShift
                : offset < allocation->type.klass->instanceSize);
  }

  static size_t partAt(const Candidate& candidate, uint32_t offset) {
    return std::find_if(
               candidate.parts.begin(), candidate.parts.end(),
               [offset](const RemovedState::Part& part) { return part.offset == offset; }) -
           candidate.parts.begin();
  }

  void assignSlots() {
    std::erase_if(candidates_, [this](const Candidate* candidate) {
      byId_[candidate->allocation->id] =
          candidate->escapes ? nullptr : byId_[candidate->allocation->id];
      return candidate->escapes;
    });
    for (Candidate* candidate : candidates_) {
      if (const Node* box = candidate->allocation; box->op == Op::Box) {
        candidate->parts.push_back({box->field->offset, box->field->type, box->input(0)});
      }
      candidate->firstSlot = slotCount_;
      slotCount_ += 1 + candidate->parts.size();
    }
  }

  // Only objects whose allocation dominates the block can be used in it.
  std::span<Node*> valuesAtStart(Block* block) {
    const std::span<Node*> values = Zone::array<Node*>(slotCount_);
    for (const Candidate* candidate : candidates_) {
      const Block* home = candidate->allocation->block;
      if (home != block && home->dominates(block)) {
        for (size_t slot = candidate->firstSlot;
             slot <= candidate->firstSlot + candidate->parts.size(); ++slot) {
          values[slot] = mergeSlot(block, slot);
        }
      }
    }
    return values;
  }

  Node* mergeSlot(Block* block, size_t slot) {
    Node* known = valuesAtEnd_[block->dominator->id][slot];
    Node* common = nullptr;
    for (const Block* predecessor : block->predecessors) {
      Node* value = predecessor->id < block->id ? valuesAtEnd_[predecessor->id][slot] : nullptr;
      if (value == nullptr || (common != nullptr && value != common)) {
        Node* phi =
            graph_.newPhi(block, known->kind, Zone::array<Node*>(block->predecessors.size()));
        phi->pinned = true;
        pendingPhis_.push_back({phi, slot});
        return phi;
      }
      common = value;
    }
    return common;
  }

  void rewrite(Node* node, std::span<Node*> values) {
    if (const Candidate* made = node->id < byId_.size() ? byId_[node->id] : nullptr) {
      values[made->firstSlot] = graph_.intConstant(0);
      for (size_t index = 0; index < made->parts.size(); ++index) {
        values[made->firstSlot + 1 + index] = made->parts[index].value;
      }
      return;
    }
    const Candidate* candidate = node->inputs.empty() ? nullptr : candidateOf(node->input(0));
    if (candidate == nullptr) {
      describeObjects(node, values);
    } else if (node->op == Op::Refine) {
      node->replacement = candidate->allocation;
    } else if (isLocking(node)) {
      Node*& locks = values[candidate->firstSlot];
      node->inputs =
          Zone::copy(std::array{locks, graph_.intConstant(node->op == Op::MonitorEnter ? 1 : -1)});
      node->op = Op::Add;
      node->kind = Kind::Int;
      node->memory = 0;
      node->state = nullptr;
      node->removed = nullptr;
      locks = node;
    } else {
      Node*& value = values[candidate->firstSlot + 1 + partAt(*candidate, *accessedOffset(node))];
      if (node->kind == Kind::Void) {
        value = node->inputs.back();
      } else if (node->op == Op::LoadElement && node->kind == Kind::Reference &&
                 !hasTypeOfElement(value, candidate->allocation)) {
        turnIntoAlias(node, value);
        return;
      }
      node->replacement = value;
    }
  }

  void describeObjects(Node* node, std::span<Node*> values) {
    List<const Candidate*> named;
    forEachStateValue(node, [&](Node* value) {
      const Candidate* candidate = candidateOf(value);
      if (candidate != nullptr && !std::ranges::contains(named, candidate)) {
        named.push_back(candidate);
      }
    });
    for (const Candidate* candidate : named) {
      const std::span<RemovedState::Part> parts = Zone::copy(candidate->parts);
      for (size_t index = 0; index < parts.size(); ++index) {
        parts[index].value = original(values[candidate->firstSlot + 1 + index]);
      }
      node->removed = Zone::make<RemovedState>(candidate->allocation, values[candidate->firstSlot],
                                               parts, node->removed);
    }
  }

  void finish() {
    for (const auto& [phi, slot] : pendingPhis_) {
      for (size_t edge = 0; edge < phi->inputs.size(); ++edge) {
        phi->inputs[edge] = valuesAtEnd_[phi->block->predecessors[edge]->id][slot];
      }
    }
    for (const Candidate* candidate : candidates_) {
      Node* allocation = candidate->allocation;
      std::erase(allocation->block->nodes, allocation);
      allocation->op = Op::Removed;
      allocation->block = nullptr;
      // No pass updates these any more, and an alias will not always lead to its value.
      for (Node*& input : allocation->inputs) {
        input = original(input);
      }
    }
    graph_.applyReplacements();
  }

  Graph& graph_;
  std::span<Candidate*> byId_;
  List<Candidate*> candidates_;
  size_t slotCount_ = 0;
  std::span<std::span<Node*>> valuesAtEnd_;
  List<PendingPhi> pendingPhis_;
};

}  // namespace

void replaceLocalObjects(Graph& graph) {
  for (int round = 0; round < kMaxRounds; ++round) {
    removeDeadCode(graph);
    if (!EscapeAnalysis(graph).run()) {
      return;
    }
    simplifyControlFlow(graph);
    numberValues(graph);
  }
}

}  // namespace tazza::jit
