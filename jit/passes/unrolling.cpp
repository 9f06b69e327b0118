// A short loop spends much of its time on its test and its jump. So a counted one gets a second
// loop before it, which does several iterations at once for as long as all of them would pass the
// test. The loop itself stays, to do the rest. Only its phis hear of the new one, so nothing after
// the loop has to change.

#include "jit/passes/counted_loop.h"
#include "jit/passes/passes.h"
#include "vm/core/flags.h"

namespace tazza::jit {
namespace {

constexpr int kMostCopies = 8;
// The new loop should go round at least this often, to pay for the second loop's exit.
constexpr double kLeastUnrolledTrips = 4;
// Iterations for each entry into the compiled code.
constexpr double kLeastFrequency = 16;

int copiesFor(const Loop& loop, const LoopEntry& entry) {
  int64_t size = 0;
  for (const Block* block : loop.blocks) {
    for (const Node* node : block->nodes) {
      if (node->isCall() ||
          (node->state != nullptr && node->op != Op::Guard && node->op != Op::Poll)) {
        return 1;
      }
      size += node->op != Op::Refine && node->op != Op::Goto && node != loop.header->last() ? 1 : 0;
    }
  }
  int copies = loop.header->frequency >= kLeastFrequency ? kMostCopies : 1;
  while (copies > 1 &&
         (copies * size > flags.LoopUnrollLimit || entry.trips() < kLeastUnrolledTrips * copies)) {
    copies /= 2;
  }
  return copies;
}

class Unroller {
 public:
  Unroller(Graph& graph, const Loop& loop, int copies)
      : graph_(graph),
        loop_(loop),
        copies_(copies),
        nodes_(Zone::array<Node*>(graph.nodeCount())),
        blocks_(Zone::array<Block*>(graph.blocks.size())) {}

  void run(const LoopEntry& entry, const CountedLoop& counted) {
    Block* header = loop_.header;
    Block* top = graph_.newBlock(header->frequency / copies_);
    Block* rest = graph_.newBlock(entry.block->frequency);
    Block* body = graph_.newBlock(top->frequency);
    const size_t entryEdge = header->indexOfPredecessor(entry.block);
    entry.block->successors.clear();
    Graph::link(entry.block, top);
    for (Node* phi : header->phis) {
      Node* copy = graph_.newPhi(top, phi->kind, std::array{phi->input(entryEdge), phi});
      copy->pinned = true;
      copy->type = phi->type;
      nodes_[phi->id] = phi->inputs[entryEdge] = copy;
    }
    top->append(graph_.newTest(Op::Branch, Kind::Void,
                               {{counted.rises() ? Relation::Less : Relation::Greater},
                                copyOf(counted.counter),
                                nearerLimit(entry, counted)}));
    Graph::link(top, body);
    Graph::link(top, rest);
    rest->append(graph_.newNode(Op::Goto, Kind::Void));
    rest->successors = {header};
    header->predecessors[entryEdge] = rest;

    body->append(graph_.newNode(Op::Goto, Kind::Void));
    for (int copy = 0; copy < copies_; ++copy) {
      body = copyIteration(body, copy == 0);
      advancePhis(1 - entryEdge);
    }
    Graph::link(body, top);
    for (size_t index = 0; index < top->phis.size(); ++index) {
      top->phis[index]->inputs[1] = copyOf(header->phis[index]);
    }
    loop_.scaleFrequencies(copies_ / 2.0 / entry.trips());
  }

 private:
  // While the counter is short of this, the next `copies_` values all pass the loop's own test.
  Node* nearerLimit(const LoopEntry& entry, const CountedLoop& counted) const {
    const bool rises = counted.rises();
    Node* limit = entry.binary(Op::Add, counted.furthest(entry),
                               (rises ? 1 : -1) - (copies_ - 1) * counted.step->immediate);
    Node* never = graph_.longConstant(rises ? INT32_MIN : INT32_MAX);
    return entry.convert(
        entry.select({{rises ? Relation::Less : Relation::Greater}, limit, never}, never, limit),
        Kind::Int);
  }

