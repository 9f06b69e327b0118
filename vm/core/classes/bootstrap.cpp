// The first classes. Each class needs a mirror, but a mirror is an instance of java.lang.Class,
// which needs Object and its interfaces: so the first classes get theirs afterwards.
#include "vm/core/classes/creation.h"
#include "vm/core/classes/metadata.h"
#include "vm/core/classes/modules_image.h"
#include "vm/core/events.h"
#include "vm/core/fatal.h"
#include "vm/core/known.h"

namespace tazza {

void bootstrapClasses(Thread& thread, std::string_view javaHome) {
  openModulesImage(javaHome);
  loadKnownClasses(thread);
  Class* const newest = bootLoader().definedClasses;
  for (Class* klass = newest; klass != nullptr; klass = klass->nextInLoader) {
    layOutStaticFields(klass);
  }
  findKnownFields();

  bool hasRoom = true;
  for (Class* klass = newest; klass != nullptr && hasRoom; klass = klass->nextInLoader) {
    hasRoom = allocateMirror(thread, klass);
  }
  if (!hasRoom || !createPrimitiveClasses(thread)) {
    exitWithError("The heap is too small to start the class library");
  }

  Metadata& root = metadata();
  root.loadClassMethod =
      known::ClassLoader->findMethod("loadClass", "(Ljava/lang/String;)Ljava/lang/Class;");
  root.addClassMethod = known::ClassLoader->findMethod("addClass", "(Ljava/lang/Class;)V");
  root.isBootstrapped = true;
}

void resumeClasses(std::string_view javaHome) {
  openModulesImage(javaHome);
  if (events::wanted()) {
    for (const Class* klass : namedBootClasses()) {
      events::publish(events::ClassLoaded{klass, "shared objects file"});
    }
  }
}

std::vector<Class*> namedBootClasses() {
  std::vector<Class*> classes;
  for (Class* klass = bootLoader().definedClasses; klass != nullptr; klass = klass->nextInLoader) {
    if (!klass->isHidden && !klass->isArray() && !klass->isPrimitive()) {
      classes.push_back(klass);
    }
  }
  return {classes.rbegin(), classes.rend()};
}

}  // namespace tazza
