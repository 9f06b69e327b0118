// A method in register form, with what running it has taught us. Its instructions follow it in
// memory. See instruction.h for the form itself.
#pragma once

#include <atomic>
#include <span>

#include "vm/core/classes/class.h"
#include "vm/core/code/instruction.h"

namespace tazza {

struct Liveness;
struct Profile;

// On an exception the handler finds it in register `Code::stackBase`.
struct Handler {
  uint32_t start;
  uint32_t end;
  uint32_t target;
  uint16_t catchType;  // A pool index; 0 catches everything.

  bool covers(uint32_t index) const { return start <= index && index < end; }
};

// What has happened at an instruction, so that the compiler does not repeat a failed speculation.
enum Note : uint8_t {
  kThrew = 1,            // An exception came from it or through it.
  kIntrinsicFailed = 2,  // The call needs its real target.
  // At a loop's head. The first failure of a hoisted check may only mean that the profile was
  // young.
  kHoistingFailedOnce = 4,
  kHoistingFailed = 8,
  kBoundsFailedOnce = 16,
  kBoundsFailed = 32,
  kGuardFailed = 64,   // In some profile, the call has met a receiver that compiled code left out.
  kRareWayTaken = 128  // The branch has gone a way that compiled code left out.
};

struct alignas(8) Code {
  // The interpreter's call path reads these.
  Profile* profile = nullptr;  // For callers that have none of their own: see profile.h.
  uint32_t calls = 0;
  uint32_t nextTick = 0;  // The count of calls at which the interpreter next looks at the heat.
  uint32_t registerCount = 0;

  Method* method = nullptr;
  uint32_t length = 0;
  uint32_t bytecodeSize = 0;
  uint32_t siteCount = 0;
  uint16_t stackBase = 0;
  const uint16_t* bcis = nullptr;
  std::atomic<uint8_t>* notes = nullptr;
  std::span<const Handler> handlers;  // The first that covers an instruction and matches wins.
  std::atomic<const Liveness*> liveness = nullptr;

  // When to compile: see interpreter/tiering.cpp.
  uint32_t loopHeat = 0;
  uint32_t compileAtHeat = 0;  // But not before CompileThreshold, which an image must not hold.
  uint32_t callsAtLastLoopTick = 0;
  uint16_t loopTicksInThisCall = 0;
  uint8_t invalidations = 0;
  // 1 if one of its own sites is polymorphic, 2 if a callee's is, and so on; 0 if none is known to
  // be near. Only a method that has one is worth a context: see profile.h.
  uint8_t distanceToPolymorphism = 0;
  std::atomic<bool> queued = false;      // For a compile of the whole method.
  std::atomic<bool> loopQueued = false;  // For OSR.
  bool uncompilable = false;
  bool isVeryHot = false;            // Its provisional code has used up its entries.
  CompiledCode* compiled = nullptr;  // What `Method::entry` leads to.

  Instruction* instructions() { return reinterpret_cast<Instruction*>(this + 1); }
  Instruction& at(uint32_t index) { return instructions()[index]; }
  uint32_t indexOf(const Instruction* pc) { return static_cast<uint32_t>(pc - instructions()); }

  // Of a synchronized method: the register that holds what it has locked.
  uint16_t lockRegister() const { return stackBase - 1; }
  uint32_t heat() const { return calls + loopHeat; }
  bool hasNote(uint32_t index, Note note) const {
    return (notes[index].load(std::memory_order_relaxed) & note) != 0;
  }
  void addNote(uint32_t index, Note note) const {
    if (!hasNote(index, note)) {
      notes[index].fetch_or(note, std::memory_order_relaxed);
    }
  }
};

// Translates the method, which is neither native nor abstract. Any thread may, running or safe.
// Null if it needs more registers or instructions than the form has room for.
Code* translate(Method* method);

inline Code* codeOf(Method* method) {
  Code* code = method->code.load(std::memory_order_acquire);
  return code != nullptr ? code : translate(method);
}

// The arguments of a call instruction, without any appendix.
struct CallShape {
  const Signature* signature;
  bool hasReceiver;

  int count() const {
    return static_cast<int>(signature->parameters.size()) + (hasReceiver ? 1 : 0);
  }
  Kind kindAt(int index) const {
    const int parameter = hasReceiver ? index - 1 : index;
    return parameter < 0 ? Kind::Reference : kindOf(signature->parameters[parameter]);
  }
};
CallShape shapeOf(const Code& code, const Instruction& call);

// Calls `visit(register, kind)` for each register that the instruction reads.
template <typename Visit>
void forEachInput(const Code& code, const Instruction& instruction, Visit visit) {
  const OpcodeInfo& info = instruction.info();
  if (info.flow == Flow::Call) {
    const CallShape shape = shapeOf(code, instruction);
    for (int index = 0; index < shape.count(); ++index) {
      visit(instruction.b + index, shape.kindAt(index));
    }
    return;
  }
  const auto operand = [&](uint32_t number, OpcodeInfo::Operand role) {
    if (role != OpcodeInfo::No) {
      visit(number, instruction.kindOf(role));
    }
  };
  operand(instruction.a, info.a);
  operand(instruction.b, info.b);
  operand(instruction.c, info.c);
  const Opcode opcode = instruction.current();
  if (opcode == Opcode::MovePair) {
    visit(instruction.c, static_cast<Kind>(instruction.x));
  } else if (opcode == Opcode::LinkNewMultiArray || opcode == Opcode::NewMultiArray) {
    for (uint32_t index = 0; index < instruction.y; ++index) {
      visit(instruction.b + index, Kind::Int);
    }
  }
}

// Calls `visit(register)` for each register that the instruction writes.
template <typename Visit>
void forEachOutput(const Instruction& instruction, Visit visit) {
  if (instruction.resultKind() != Kind::Void) {
    visit(instruction.a);
  }
  if (instruction.current() == Opcode::MovePair) {
    visit(instruction.a + 1);
  }
}

// Calls `visit(index)` for each instruction that can run next, handlers apart.
template <typename Visit>
void forEachSuccessor(Code& code, uint32_t index, Visit visit) {
  const Instruction& instruction = code.at(index);
  switch (instruction.info().flow) {
    case Flow::Branch:
      visit(index + 1);
      visit(index + instruction.x);
      break;
    case Flow::Jump: visit(index + instruction.x); break;
    case Flow::Switch:
      for (const SwitchTable::Case& each : instruction.linked<SwitchTable>()->cases) {
        visit(index + each.distance);
      }
      break;
    case Flow::Exit:
    case Flow::Throw: break;
    default: visit(index + 1);
  }
}

// Calls `visit(handler)`, in order, for each handler that an exception here could reach.
template <typename Visit>
void forEachHandler(Code& code, uint32_t index, Visit visit) {
  if (code.handlers.empty() || !code.at(index).canThrow()) {
    return;
  }
  for (const Handler& handler : code.handlers) {
    if (handler.covers(index)) {
      visit(handler);
      if (handler.catchType == 0) {
        return;
      }
    }
  }
}

}  // namespace tazza
