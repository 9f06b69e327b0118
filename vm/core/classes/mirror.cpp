// A class's java.lang.Class object. No constructor runs for it: the VM fills in its fields.
#include "vm/core/classes/creation.h"
#include "vm/core/classes/modules.h"
#include "vm/core/heap/heap.h"
#include "vm/core/known.h"

namespace tazza {

bool createMirror(Thread& thread, Class* klass) {
  layOutStaticFields(klass);
  return allocateMirror(thread, klass);
}

bool allocateMirror(Thread& thread, Class* klass) {
  Object* mirror = allocate(thread, known::Class, klass->mirrorSize);
  if (mirror == nullptr) {
    return false;
  }
  // The collector learns the mirror's size through this field, so it comes first.
  mirror->field<uint32_t>(offsets::Class_vmClass) = lowAddress(klass);
  mirror->store(offsets::Class_classLoader, klass->loader->object.object);
  mirror->store(offsets::Class_module, klass->package->module->javaObject());
  if (klass->isArray()) {
    mirror->store(offsets::Class_componentType, klass->component->mirror.object);
  }
  initializeRoot(*klass->loader, klass->mirror, mirror);
  return true;
}

}  // namespace tazza
