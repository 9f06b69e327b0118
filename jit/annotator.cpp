#include "jit/annotator.h"

#include <algorithm>

#include "vm/core/classes/loader.h"

namespace tazza::jit {
namespace {

const Class* classTestedBy(const Node* test) {
  const bool testsClass = test->test.isTypeTest() || test->input(0)->op == Op::ClassOf;
  return testsClass && test->input(1)->isConstant() ? test->input(1)->metadata<Class>() : nullptr;
}

CodeNote::Purpose purposeOf(const Node* node) {
  switch (node->op) {
    case Op::Guard: return CodeNote::Guard;
    case Op::Branch: return classTestedBy(node) != nullptr ? CodeNote::ClassTest : CodeNote::Plain;
    case Op::Deoptimize: return CodeNote::Exit;
    case Op::Call: return CodeNote::Call;
    case Op::CallRuntime:
    case Op::CallLeaf: return CodeNote::RuntimeCall;
    case Op::ItableLookup: return CodeNote::ItableLookup;
    case Op::LoadField: return CodeNote::FieldRead;
    case Op::StoreField: return CodeNote::FieldWrite;
    case Op::New:
    case Op::NewArray:
    case Op::Box: return CodeNote::Allocation;
    case Op::MonitorEnter: return CodeNote::Lock;
    case Op::MonitorExit: return CodeNote::Unlock;
    case Op::Poll: return CodeNote::Poll;
    case Op::CheckStack: return CodeNote::StackCheck;
    case Op::Unwind: return CodeNote::Unwind;
    default: return CodeNote::Plain;
  }
}

CodeNote::Purpose purposeOutOfLine(const Node* node) {
  switch (node->op) {
    case Op::Guard: return CodeNote::Exit;
    case Op::Switch: return CodeNote::JumpTable;
    default: return CodeNote::SlowPath;
  }
}

}  // namespace

void Annotator::mark(int depth, int bci, int call) {
  origins_.push_back({static_cast<uint32_t>(graph_.nodeCount()),
                      depth > 0 ? latestAtDepth_[depth - 1] : -1, call, bci});
}

void Annotator::enterDecision() {
  if (isOn_) {
    const InlineDecision& decision = decisions_.back();
    latestAtDepth_.resize(decision.depth + 1);
    latestAtDepth_.back() = static_cast<int>(decisions_.size()) - 1;
    mark(decision.depth, decision.bci, latestAtDepth_.back());
  }
}

void Annotator::endBuilding() { nodesBuilt_ = graph_.nodeCount(); }

const Annotator::Origin* Annotator::originOf(const Node* node) const {
  const auto after = std::partition_point(origins_.begin(), origins_.end(), [&](const auto& each) {
    return each.firstNode <= node->id;
  });
  return after != origins_.begin() && node->id < nodesBuilt_ ? &after[-1] : nullptr;
}

CodeNote Annotator::describe(const Node* node, bool isOutOfLine) const {
  CodeNote note;
  note.purpose = isOutOfLine ? purposeOutOfLine(node) : purposeOf(node);
  note.reason = node->reason;
  if (const Origin* origin = originOf(node)) {
    note.within = origin->within;
    note.bci = origin->bci;
    note.call = node->op == Op::Call ? origin->call : -1;
  } else if (!notes_.empty()) {
    note.within = notes_.back().within;
    note.bci = notes_.back().bci;
  }
  switch (note.purpose) {
    case CodeNote::Guard:
    case CodeNote::ClassTest: note.klass = classTestedBy(node); break;
    case CodeNote::Allocation: note.klass = node->type.klass; break;
    case CodeNote::FieldRead:
    case CodeNote::FieldWrite: note.field = node->field; break;
    default: break;
  }
  return note;
}

void Annotator::add(CodeNote note, size_t offset) {
  if (!notes_.empty() && notes_.back().offset == offset) {  // That node needed no code.
    notes_.pop_back();
  }
  note.offset = static_cast<uint32_t>(offset);
  const auto isPlainHere = [&](const CodeNote& each) {
    return each.purpose == CodeNote::Plain && each.within == note.within && each.bci == note.bci;
  };
  if (notes_.empty() || !isPlainHere(note) || !isPlainHere(notes_.back())) {
    notes_.push_back(note);
  }
}

void Annotator::noteUnwinding(size_t offset) {
  if (isOn_) {
    add({.purpose = CodeNote::Unwind}, offset);
  }
}

uint32_t Annotator::newCounter(const Node* call) {
  const Origin* origin =
      isOn_ && events::wanted(events::Detail::CallCounts) ? originOf(call) : nullptr;
  if (origin == nullptr || origin->call < 0) {
    return 0;
  }
  const uint64_t*& counter = decisions_[origin->call].calls;
  if (counter == nullptr) {
    counter = bootLoader().arena.make<uint64_t>();
  }
  return lowAddress(counter);
}

}  // namespace tazza::jit
