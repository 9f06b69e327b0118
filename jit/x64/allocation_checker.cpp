// Runs the allocated code on symbols: each register and slot holds the node whose value is in it,
// or null. Moves copy symbols, calls wipe registers, and a collection wipes the references that it
// is not told of. Where paths meet, a place keeps its symbol only if all agree. The allocator's own
// idea of what is live is not trusted, and each read must find the symbol that it expects.

#include "jit/x64/allocation_checker.h"

#include <fmt/core.h>

namespace tazza::jit {
namespace {

class Checker {
 public:
  Checker(Graph& graph, const Allocation& allocation)
      : graph_(graph),
        allocation_(allocation),
        lifetimes_(allocation.lifetimes),
        atStart_(graph.blocks.size()) {}

  // Symbols only ever get lost, so a fault in an early round would also be one in the last.
  std::string run() {
    checkRegisterUses();
    places_.resize(kRegisterCount + allocation_.slotCount);
    for (Node* node : graph_.blocks[0]->nodes) {
      if (node->op == Op::Parameter) {
        define(node, 0);
      }
    }
    merge(graph_.blocks[0]);
    while (std::exchange(changed_, false) && faults_.empty()) {
      for (const Block* block : graph_.blocks) {
        runBlock(block);
      }
    }
    return faults_;
  }

 private:
  using Places = std::vector<const Node*>;  // The registers, and then the slots.

  static size_t indexOf(const Location& location) {
    return location.index + (location.place == Location::InSlot ? kRegisterCount : 0);
  }
  const Node* read(const Location& location) const {
    return location.place == Location::Immediate ? location.constant : places_[indexOf(location)];
  }

  void complain(const Node* node, const std::string& fault) {
    faults_ += fmt::format("node {} in B{}: {}\n", node->id, node->block->id, fault);
  }
  static std::string nameOf(const Location& location) {
    return fmt::format("{} {}", location.place == Location::InSlot ? "slot" : "register",
                       location.index);
  }
  void expectAt(const Location& location, const Node* value, const Node* user) {
    if (read(location) != value) {
      complain(user, fmt::format("{} does not hold node {}", nameOf(location), value->id));
    }
  }

  void checkRegisterUses() {
    for (const Lifetime& lifetime : lifetimes_.all) {
      for (const Lifetime::Use& use : lifetime.uses) {
        const Register assigned = lifetime.pieceAt(use.position)->assigned;
        if (assigned == kNoRegister ? use.needsRegister
                                    : (assigned >= kXmm0) != lifetime.value->isReal()) {
          complain(lifetime.value, "a use lacks a register of the right kind");
        }
      }
    }
  }

  void runBlock(const Block* block) {
    places_ = atStart_[block->id];
    for (Node* phi : block->phis) {
      define(phi, lifetimes_.startOf(block));
    }
    for (size_t index = 0; index < block->nodes.size(); ++index) {
      runNode(block->nodes[index], lifetimes_.positionOf(block, index));
    }
    const Places atEnd = places_;
    for (const Block* successor : block->successors) {
      places_ = atEnd;
      runEdge(block, successor);
    }
  }

  void runNode(Node* node, Position position) {
    runMovesAt(position);
    runMovesAt(position + kStopOffset);
    for (Node* input : node->inputs) {
      expectAt(allocation_.locationOf(input, position + kReadOffset), input, node);
    }
    if (node->isCall()) {
      wipeRegisters(node);
    }
    if (canCollect(node)) {
      collect(node, position + kStopOffset);
    }
    forEachStateValue(node, [&](Node* value) {
      expectAt(allocation_.locationOf(value, position + kStopOffset), value, node);
    });
    if (node->op == Op::Goto) {
      runMovesAt(position + kWriteOffset);
    } else if (node->op != Op::Parameter && Lifetimes::isAllocated(node)) {
      define(node, position + kWriteOffset);
    }
  }

  void runEdge(const Block* from, const Block* to) {
    const Position start = lifetimes_.startOf(to);
    runMovesAt(start);
    for (Node* phi : to->phis) {
      const Location location = allocation_.locationOf(phi, start);
      expectAt(location, phi->input(to->indexOfPredecessor(from)), phi);
      places_[indexOf(location)] = phi;
    }
    merge(to);
  }

  void runMovesAt(Position position) {
    const std::span<const Move> moves = allocation_.movesAt(position);
    Places moved;
    for (const Move& move : moves) {
      moved.push_back(read(move.from));
    }
    for (size_t index = 0; index < moves.size(); ++index) {
      places_[indexOf(moves[index].to)] = moved[index];
    }
  }

  void define(Node* value, Position position) {
    places_[indexOf(allocation_.locationOf(value, position))] = value;
    if (const int32_t slot = allocation_.slotToFill(value); slot >= 0) {
      places_[indexOf({Location::InSlot, slot})] = value;
    }
  }

  void wipeRegisters(const Node* call) {
    for (int number = 0; number < kRegisterCount; ++number) {
      if (!call->isLeafCall() || !std::ranges::contains(kPreservedRegisters, number)) {
        places_[number] = nullptr;
      }
    }
  }

  void collect(const Node* node, Position position) {
    const auto isReference = [](const Node* value) {
      return value != nullptr && value->kind == Kind::Reference;
    };
    const Places before = places_;
    std::replace_if(places_.begin(), places_.end(), isReference, nullptr);
    for (const Location& location : allocation_.referencesAt(position)) {
      const size_t index = indexOf(location);
      if (!isReference(before[index]) || places_[index] != nullptr) {
        complain(node, "the collector is wrongly told of " + nameOf(location));
      }
      places_[index] = before[index];
    }
  }

  void merge(const Block* block) {
    Places& known = atStart_[block->id];
    if (known.empty()) {
      known = places_;
      changed_ = true;
    }
    for (size_t index = 0; index < known.size(); ++index) {
      if (known[index] != nullptr && known[index] != places_[index]) {
        known[index] = nullptr;
        changed_ = true;
      }
    }
  }

  Graph& graph_;
  const Allocation& allocation_;
  const Lifetimes& lifetimes_;
  std::vector<Places> atStart_;  // By a block's number; empty until an edge has reached it.
  Places places_;
  bool changed_ = false;
  std::string faults_;
};

}  // namespace

std::string checkAllocation(Graph& graph, const Allocation& allocation) {
  return Checker(graph, allocation).run();
}

}  // namespace tazza::jit
