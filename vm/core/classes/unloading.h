// Unloading classes (JLS 12.7). A loader goes with all its classes, in a full collection that has
// not reached it: heap/loader_marking.h says what reaches one. To the collector, the annex of a
// hidden class is one more loader.
//
// Strong links between metadata lead only to live loaders. The weak ones are cut here before an
// arena is freed, since its addresses will be used again and a stale guard could then match: the
// receivers in profiles, compiled code and what it assumed, the compile queue, the lists of
// subtypes, loader constraints and the module graph.
#pragma once

#include <mutex>

#include "vm/core/heap/tracer.h"
#include "vm/core/threads/safepoint.h"

namespace tazza {

struct Class;
struct Loader;

// For a link from `user`'s metadata to a class that it has not found by name.
void keepLoaded(Loader& user, const Class* klass);

// The compiler follows weak links while it is safe, so it and a full collection take turns by this
// lock. It is fair: a collection waits for one compile at most. The thread is safe.
[[nodiscard]] std::unique_lock<std::mutex> lockUnloading();

// What a full collection needs: no other thread runs, and no compile is under way.
class StoppedWorldAndCompiler {
 public:
  explicit StoppedWorldAndCompiler(Thread& thread);

 private:
  std::unique_lock<std::mutex> unloading_;
  StoppedWorld world_;
};

// Frees the loaders that are not live, and the compiled code that can no longer run. The world is
// stopped, the lock is held, and marking is over, but no object has moved.
void unloadDeadLoaders(const Tracer& marked);

}  // namespace tazza
