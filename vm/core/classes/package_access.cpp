#include "vm/core/classes/package_access.h"

#include "vm/core/engine.h"
#include "vm/core/known.h"
#include "vm/core/library.h"

namespace tazza {

bool checkPackageAccess(Thread& thread, const Class* from, const Loader& loader,
                        const Class* klass) {
  if (loader.isBoot() || from == nullptr || klass->elementClass()->isPrimitive()) {
    return true;
  }
  static const uint32_t securityManager = libraryField(known::System, "security");
  Object* domain = mirrorOf(from)->load(offsets::Class_protectionDomain);
  if (domain == nullptr || mirrorOf(known::System)->load(securityManager) == nullptr) {
    return true;
  }
  Method* check = libraryMethod(known::ClassLoader, "checkPackageAccess",
                                "(Ljava/lang/Class;Ljava/security/ProtectionDomain;)V");
  callJava(thread, check, loader.object.object, mirrorOf(klass->elementClass()), domain);
  return !thread.hasException();
}

}  // namespace tazza
