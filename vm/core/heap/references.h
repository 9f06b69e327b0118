// java.lang.ref, for both collections. While it traces, a collection sets aside each Reference
// instead of following its referent. Once all that is strongly reachable is known, the references
// are settled from the strongest kind to the weakest, and those whose referents have died go on the
// pending list, which the library's Reference Handler thread empties.
#pragma once

#include <vector>

#include "vm/core/heap/tracer.h"

namespace tazza {

class ReferenceProcessor {
 public:
  // A soft reference holds its referent if that was used at most this long before the last
  // collection. A negative time clears them all.
  explicit ReferenceProcessor(int64_t softLifeMillis) : softLifeMillis_(softLifeMillis) {}

  // Sets the reference aside. False if the tracer must treat its referent as any other field.
  bool discover(Object* reference);

  // Call it once the tracer has reached all that it can.
  void process(Tracer& tracer);

 private:
  bool isRecentlyUsed(Object* softReference) const;

  int64_t softLifeMillis_;
  std::vector<Object*> weak_;  // And soft.
  std::vector<Object*> final_;
  std::vector<Object*> phantom_;
};

void visitPendingReferences(RootVisitor& visitor);

// After each collection: advances the soft references' clock and wakes the Reference Handler.
void announceCollection();

}  // namespace tazza
