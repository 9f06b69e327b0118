#include "vm/core/threads/stack_walker.h"

#include <algorithm>
#include <utility>

#include "vm/core/code/compiled_code.h"
#include "vm/core/code/liveness.h"
#include "vm/core/fatal.h"
#include "vm/core/threads/frame.h"

namespace tazza {
namespace {

const uint8_t* realReturnAddress(const Thread& thread, const uint8_t** slot) {
  if (reinterpret_cast<uintptr_t>(*slot) != kLazyDeoptimizationEntry) {
    return *slot;
  }
  return std::find_if(thread.swappedReturns.begin(), thread.swappedReturns.end(),
                      [slot](const SwappedReturn& each) { return each.slot == slot; })
      ->original;
}

void visitCompiledFrame(const StopPoint& stop, const uint8_t** returnSlot, RootVisitor& visitor) {
  auto* words = reinterpret_cast<Value*>(returnSlot);
  for (const int16_t word :
       std::span(stop.code->referenceWords).subspan(stop.firstReference, stop.referenceCount)) {
    visitor.visit(words[word].objectSlot());
  }
}

void visitNativeFrame(const Frame& frame, RootVisitor& visitor) {
  for (int index = 0; index < frame.method->argumentCount; ++index) {
    if (frame.method->argumentKind(index) == Kind::Reference) {
      visitor.visit(frame.registers[index].objectSlot());
    }
  }
}

// The arguments of a call are the callee's if it has a frame here, and it may have overwritten
// them.
void visitInterpretedFrame(const Frame& frame, const Value* calleeRegisters, RootVisitor& visitor) {
  Code& code = *frame.method->code;
  const auto limit = calleeRegisters != nullptr
                         ? static_cast<uint32_t>(calleeRegisters - frame.registers)
                         : code.registerCount;
  livenessOf(code).referencesAt(code.indexOf(frame.pc)).forEachBelow(limit, [&](uint32_t number) {
    visitor.visit(frame.registers[number].objectSlot());
  });
}

// The MonitorExit that the handler begins with, once it has put the exception away; or null.
const Instruction* unlockingOf(Code& code, const Handler& handler) {
  const Instruction* first = &code.at(handler.target);
  while (first->current() == Opcode::Move || first->current() == Opcode::Loop) {
    ++first;
  }
  return first->current() == Opcode::MonitorExit ? first : nullptr;
}

}  // namespace

bool PhysicalFrames::next() {
  frame = nullptr;
  for (;;) {
    // A run of compiled frames ends with a return into the stub that entered it.
    stop = nextExit_ != nullptr ? findStopPoint(realReturnAddress(*thread_, nextExit_)) : nullptr;
    if (stop != nullptr) {
      returnSlot = nextExit_;
      nextExit_ += 1 + stop->code->frameWords;
      return true;
    }
    nextExit_ = nullptr;
    if (nextFrame_->isBottom()) {
      return false;
    }
    Frame* current = nextFrame_++;
    calleeRegisters = std::exchange(lastRegisters_, current->registers);
    if (current->isAnchor()) {
      nextExit_ = current->savedCompiledExit;
    } else if (current->pc != nullptr || current->method->is(kNative)) {
      frame = current;
      return true;
    }
  }
}

bool StackWalker::next() {
  scope_ = scope_ != nullptr ? scope_->caller : nullptr;
  if (scope_ == nullptr) {
    if (!frames_.next()) {
      return false;
    }
    if (const Frame* frame = frames_.frame) {
      method = frame->method;
      Code* code = method->code.load(std::memory_order_relaxed);
      bci = frame->pc != nullptr ? code->bcis[code->indexOf(frame->pc)] : -1;
      return true;
    }
    scope_ = frames_.stop->scope;
  }
  method = scope_->code->method;
  bci = scope_->code->bcis[scope_->index];
  return true;
}

// A compiled frame says where its registers are, for the sake of deoptimisation.
std::optional<Object*> StackWalker::referenceIn(int number) const {
  if (scope_ == nullptr) {
    return frames_.frame->registers[number].asObject();
  }
  const StopPoint& stop = *frames_.stop;
  const ValueSource* next = stop.code->values.data() + stop.firstValue;
  const ValueSource* found = nullptr;
  for (const Scope* scope = stop.scope; scope != scope_->caller; scope = scope->caller) {
    forEachFrameRegister(*scope->code, scope->index, stop.underWay || scope != stop.scope,
                         [&](int each) {
                           found = scope == scope_ && each == number ? next : found;
                           ++next;
                         });
  }
  if (found == nullptr || found->place == ValueSource::RemovedObject) {
    return std::nullopt;
  }
  return readValue(*stop.code, frames_.returnSlot, *found).asObject();
}

Object* StackWalker::liveArgument(int index) const {
  const std::optional<Object*> argument = referenceIn(index);
  require(argument.has_value(), "a compiled frame has not kept an argument");
  return argument.value_or(nullptr);
}

std::vector<Object*> StackWalker::lockedObjects() const {
  std::vector<Object*> locked;
  if (method->is(kNative)) {
    return locked;
  }
  Code& code = *method->code;
  const uint32_t index = scope_ != nullptr ? scope_->index : code.indexOf(frames_.frame->pc);
  for (const Handler& handler : code.handlers) {
    const Instruction* exit = handler.covers(index) ? unlockingOf(code, handler) : nullptr;
    if (exit != nullptr && livenessOf(code).referencesAt(index).contains(exit->b)) {
      if (Object* object = referenceIn(exit->b).value_or(nullptr)) {
        locked.push_back(object);
      }
    }
  }
  return locked;
}

void visitFrameRoots(Thread& thread, RootVisitor& visitor) {
  for (PhysicalFrames frames(thread); frames.next();) {
    if (frames.stop != nullptr) {
      visitCompiledFrame(*frames.stop, frames.returnSlot, visitor);
    } else if (frames.frame->pc == nullptr) {
      visitNativeFrame(*frames.frame, visitor);
    } else {
      visitInterpretedFrame(*frames.frame, frames.calleeRegisters, visitor);
    }
  }
}

}  // namespace tazza
