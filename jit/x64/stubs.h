// The machine code that joins compiled code to the rest of the VM. It is written once, at start-up.
#pragma once

#include <array>
#include <cstdint>

#include "vm/core/threads/thread.h"

namespace tazza {
struct Method;
}

namespace tazza::jit {

// Runtime functions that compiled code calls without losing a register. Their arguments are in rcx
// and rax, and their result is in rax.
enum class SlowPath : uint8_t {
  Poll,
  CheckStack,
  New,
  NewArray,
  MonitorEnter,
  MonitorExit,
  Select,
  IsSubtype,
  Recompile,
  Count
};

struct Stubs {
  // Calls compiled code from C++.
  Value (*enter)(Thread* thread, Method* method, uintptr_t entry, const Value* arguments);
  // Calls the RuntimeFunction in r10 with the arguments of a Java call.
  uintptr_t callRuntime;
  // Called where a guard fails. Returns to the frame's caller.
  uintptr_t deoptimize;
  // Sets the zero flag if the class in rax is a subtype of that in rcx.
  uintptr_t isSubtype;
  std::array<uintptr_t, static_cast<size_t>(SlowPath::Count)> slowPaths;

  uintptr_t slowPath(SlowPath path) const { return slowPaths[static_cast<size_t>(path)]; }
};

inline Stubs stubs;

// Also writes kInterpreterEntry and kLazyDeoptimizationEntry, so it comes before any other code.
void generateStubs();

}  // namespace tazza::jit
