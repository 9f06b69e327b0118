// The class hierarchy, and what compiled code has assumed about it.
//
// The compiler may assume that a call has one possible target among the classes loaded so far. A
// class that breaks this invalidates the code, on every thread's stack, before anyone can use it.
#pragma once

#include <span>

#include "vm/core/classes/class.h"

namespace tazza {

struct CompiledCode;

// Enters a new class in its supertypes' lists. Call it once the class has its vtable and before it
// has a name in any loader. It may stop the world, so the caller holds no plain mutex.
void addToHierarchy(Thread& thread, Class* klass);

// A call site's target has changed: invalidates the code that took it for a constant.
void callSiteChanged(Thread& thread, Object* callSite);

// On every instance of `context`, a call of `resolved` selects `target`.
struct Assumption {
  Class* context;
  Method* resolved;
  Method* target;
};

// Class hierarchy analysis: the only method that the call can select now, or null.
Method* findUniqueTarget(Class* context, Method* resolved);
// The only class that implements `interface` without inheriting it, or null.
Class* findUniqueImplementor(Class* interface);

// Registers the code's assumptions and makes it the method's code, unless one of them has been
// broken since the compiler made it.
[[nodiscard]] bool installIfValid(CompiledCode* code, std::span<const Assumption> assumptions);

// In a full collection: forgets the dead classes, and the assumptions of dead code.
void sweepHierarchy();

}  // namespace tazza
