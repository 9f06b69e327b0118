// The checks behind -XX:+VerifyIR pass a right graph and allocation, and notice each kind of fault.
#include <doctest/doctest.h>

#include "jit/x64/allocation_checker.h"
#include "jit/x64/lowering.h"

namespace tazza::jit {
namespace {

// sum = first + second; call(); return sum * first, with `object` in the call's frame state.
struct Sample {
  Zone zone;
  Graph graph;
  Block* block = graph.blocks[0];
  Node* first = add(Op::Parameter, Kind::Int, {}, 0);
  Node* second = add(Op::Parameter, Kind::Int, {}, 1);
  Node* object = add(Op::Parameter, Kind::Reference, {}, 2);
  Node* sum = add(Op::Add, Kind::Int, {first, second});
  Node* call = add(Op::CallRuntime, Kind::Void, {});
  Node* product = add(Op::Mul, Kind::Int, {sum, first});
  FrameState state{nullptr, nullptr, 0, true, false, {&object, 1}, nullptr};
  List<Block*> order{block};

  Sample() {
    call->state = &state;
    add(Op::Return, Kind::Void, {product});
    graph.analyze();
  }

  Node* add(Op op, Kind kind, std::initializer_list<Node*> inputs, int64_t immediate = 0) {
    Node* node = graph.newNode(op, kind, inputs);
    node->immediate = immediate;
    block->append(node);
    return node;
  }
};

bool mentions(const std::string& faults, const char* words) { return faults.contains(words); }

}  // namespace

TEST_CASE_FIXTURE(Sample, "a graph whose value is used before it is made is reported") {
  CHECK(verifyGraph(graph).empty());
  sum->inputs[1] = product;
  CHECK(mentions(verifyGraph(graph), "an input does not reach it"));
}

TEST_CASE_FIXTURE(Sample, "two live values in one register are reported") {
  Allocation allocation(graph, order);
  CHECK(checkAllocation(graph, allocation).empty());
  allocation.lifetimes.of(second).pieces[0]->assigned =
      allocation.lifetimes.of(first).pieces[0]->assigned;
  CHECK(mentions(checkAllocation(graph, allocation), "does not hold node"));
}

TEST_CASE_FIXTURE(Sample, "a value that stays in a register across a call is reported") {
  Allocation allocation(graph, order);
  allocation.lifetimes.of(object).pieces[0]->assigned = kRbx;
  CHECK(mentions(checkAllocation(graph, allocation), "does not hold node"));
}

TEST_CASE_FIXTURE(Sample, "a reference that the collector is not told of is reported") {
  object->kind = Kind::Long;
  const Allocation allocation(graph, order);
  CHECK(checkAllocation(graph, allocation).empty());
  object->kind = Kind::Reference;
  CHECK(mentions(checkAllocation(graph, allocation), "does not hold node"));
}

TEST_CASE_FIXTURE(Sample, "a number that the collector takes for a reference is reported") {
  const Allocation allocation(graph, order);
  object->kind = Kind::Long;
  CHECK(mentions(checkAllocation(graph, allocation), "the collector is wrongly told"));
}

}  // namespace tazza::jit
