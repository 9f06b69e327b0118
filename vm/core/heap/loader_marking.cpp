#include "vm/core/heap/loader_marking.h"

#include "vm/core/code/compiled_code.h"
#include "vm/core/code/profile.h"
#include "vm/core/exceptions.h"
#include "vm/core/heap/root_set.h"
#include "vm/core/threads/frame.h"
#include "vm/core/threads/stack_walker.h"
#include "vm/core/threads/thread_list.h"

namespace tazza {
namespace {

void markRunningCode(CompiledCode& code, RootVisitor& marker) {
  if (std::exchange(code.hasFrames, true)) {
    return;
  }
  for (Loader* loader : code.loaders) {
    markLoader(*loader, marker);
  }
  for (Object** root : code.roots) {
    marker.visit(root);
  }
}

void markFrames(Thread& thread, RootVisitor& marker) {
  for (PhysicalFrames frames(thread); frames.next();) {
    if (frames.stop != nullptr) {
      markRunningCode(*frames.stop->code, marker);
      continue;
    }
    markLoader(*frames.frame->method->holder->loader, marker);
    if (const Profile* profile = frames.frame->profile) {
      markLoader(profile->owner(), marker);
    }
  }
}

}  // namespace

void markPermanentAndRunningLoaders(RootVisitor& marker) {
  forEachLoader([](Loader& loader) { loader.isLive = false; });
  forEachLoader([&](Loader& loader) {
    if (!loader.isUnloadable() || loader.isPinned) {
      markLoader(loader, marker);
    }
  });
  forEachThread([&](Thread& thread) { markFrames(thread, marker); });
}

void markLoader(Loader& loader, RootVisitor& marker) {
  if (std::exchange(loader.isLive, true)) {
    return;
  }
  visitRootsOf(loader, marker);
  if (!loader.isBoot()) {
    // By way of the object, so that a long chain of loaders needs no deep recursion.
    loader.classes.forEach([&](Class* klass) { marker.visit(&klass->loader->object.object); });
  }
}

void markLoadersNamedBy(Object* object, RootVisitor& marker) {
  if (object->klass() == known::Class) {
    markLoader(*classOfMirror(object)->loader, marker);
  } else if (object->klass()->isSubtypeOf(known::Throwable)) {
    for (const BacktraceEntry& entry : backtraceOf(object)) {
      markLoader(*entry.method->holder->loader, marker);
    }
  } else if (const auto address = object->field<uint32_t>(offsets::ClassLoader_vmLoader)) {
    markLoader(*fromLowAddress<Loader>(address), marker);
  }
}

}  // namespace tazza
