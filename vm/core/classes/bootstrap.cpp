// The first classes. Each class needs a mirror, but a mirror is an instance of java.lang.Class,
// which needs Object and its interfaces: so the first classes get theirs afterwards.
#include "vm/core/classes/creation.h"
#include "vm/core/classes/metadata.h"
#include "vm/core/classes/modules_image.h"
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

}  // namespace tazza
