#include "vm/core/classes/package_access.h"

#include "vm/core/engine.h"
#include "vm/core/known.h"
#include "vm/core/library.h"

namespace tazza {

bool hasSecurityManager() {
  static const uint32_t security = libraryField(known::System, "security");
  return mirrorOf(known::System)->load(security) != nullptr;
}

bool checkPackageAccess(Thread& thread, Object* domain, const Loader& loader, const Class* klass) {
  // A manager's own code has classes to resolve too, and asking it about those would never end.
  static thread_local bool isAsking = false;
  if (domain == nullptr || loader.isBoot() || klass->elementClass()->isPrimitive()) {
    return true;
  }
  // Code may always use the classes of its own domain.
  if (!hasSecurityManager() || isAsking || domainOf(klass->elementClass()) == domain) {
    return true;
  }
  Method* check = libraryMethod(known::ClassLoader, "checkPackageAccess",
                                "(Ljava/lang/Class;Ljava/security/ProtectionDomain;)V");
  isAsking = true;
  callJava(thread, check, loader.object.object, mirrorOf(klass->elementClass()), domain);
  isAsking = false;
  return !thread.hasException();
}

Object* domainOf(const Class* klass) {
  return klass != nullptr && !klass->loader->isBoot()
             ? mirrorOf(klass)->load(offsets::Class_protectionDomain)
             : nullptr;
}

}  // namespace tazza