  // Returns the copy of the latch. It ends with a jump, as `from` does, that has no target yet.
  Block* copyIteration(Block* from, bool polls) {
    states_.clear();
    for (const Block* block : loop_.blocks) {
      Block* copy = blocks_[block->id] = graph_.newBlock(block->frequency / copies_);
      if (block != loop_.header) {
        copyMerge(block, copy);
      }
      for (Node* node : block->nodes) {
        if (node == loop_.header->last()) {
          copy->append(graph_.newNode(Op::Goto, Kind::Void));
        } else if (polls || node->op != Op::Poll) {
          copy->append(clone(node));
        }
      }
    }
    for (const Block* block : loop_.blocks) {
      for (const Block* next : block->successors) {
        if (next->loop == &loop_ && next != loop_.header) {
          blocks_[block->id]->successors.push_back(blocks_[next->id]);
        }
      }
    }
    Graph::link(from, blocks_[loop_.header->id]);
    return blocks_[loop_.latches[0]->id];
  }

  void copyMerge(const Block* block, Block* copy) {
    for (const Block* predecessor : block->predecessors) {
      copy->predecessors.push_back(blocks_[predecessor->id]);
    }
    for (const Node* phi : block->phis) {
      copy->phis.emplace_back(clone(phi))->block = copy;
    }
  }

  // All at once, since one phi may feed another.
  void advancePhis(size_t backEdge) {
    List<Node*> values;
    for (const Node* phi : loop_.header->phis) {
      values.push_back(copyOf(phi->input(backEdge)));
    }
    for (size_t index = 0; index < values.size(); ++index) {
      nodes_[loop_.header->phis[index]->id] = values[index];
    }
  }

  Node* copyOf(Node* node) const {
    return node->id < nodes_.size() && nodes_[node->id] != nullptr ? nodes_[node->id] : node;
  }

  std::span<Node*> copiesOf(std::span<Node*> values) const {
    const std::span<Node*> copies = Zone::copy(values);
    std::transform(values.begin(), values.end(), copies.begin(),
                   [this](Node* value) { return copyOf(value); });
    return copies;
  }

  Node* clone(const Node* node) {
    Node* copy = graph_.duplicate(node);
    copy->inputs = copiesOf(node->inputs);
    copy->state = clone(node->state);
    copy->removed = clone(node->removed);
    if (copy->op == Op::Refine) {
      copy->proof = nullptr;
    }
    return nodes_[node->id] = copy;
  }

  FrameState* clone(const FrameState* state) {
    if (state == nullptr) {
      return nullptr;
    }
    const auto known = std::find_if(states_.rbegin(), states_.rend(),
                                    [state](const auto& pair) { return pair.first == state; });
    if (known != states_.rend()) {
      return known->second;
    }
    auto* copy = Zone::make<FrameState>(*state);
    copy->values = copiesOf(state->values);
    copy->caller = clone(state->caller);
    return states_.emplace_back(state, copy).second;
  }

  RemovedState* clone(const RemovedState* object) {
    if (object == nullptr) {
      return nullptr;
    }
    const std::span<RemovedState::Part> parts = Zone::copy(object->parts);
    for (RemovedState::Part& part : parts) {
      part.value = copyOf(part.value);
    }
    return Zone::make<RemovedState>(object->allocation, copyOf(object->locks), parts,
                                    clone(object->next));
  }

  Graph& graph_;
  const Loop& loop_;
  int copies_;
  // What stands for each of the loop's own in the copy that is being made.
  std::span<Node*> nodes_;
  std::span<Block*> blocks_;
  List<std::pair<const FrameState*, FrameState*>> states_;
};

}  // namespace

void unrollLoops(Graph& graph) {
  bool changed = false;
  for (const Loop* loop : graph.loops) {
    const LoopEntry entry(graph, *loop);
    const auto counted = findSimpleCounter(*loop, entry);
    if (const int copies = counted ? copiesFor(*loop, entry) : 1; copies > 1) {
      Unroller(graph, *loop, copies).run(entry, *counted);
      changed = true;
    }
  }
  if (changed) {
    graph.analyze();
    simplifyControlFlow(graph);
    numberValues(graph);
  }
}

}  // namespace tazza::jit
