// Who asks for a lookup. It is judged from frames and bytecode alone, so both tiers agree.
#pragma once

#include <string>

#include "vm/core/classes/modules.h"
#include "vm/core/threads/thread.h"

namespace tazza::closed_world {

bool isOfJdk(const Module* module);
// Of the JDK's own modules; or an accessor or proxy class, whose code the JDK has written.
bool isOfJdk(const Class* klass);
bool isProxyClass(const Class* klass);

struct Caller {
  bool isProgram = false;          // Only then does a lookup need an entry.
  const Method* method = nullptr;  // Null on a thread that has no such frame.
  int bci = -1;
  const Method* callee = nullptr;  // The library's method that it has called.

  // For a native method: the frame that has called it, or the reflection API above it.
  static Caller of(Thread& thread);
  // For what the JDK does on the program's behalf: the program's newest frame.
  static Caller nearestInProgram(Thread& thread);

  bool passesConstants() const;
  // As in a stack trace.
  std::string describe() const;
};

}  // namespace tazza::closed_world
