#include "vm/core/heap/roots.h"

#include <deque>
#include <mutex>
#include <vector>

#include "vm/core/classes/loader.h"
#include "vm/core/code/code_roots.h"
#include "vm/core/heap/intern_table.h"
#include "vm/core/heap/references.h"
#include "vm/core/heap/root_set.h"
#include "vm/core/heap/spaces.h"
#include "vm/core/threads/monitor.h"
#include "vm/core/threads/stack_walker.h"
#include "vm/core/threads/thread_list.h"

namespace tazza {
namespace {

struct GlobalSlot {
  Object* object;  // Null while the slot is free.
  Strength strength;
};

// The collector reads these without the mutex, since only running threads change them.
struct RootTables {
  std::mutex mutex;
  std::vector<Root*> youngRoots;   // Includes every Root that points into the nursery.
  std::deque<GlobalSlot> globals;  // A deque's elements never move.
  std::vector<GlobalSlot*> freeGlobals;
};
RootTables& tables = *new RootTables;

void visitThreadRoots(Thread& thread, RootVisitor& visitor) {
  visitor.visit(&thread.exception);
  visitor.visit(&thread.javaThread);
  visitor.visit(&thread.stopThrowable);
  thread.handles.visit(visitor);
  visitFrameRoots(thread, visitor);
}

void visitYoungLoaderRoots(RootVisitor& visitor) {
  std::erase_if(tables.youngRoots, [&](Root* root) {
    visitor.visit(&root->object);
    return !isYoung(root->object);
  });
}

}  // namespace

void initializeRoot(Loader& loader, Root& root, Object* object) {
  const std::lock_guard lock(tables.mutex);
  root = {object, loader.roots.load()};
  loader.roots.store(&root);
  if (isYoung(object)) {
    tables.youngRoots.push_back(&root);
  }
}

Root* newRoot(Loader& loader, Object* object) {
  Root* root = loader.arena.make<Root>();
  initializeRoot(loader, *root, object);
  return root;
}

Object** newGlobalSlot(Object* object, Strength strength) {
  const std::lock_guard lock(tables.mutex);
  if (tables.freeGlobals.empty()) {
    tables.freeGlobals.push_back(&tables.globals.emplace_back());
  }
  GlobalSlot* slot = tables.freeGlobals.back();
  tables.freeGlobals.pop_back();
  *slot = {object, strength};
  return &slot->object;
}

void deleteGlobalSlot(Object** slot) {
  const std::lock_guard lock(tables.mutex);
  *slot = nullptr;
  tables.freeGlobals.push_back(reinterpret_cast<GlobalSlot*>(slot));
}

void visitStrongRoots(RootVisitor& visitor, Collection collection) {
  visitProgramRoots(visitor);
  if (collection == Collection::Young) {
    visitYoungLoaderRoots(visitor);
  } else {
    forEachLoader([&](Loader& loader) { visitRootsOf(loader, visitor); });
  }
  visitCodeRoots(visitor);
}

void visitProgramRoots(RootVisitor& visitor) {
  forEachThread([&](Thread& thread) { visitThreadRoots(thread, visitor); });
  for (GlobalSlot& slot : tables.globals) {
    if (slot.strength == Strength::Strong) {
      visitor.visit(&slot.object);
    }
  }
  visitMonitorRoots(visitor);
  visitPendingReferences(visitor);
}

void visitRootsOf(Loader& loader, RootVisitor& visitor) {
  for (Root* root = loader.roots.load(); root != nullptr; root = root->next) {
    visitor.visit(&root->object);
  }
}

void forgetYoungRoots() { tables.youngRoots.clear(); }

void sweepWeakRoots(const SurvivorOf& survivorOf, Collection collection) {
  for (GlobalSlot& slot : tables.globals) {
    if (slot.strength == Strength::Weak && slot.object != nullptr) {
      slot.object = survivorOf(slot.object);
    }
  }
  sweepInternTable(survivorOf, collection);
}

}  // namespace tazza
