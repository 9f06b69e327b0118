// In `for (...) { total.sum += x; }` each load waits for the store before it. If that store is all
// that writes the field in the loop, the load can go before the loop and a phi carry the value
// round. The store stays, so that memory is right wherever the loop ends or deoptimises.

#include "jit/passes/loop_entry.h"
#include "jit/passes/passes.h"

namespace tazza::jit {
namespace {

// The one node in the loop that may write what the load reads; null if there are more.
Node* soleWriter(const Loop& loop, const Node* load) {
  Node* writer = nullptr;
  for (const Block* block : loop.blocks) {
    for (Node* node : block->nodes) {
      const bool isOtherField = node->op == Op::StoreField && node->immediate != load->immediate;
      if (node->effect() == Effect::Acts && (node->memory & load->memory) != 0 && !isOtherField &&
          std::exchange(writer, node) != nullptr) {
        return nullptr;
      }
    }
  }
  return writer;
}

Node* carry(Graph& graph, const Loop& loop, const LoopEntry& entry, Node* load) {
  if (load->op != Op::LoadField || load->pinned || !entry.isInvariant(load->input(0))) {
    return nullptr;
  }
  const Node* store = soleWriter(loop, load);
  if (store == nullptr || store->op != Op::StoreField || store->block->loop != &loop ||
      !loop.alwaysRuns(store->block) || original(store->input(0)) != original(load->input(0)) ||
      store->stored != load->stored) {
    return nullptr;
  }
  const List<Node*>& nodes = load->block->nodes;
  const bool comesFirst = load->block == store->block
                              ? std::find(nodes.begin(), nodes.end(), load) <
                                    std::find(nodes.begin(), nodes.end(), store)
                              : load->block->dominates(store->block);
  if (!comesFirst) {
    return nullptr;
  }
  Node* first = graph.duplicate(load);
  const std::span<Node*> inputs = Zone::array(loop.header->predecessors.size(), store->input(1));
  inputs[loop.header->indexOfPredecessor(entry.block)] = entry.append(first);
  Node* phi = graph.newPhi(loop.header, load->kind, inputs);
  phi->pinned = true;
  return phi;
}

}  // namespace

void carryStoredFields(Graph& graph) {
  bool changed = false;
  for (const Loop* loop : graph.loops) {
    const LoopEntry entry(graph, *loop);
    if (loop->hasIrreducibleCycle()) {
      continue;
    }
    for (const Block* block : loop->blocks) {
      for (size_t index = 0;
           entry.block != nullptr && block->loop == loop && index < block->nodes.size(); ++index) {
        Node* node = block->nodes[index];
        changed |= (node->replacement = carry(graph, *loop, entry, node)) != nullptr;
      }
    }
  }
  if (changed) {
    graph.applyReplacements();
  }
}

}  // namespace tazza::jit
