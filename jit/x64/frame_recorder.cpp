#include "jit/x64/frame_recorder.h"

namespace tazza::jit {
namespace {

int16_t wordOf(const Location& location) {
  return static_cast<int16_t>(location.place == Location::InRegister ? savedWordOf(location.index)
                                                                     : 1 + location.index);
}

}  // namespace

FrameRecorder::FrameRecorder(Compilation& compilation, const Allocation& allocation)
    : compilation_(compilation),
      code_(*compilation.result),
      allocation_(allocation),
      constantIndices_(Zone::array<int16_t>(compilation.graph.nodeCount(), -1)) {
  checked(allocation.slotCount + 1);
}

void FrameRecorder::record(Node* node, Position position, uintptr_t returnAddress) {
  node_ = node;
  position_ = position + kStopOffset;
  const List<Location>& references = allocation_.referencesAt(position_);
  StopPoint stop{
      &code_,
      scopeOf(node->state),
      static_cast<uint32_t>(returnAddress),
      static_cast<uint32_t>(code_.referenceWords.size()),
      static_cast<uint32_t>(code_.values.size()),
      static_cast<uint32_t>(code_.removedObjects.size()),
      static_cast<uint16_t>(references.size()),
      0,
      node->state->underWay,
      node->op == Op::Guard || node->op == Op::Deoptimize ? node->reason : DeoptReason::Exception};
  for (const Location& location : references) {
    code_.referenceWords.push_back(wordOf(location));
  }
  for (const FrameState* state = node->state; state != nullptr; state = state->caller) {
    for (Node* value : state->values) {
      code_.values.push_back(sourceOf(value));
    }
  }
  for (const RemovedState* object = node->removed; object != nullptr; object = object->next) {
    recordRemovedObject(*object);
    ++stop.removedObjectCount;
  }
  code_.stops.push_back(stop);
}

const Scope* FrameRecorder::scopeOf(FrameState* state) {
  if (state != nullptr && state->scope == nullptr) {
    state->scope = &code_.scopes.emplace_back(Scope{state->code, state->profile, state->index,
                                                    state->lockIsOwed, scopeOf(state->caller)});
  }
  return state != nullptr ? state->scope : nullptr;
}

ValueSource FrameRecorder::sourceOf(Node* value) {
  if (Lifetimes::isAllocated(value)) {
    return {ValueSource::Word, wordOf(allocation_.locationOf(value, position_))};
  }
  if (value->op == Op::Removed) {
    size_t index = 0;
    for (const RemovedState* object = node_->removed; object->allocation != value;
         object = object->next) {
      ++index;
    }
    return {ValueSource::RemovedObject, checked(index)};
  }
  int16_t& index = constantIndices_[value->id];
  if (index < 0) {
    index = checked(code_.constants.size());
    code_.constants.push_back(
        value->isConstant() ? value->constant()
                            : Value(reinterpret_cast<int64_t>(compilation_.broker.keep(value))));
  }
  return {value->isConstant() ? ValueSource::Constant : ValueSource::Root, index};
}

void FrameRecorder::recordRemovedObject(const RemovedState& object) {
  const Node* allocation = object.allocation;
  Class* klass = allocation->type.klass;
  RemovedObject removed{klass, 0,  sourceOf(object.locks),
                        {},    {}, static_cast<int32_t>(allocation->immediate)};
  if (klass->isArray()) {
    removed.length = original(allocation->input(0))->constant().asInt();
  } else if (!allocation->inputs.empty()) {
    removed.cache = sourceOf(allocation->input(1));
  }
  for (const RemovedState::Part& part : object.parts) {
    removed.parts.push_back({part.offset, part.stored, sourceOf(part.value)});
  }
  code_.removedObjects.push_back(std::move(removed));
}

int16_t FrameRecorder::checked(size_t index) {
  if (index > ValueSource::kMaxIndex) {
    compilation_.failure = "more than 8,191 spill slots or constants";
    return 0;
  }
  return static_cast<int16_t>(index);
}

}  // namespace tazza::jit
