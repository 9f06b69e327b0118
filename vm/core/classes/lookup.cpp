#include "vm/core/classes/lookup.h"

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <set>

namespace tazza {

Field* lookUpField(const Class* owner, const Symbol* name, const Symbol* descriptor) {
  // Depth first, interfaces before the superclass. Many paths may lead to one interface.
  boost::container::small_vector<const Class*, 16> pending{owner};
  std::set<const Class*> expanded;
  while (!pending.empty()) {
    const Class* klass = pending.back();
    pending.pop_back();
    if (Field* field = klass->findField(name, descriptor)) {
      return field;
    }
    if (!klass->isInterface() && klass->super != nullptr) {
      pending.push_back(klass->super);
    }
    if (!klass->isInterface() || (!klass->interfaces.empty() && expanded.insert(klass).second)) {
      pending.insert(pending.end(), klass->interfaces.rbegin(), klass->interfaces.rend());
    }
  }
  return nullptr;
}

Method* lookUpInClasses(const Class* owner, const Symbol* name, const Symbol* descriptor) {
  for (const Class* klass = owner; klass != nullptr; klass = klass->super) {
    Method* method = klass->findMethod(name, descriptor);
    if (method != nullptr &&
        (klass == owner || !owner->isInterface() || (method->is(kPublic) && method->isVirtual()))) {
      return method;
    }
  }
  return nullptr;
}

InterfaceMethods::InterfaceMethods(const Class* klass, const Symbol* name,
                                   const Symbol* descriptor) {
  boost::container::small_vector<Method*, 8> candidates;
  for (const Class* interface : klass->allInterfaces) {
    Method* method = interface->findMethod(name, descriptor);
    if (method != nullptr && method->isVirtual()) {
      candidates.push_back(method);
    }
  }
  for (Method* method : candidates) {
    const auto isMoreSpecific = [method](const Method* other) {
      return other != method && other->holder->isSubtypeOf(method->holder);
    };
    if (std::any_of(candidates.begin(), candidates.end(), isMoreSpecific)) {
      continue;
    }
    if (!method->is(kAbstract)) {
      defaults.push_back(method);
    } else if (firstAbstract == nullptr) {
      firstAbstract = method;
    }
  }
}

Method* findImplementation(const Class* klass, const Method* declared) {
  for (const Class* above = klass; above != nullptr; above = above->super) {
    Method* method = above->findMethod(declared->name, declared->descriptor);
    if (method != nullptr && method->isVirtual()) {
      return method;
    }
  }
  return InterfaceMethods(klass, declared->name, declared->descriptor).onlyDefault();
}

}  // namespace tazza
