#include "vm/core/classes/unloading.h"

#include "vm/core/classes/constraints.h"
#include "vm/core/classes/dependencies.h"
#include "vm/core/classes/loader.h"
#include "vm/core/classes/modules.h"
#include "vm/core/code/compiled_code.h"
#include "vm/core/code/profile.h"
#include "vm/core/engine.h"
#include "vm/core/statistics.h"

namespace tazza {
namespace {

std::mutex unloadingMutex;
// Whoever waits for the mutex holds this, so the one who has just let go cannot overtake.
std::mutex nextInLine;

std::unique_lock<std::mutex> waitForCompiler(Thread& thread) {
  const SafeRegion safe(thread);
  return lockUnloading();
}

void cutWeakLinks(Loader& loader) {
  sweepProfiles(loader);
  if (loader.isLive) {
    sweepConstraints(loader);
    sweepModules(loader);
  }
}

void freeLoader(Loader& loader) {
  for (const Class* klass = loader.definedClasses; klass != nullptr; klass = klass->nextInLoader) {
    statistics.classesUnloaded += klass->isArray() ? 0 : 1;
  }
  loader.arena.free();
}

void freeDeadLoaders() {
  for (Loader** link = &bootLoader().next; *link != nullptr;) {
    if ((*link)->isLive) {
      link = &(*link)->next;
    } else {
      freeLoader(*std::exchange(*link, (*link)->next));
    }
  }
  releaseFreeMetadata();
}

}  // namespace

void keepLoaded(Loader& user, const Class* klass) {
  if (klass->loader != &user && klass->loader->isUnloadable()) {
    newRoot(user, klass->mirror.object);
  }
}

std::unique_lock<std::mutex> lockUnloading() {
  const std::lock_guard waiting(nextInLine);
  return std::unique_lock(unloadingMutex);
}

StoppedWorldAndCompiler::StoppedWorldAndCompiler(Thread& thread)
    : unloading_(waitForCompiler(thread)), world_(thread) {}

void unloadDeadLoaders(const Tracer& marked) {
  bool anyLoaderDied = false;
  forEachLoader([&](const Loader& loader) { anyLoaderDied |= !loader.isLive; });
  const bool anyCodeDied = findDeadCode(marked);
  if (anyLoaderDied || anyCodeDied) {
    sweepHierarchy();
    freeDeadCode();
  }
  if (anyLoaderDied) {
    if (engine.dropDeadRequests != nullptr) {
      engine.dropDeadRequests();
    }
    forEachLoader(cutWeakLinks);
    freeDeadLoaders();
  }
}

}  // namespace tazza
