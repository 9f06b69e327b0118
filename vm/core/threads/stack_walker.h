// The one walker of Java stacks: for traces, callers, the collector and deoptimisation. The thread
// is the calling one, or the world is stopped.
#pragma once

#include <optional>

#include "vm/core/threads/thread.h"

namespace tazza {

struct Method;
struct Scope;
struct StopPoint;

// Visits the frames as they lie in memory, newest first. A compiled one may hold inlined methods.
class PhysicalFrames {
 public:
  explicit PhysicalFrames(Thread& thread)
      : thread_(&thread), nextFrame_(thread.frame), nextExit_(thread.compiledExit) {}

  bool next();

  // An interpreted or native frame, and where its callee's registers begin (or null).
  Frame* frame = nullptr;
  const Value* calleeRegisters = nullptr;
  // Or else a compiled frame: where it has stopped, and the return address that leads into it.
  const StopPoint* stop = nullptr;
  const uint8_t** returnSlot = nullptr;

 private:
  Thread* thread_;
  Frame* nextFrame_;
  const uint8_t** nextExit_;
  const Value* lastRegisters_ = nullptr;
};

// Visits the methods as Java sees them, inlined and hidden ones included, newest first. A walker
// stays valid while its thread runs Java code above the frames that it has yet to visit.
class StackWalker {
 public:
  explicit StackWalker(Thread& thread) : frames_(thread) {}

  bool next();

  // A reference argument of a method that is making a call, and that will use the argument later.
  Object* liveArgument(int index) const;
  // The objects that it is inside a synchronized block for. Frames keep no record of these; they
  // are read off the handlers that would unlock them, so unstructured locking is not seen.
  std::vector<Object*> lockedObjects() const;

  Method* method = nullptr;
  int bci = 0;  // -1 in a native method.

 private:
  // Nothing if the frame has not kept the register, or its object has been removed.
  std::optional<Object*> referenceIn(int number) const;

  PhysicalFrames frames_;
  const Scope* scope_ = nullptr;  // Null unless the frame is compiled.
};

// The references in all of the thread's frames. Each slot is visited once.
void visitFrameRoots(Thread& thread, RootVisitor& visitor);

}  // namespace tazza
