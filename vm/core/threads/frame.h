// Interpreter frames, on each thread's side stack.
//
//   | registers of f0 | registers of f1 | ... ->        <- ... | Frame f1 | Frame f0 | bottom |
//
// A callee's first registers are the caller's outgoing arguments, so a call copies nothing. Native
// methods get a Frame too. Compiled frames live on the native stack instead: whenever compiled code
// calls into the VM it leaves in `Thread::compiledExit` the address of its return address, and when
// the VM calls Java code again, it saves that in an anchor, a Frame with no method.
#pragma once

#include "vm/core/address_space.h"
#include "vm/core/threads/thread.h"

namespace tazza {

struct Instruction;
struct Method;
struct Profile;

struct Frame {
  Method* method;  // Null in an anchor.
  Value* registers;
  union {
    // The instruction being run. Null in a native method, and in one that OSR code has taken over.
    Instruction* pc;
    const uint8_t** savedCompiledExit;  // In an anchor.
  };
  Profile* profile;

  bool isAnchor() const { return method == nullptr; }
  // The anchor at the bottom has no registers, and its `profile` marks it.
  bool isBottom() const { return isAnchor() && profile != nullptr; }
};

// A call is refused unless this much of the side stack is free, counted from the caller's first
// register. The caller, the callee and the frames that one deoptimisation then rebuilds may take
// half a MiB each, and their Frames and anchors a little more. So none needs a check of its own.
constexpr size_t kSideStackSlack = 3 * kMiB / 2 + 64 * kKiB;

// Lays the bottom anchor in fresh memory of at least kSideStackSlack bytes.
inline void initializeSideStack(Thread& thread, void* memory, size_t size) {
  Frame* bottom = reinterpret_cast<Frame*>(static_cast<char*>(memory) + size) - 1;
  *bottom = {nullptr, static_cast<Value*>(memory), {nullptr}, reinterpret_cast<Profile*>(bottom)};
  thread.frame = bottom;
}

inline bool hasRoomForFrame(const Frame* top, const Value* registers) {
  return reinterpret_cast<const char*>(registers) + kSideStackSlack <
         reinterpret_cast<const char*>(top);
}

// Marks where the VM calls Java code. Its `registers` are the first that no frame uses.
class Anchor {
 public:
  explicit Anchor(Thread& thread);
  Anchor(const Anchor&) = delete;
  Anchor& operator=(const Anchor&) = delete;
  ~Anchor() {
    thread_.compiledExit = frame->savedCompiledExit;
    thread_.frame = frame + 1;
  }

  Frame* const frame;

 private:
  Thread& thread_;
};

}  // namespace tazza
