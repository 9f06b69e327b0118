// There are two ways here. A guard fails, and calls the stub: the code is then made not entrant,
// and the failure is noted so that the next compile does not repeat the speculation. Or the code
// was invalidated while the frame waited in a call, and that call returns into the stub.

#include "jit/runtime/deoptimization.h"

#include <algorithm>

#include "interpreter/interpreter.h"
#include "jit/runtime/deoptimization_event.h"
#include "jit/runtime/deoptimization_stress.h"
#include "vm/core/activity.h"
#include "vm/core/code/compiled_code.h"
#include "vm/core/code/liveness.h"
#include "vm/core/code/profile.h"
#include "vm/core/heap/heap.h"
#include "vm/core/threads/frame.h"
#include "vm/core/threads/monitor.h"

namespace tazza::jit {
namespace {

// Undoes any swap of the return address in this slot.
void restoreReturnAddress(Thread& thread, const uint8_t** slot) {
  std::erase_if(thread.swappedReturns, [slot](const SwappedReturn& swapped) {
    if (swapped.slot == slot) {
      *slot = swapped.original;
    }
    return swapped.slot == slot;
  });
}

class Deoptimizer {
 public:
  Deoptimizer(Thread& thread, const uint8_t** returnSlot, const StopPoint& stop, Value callResult)
      : thread_(thread),
        returnSlot_(returnSlot),
        stop_(stop),
        code_(*stop.code),
        callResult_(callResult) {}

  // Whatever can collect happens here, while the frame can still be walked. False if memory ran
  // out.
  bool makeRemovedObjects() {
    const auto removed =
        std::span(code_.removedObjects).subspan(stop_.firstRemovedObject, stop_.removedObjectCount);
    if (removed.empty()) {
      return true;
    }
    const HandleScope scope(thread_);
    const bool hasObjectResult = hasResult() && instruction().resultKind() == Kind::Reference;
    const Handle<Object> result =
        thread_.handle(hasObjectResult ? callResult_.asObject() : nullptr);
    const Handle<Object> exception = thread_.handle(thread_.takeException());
    std::vector<Handle<Object>> made;
    for (const RemovedObject& object : removed) {
      Object* remade = make(object);
      if (remade == nullptr) {  // The heap keeps a little room for what follows its exhaustion.
        thread_.takeException();
        remade = make(object);
      }
      if (!made.emplace_back(thread_.handle(remade))) {
        return false;
      }
    }
    std::transform(made.begin(), made.end(), std::back_inserter(objects_),
                   [](Handle<Object> each) { return each.get(); });
    callResult_ = hasObjectResult ? result.get() : callResult_;
    thread_.exception = exception.get();
    for (size_t index = 0; index < removed.size(); ++index) {
      fill(objects_[index], removed[index]);
    }
    return true;
  }

  // The outermost frame goes at `frame`, with its registers at `registers`.
  void buildFrames(Frame* frame, Value* registers) {
    std::vector<const Scope*> scopes;
    for (const Scope* scope = stop_.scope; scope != nullptr; scope = scope->caller) {
      scopes.push_back(scope);
    }
    for (auto scope = scopes.rbegin(); scope != scopes.rend(); ++scope, --frame) {
      Instruction* pc = &(*scope)->code->at((*scope)->index);
      *frame = {(*scope)->code->method, registers, {pc}, (*scope)->profile};
      thread_.frame = frame;
      registers += pc->b;
    }
    const ValueSource* source = code_.values.data() + stop_.firstValue;
    frame = thread_.frame;
    for (const Scope* scope : scopes) {
      forEachFrameRegister(*scope->code, scope->index, stop_.underWay || scope != stop_.scope,
                           [&](uint32_t number) { frame->registers[number] = read(*source++); });
      // Entering a lock that the thread holds already cannot block.
      if (scope->lockIsOwed) {
        monitorEnterUncontended(thread_, frame->registers[scope->code->lockRegister()].asObject());
      }
      ++frame;
    }
    noteFailure(*thread_.frame);
    if (events::wanted()) {
      publishDeoptimization(thread_, stop_);
    }
    if (hasResult()) {
      thread_.frame->registers[instruction().a] = callResult_;
    }
    thread_.frame->pc += stop_.underWay && !thread_.hasException() ? 1 : 0;
  }

