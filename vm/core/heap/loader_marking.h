// Which loaders a full collection keeps. Their roots are strong only from then on.
//
// The JDK's three loaders are always live. Any other is reached by:
//   - its ClassLoader object, unless it is an annex;
//   - one of its mirrors, and so by each resolved MemberName;
//   - an instance of one of its classes, or a backtrace with one of its methods;
//   - a frame that runs its method, feeds its profile, or runs compiled code that mentions it;
//   - a live loader that has resolved one of its classes.
#pragma once

#include "vm/core/classes/loader.h"
#include "vm/core/heap/object.h"
#include "vm/core/known.h"

namespace tazza {

// In each of these, `marker` is shown the roots of whatever turns out to be live.

// Starts afresh, with the loaders and the compiled code that need no object to keep them.
void markPermanentAndRunningLoaders(RootVisitor& marker);

void markLoader(Loader& loader, RootVisitor& marker);
// For a mirror, a ClassLoader or a Throwable.
void markLoadersNamedBy(Object* object, RootVisitor& marker);

// For each live object.
inline void markLoadersOf(Object* object, RootVisitor& marker) {
  const Class* klass = object->klass();
  if (!klass->loader->isLive) [[unlikely]] {
    markLoader(*klass->loader, marker);
  }
  const auto* belowObject = fromLowAddress<Class>(klass->display[1]);
  if (belowObject == known::Class || belowObject == known::ClassLoader ||
      belowObject == known::Throwable) [[unlikely]] {
    markLoadersNamedBy(object, marker);
  }
}

}  // namespace tazza
