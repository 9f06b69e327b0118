// One walk over the blocks in order, which remembers three things:
//  - pure nodes, so that a later equal one can use the one that dominates it;
//  - the outcomes of guards and branches, which decide the same test further down;
//  - what memory holds, so that a load can take its value from an earlier load or store.

#include <bit>

#include "jit/ir/folding.h"
#include "jit/ir/memory.h"
#include "jit/passes/passes.h"

namespace tazza::jit {
namespace {

// A hash table that keeps duplicates, since equal nodes in different branches do not replace each
// other.
template <typename Item>
class Table {
 public:
  explicit Table(size_t size) : heads_(Zone::array<Entry*>(std::bit_ceil(size))) {}

  void add(size_t hash, const Item& item) { head(hash) = Zone::make<Entry>(item, head(hash)); }

  template <typename Matches>
  const Item* find(size_t hash, Matches matches) {
    Entry* entry = head(hash);
    while (entry != nullptr && !matches(entry->item)) {
      entry = entry->next;
    }
    return entry != nullptr ? &entry->item : nullptr;
  }

 private:
  struct Entry {
    Item item;
    Entry* next;
  };
  Entry*& head(size_t hash) { return heads_[hash & (heads_.size() - 1)]; }

  std::span<Entry*> heads_;
};

// A condition that holds wherever `proof` dominates.
struct Fact {
  Condition condition;
  Node* proof;
};

size_t hashOf(const Node* node) {
  size_t hash = static_cast<size_t>(node->op) + static_cast<size_t>(node->immediate) * 7;
  for (Node* input : node->inputs) {
    hash = hash * 31 + original(input)->id;
  }
  return hash;
}

bool isSame(const Node* first, const Node* second) {
  return first->op == second->op && first->kind == second->kind &&
         first->immediate == second->immediate && first->stored == second->stored &&
         first->test == second->test &&
         std::equal(first->inputs.begin(), first->inputs.end(), second->inputs.begin(),
                    second->inputs.end(),
                    [](Node* left, Node* right) { return original(left) == original(right); });
}

// Whether the second test holds, given that the first does, on the same operands.
std::optional<bool> implication(Test known, Test asked, const Node* left) {
  const bool specialMatters = known.isTypeTest() || left->isReal();
  const auto implies = [&](Test test) {
    return known.relation == test.relation && (!specialMatters || !known.special || test.special);
  };
  if (implies(asked)) {
    return true;
  }
  return implies(asked.negated()) ? std::optional(false) : std::nullopt;
}

class ValueNumbering {
 public:
  explicit ValueNumbering(Graph& graph)
      : graph_(graph),
        values_(graph.nodeCount() / 2 + 1),
        facts_(graph.nodeCount() / 4 + 1),
        memoryAtEnd_(Zone::allocate<KnownMemory>(graph.blocks.size())) {}

  // True if a branch was decided.
  bool run() {
    for (Block* block : graph_.blocks) {
      KnownMemory& memory = *new (memoryAtEnd_ + block->id) KnownMemory(memoryAtStart(block));
      learnFromBranchInto(block);
      for (Node* node : block->nodes) {
        visit(node, memory);
      }
    }
    return decidedBranch_;
  }

 private:
  KnownMemory memoryAtStart(const Block* block) {
    KnownMemory memory{};
    bool first = true;
    MemorySet changed = 0;
    for (const Block* predecessor : block->predecessors) {
      if (predecessor->id >= block->id) {
        changed = !block->dominates(predecessor) ? kAllMemory
                  : changed != 0                 ? changed
                                                 : writesOf(*block->loop);
      } else if (std::exchange(first, false)) {
        memory = memoryAtEnd_[predecessor->id];
      } else {
        memory.intersect(memoryAtEnd_[predecessor->id]);
      }
    }
    memory.forget(changed);
    return memory;
  }

  void learnFromBranchInto(Block* block) {
    if (block->predecessors.size() == 1 && block->predecessors[0]->last()->op == Op::Branch) {
      const Block* from = block->predecessors[0];
      const Condition condition = conditionOf(from->last());
      learn(from->successors[0] == block ? condition : condition.negated(), block->last());
    }
  }

  static size_t hashOfOperands(const Condition& condition) {
    return original(condition.left)->id * size_t{31} + original(condition.right)->id;
  }

  void learn(const Condition& condition, Node* proof) {
    facts_.add(hashOfOperands(condition), {condition, proof});
  }

  void visit(Node* node, KnownMemory& memory) {
    for (Node*& input : node->inputs) {
      input = current(input);
    }
    if (node->op == Op::Guard || node->op == Op::Branch) {
      visitTest(node);
    } else if (Node* folded = fold(graph_, node); folded != node) {
      node->replacement = folded;
    } else if (node->effect() == Effect::Pure) {
      visitPure(node);
    } else if (node->effect() != Effect::Reads ||
               (node->replacement = memory.forward(node)) == nullptr) {
      memory.record(node);
    }
  }

  void visitPure(Node* node) {
    if (node->pinned) {
      return;
    }
    const size_t hash = hashOf(node);
    Node* const* earlier = values_.find(hash, [node](const Node* each) {
      return each->block->dominates(node->block) && isSame(each, node);
    });
    if (earlier != nullptr) {
      node->replacement = *earlier;
    } else {
      values_.add(hash, node);
    }
  }

  void visitTest(Node* node) {
    Condition condition = conditionOf(node);
    std::optional<bool> outcome = decide(condition);
    node->test = condition.test;
    node->inputs[0] = condition.left;
    node->inputs[1] = condition.right;
    const Fact* fact =
        outcome ? nullptr : facts_.find(hashOfOperands(condition), [&](const Fact& each) {
          if (original(each.condition.left) == original(condition.left) &&
              original(each.condition.right) == original(condition.right) &&
              each.proof->block->dominates(node->block)) {
            outcome = implication(each.condition.test, condition.test, condition.left);
          }
          return outcome.has_value();
        });
    if (node->op == Op::Branch) {
      if (outcome) {
        decideBranch(node, *outcome);
      }
    } else if (outcome == true) {
      removeGuard(node, fact != nullptr ? fact->proof : nullptr);
    } else {
      learn(condition, node);
    }
  }

  void decideBranch(Node* branch, bool outcome) {
    branch->op = Op::Goto;
    branch->inputs = {};
    branch->block->successors = {branch->block->successors[outcome ? 0 : 1]};
    decidedBranch_ = true;
  }

  // What relied on the guard now relies on whatever made it needless.
  void removeGuard(Node* guard, Node* proof) {
    if (!guard->isAlias()) {
      guard->replacement = graph_.null();
    } else if (proof == nullptr) {
      guard->replacement = guard->aliased();
    } else if (proof->op == Op::Guard && proof->isAlias() && proof->aliased() == guard->aliased()) {
      guard->replacement = proof;
    } else {
      guard->op = Op::Refine;
      guard->inputs = guard->inputs.last(1);
      guard->state = nullptr;
      guard->removed = nullptr;
      guard->proof = proof;
    }
  }

  Graph& graph_;
  Table<Node*> values_;
  Table<Fact> facts_;
  KnownMemory* memoryAtEnd_;
  bool decidedBranch_ = false;
};

}  // namespace

void numberValues(Graph& graph) {
  const bool decidedBranch = ValueNumbering(graph).run();
  graph.applyReplacements();
  if (decidedBranch) {
    graph.analyze();
  }
  simplifyControlFlow(graph);
}

}  // namespace tazza::jit