 private:
  const Instruction& instruction() const { return stop_.scope->code->at(stop_.scope->index); }
  bool hasResult() const {
    return stop_.underWay && !thread_.hasException() && instruction().resultKind() != Kind::Void;
  }

  Value read(ValueSource source) const {
    return source.place == ValueSource::RemovedObject ? objects_[source.index]
                                                      : readValue(code_, returnSlot_, source);
  }

  Object* make(const RemovedObject& object) {
    if (object.cache) {
      const Value value = read(object.parts[0].source);
      const int64_t number =
          object.parts[0].type == BasicType::Long ? value.asLong() : value.asInt();
      auto* cache = static_cast<Array*>(read(*object.cache).asObject());
      if (number >= object.leastCached && number < int64_t{object.leastCached} + cache->length) {
        return cache->at(static_cast<int32_t>(number - object.leastCached));
      }
    }
    return object.klass->isArray() ? newArray(thread_, object.klass, object.length)
                                   : newInstance(thread_, object.klass);
  }

  // No other thread has seen the object, so locking it cannot block.
  void fill(Object* object, const RemovedObject& removed) {
    for (const RemovedObject::Part& part : removed.parts) {
      storeValue(&object->field<char>(part.offset), part.type, read(part.source));
    }
    for (int32_t locks = read(removed.locks).asInt(); locks > 0; --locks) {
      monitorEnterUncontended(thread_, object);
    }
  }

  // Most failures need no note: running the instruction updates its profile, or marks it as
  // throwing.
  void noteFailure(const Frame& frame) {
    const Code& source = *stop_.scope->code;
    const uint32_t index = stop_.scope->index;
    const Class* culprit = nullptr;
    if (stop_.reason == DeoptReason::Intrinsic) {
      source.addNote(index, kIntrinsicFailed);
    } else if (stop_.reason == DeoptReason::HoistedGuard) {
      source.addNote(index, source.hasNote(index, kHoistingFailedOnce) ? kHoistingFailed
                                                                       : kHoistingFailedOnce);
    } else if (stop_.reason == DeoptReason::LoopBounds) {
      source.addNote(index,
                     source.hasNote(index, kBoundsFailedOnce) ? kBoundsFailed : kBoundsFailedOnce);
    } else if (stop_.reason == DeoptReason::UntakenBranch) {
      source.addNote(index, kRareWayTaken);
    } else if (stop_.reason == DeoptReason::UnseenReceiver) {
      source.addNote(index, kGuardFailed);
      frame.profile->site(frame.pc->y).guardFailed = 1;
      culprit = frame.registers[frame.pc->b].asObject()->klass();
    }
    // The code is right to keep other threads out of a class that is being initialised.
    if (stop_.reason != DeoptReason::Uninitialized && stop_.reason != DeoptReason::Stress) {
      makeNotEntrant(&code_, stop_.reason, source.method, source.bcis[index], culprit);
    }
  }

  Thread& thread_;
  const uint8_t** returnSlot_;
  const StopPoint& stop_;
  CompiledCode& code_;
  Value callResult_;
  std::vector<Object*> objects_;
};

}  // namespace

Return deoptimize(Thread& thread, Value callResult) {
  std::optional<ActivityTimer> timer(Activity::Deoptimizing);
  const uint8_t** slot = thread.compiledExit;
  restoreReturnAddress(thread, slot);
  StopPoint stop = *findStopPoint(*slot);
  stop.reason = takeStressedDeoptimization() ? DeoptReason::Stress : stop.reason;
  Deoptimizer deoptimizer(thread, slot, stop, callResult);
  const bool hasObjects = deoptimizer.makeRemovedObjects();
  restoreReturnAddress(thread, slot);

  // From here on, the stack walker no longer sees the compiled frame.
  const uint8_t** callerSlot = thread.compiledExit = slot + 1 + stop.code->frameWords;
  if (!hasObjects) {
    return {{}, callerSlot};
  }
  // OSR code hands the frame back to the interpreter that it took it from, so that cycles of
  // entering and leaving do not pile up.
  if (stop.code->loopIndex >= 0) {
    deoptimizer.buildFrames(thread.frame, thread.frame->registers);
    return {{}, callerSlot};
  }
  const Anchor anchor(thread);
  deoptimizer.buildFrames(anchor.frame - 1, anchor.frame->registers);
  timer.reset();
  return {interpreter::run(thread), callerSlot};
}

}  // namespace tazza::jit
