// References into the heap from outside it, other than from threads.
#pragma once

#include <cstdint>

namespace tazza {

struct Loader;
struct Object;

// What a collector does to each root. Slots that hold null may be passed too.
class RootVisitor {
 public:
  virtual void visit(Object** slot) = 0;

 protected:
  ~RootVisitor() = default;
};

// A reference from metadata: a class's mirror, a resolved string, an appendix. Its address is fixed
// and low, so both tiers load it with one instruction. It lives as long as its loader.
struct Root {
  Object* object = nullptr;
  Root* next = nullptr;
};

// Fills `root`, which lies in `loader`'s metadata, and tells the collector of it. Call it once for
// a root. A young collection visits only the roots that still point into the nursery.
void initializeRoot(Loader& loader, Root& root, Object* object);
Root* newRoot(Loader& loader, Object* object);

// Slots with an explicit life, as JNI's global references have. The collector clears a weak one
// when it would clear a phantom reference.
enum class Strength : uint8_t { Strong, Weak };
Object** newGlobalSlot(Object* object, Strength strength);
void deleteGlobalSlot(Object** slot);

}  // namespace tazza
