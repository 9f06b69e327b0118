// The searches through a class's supertypes that resolution (JVMS 5.4.3) and selection (5.4.6) are
// made of. They check nothing and throw nothing, so any thread may use them.
#pragma once

#include <vector>

#include "vm/core/classes/class.h"

namespace tazza {

// JVMS 5.4.3.2.
Field* lookUpField(const Class* owner, const Symbol* name, const Symbol* descriptor);

// Declared in `owner` or a superclass. Of Object's methods an interface has only the public
// instance methods.
Method* lookUpInClasses(const Class* owner, const Symbol* name, const Symbol* descriptor);

// The maximally-specific superinterface methods (JVMS 5.4.3.3).
struct InterfaceMethods {
  InterfaceMethods(const Class* klass, const Symbol* name, const Symbol* descriptor);

  // The default method if there is exactly one, else null.
  Method* onlyDefault() const { return defaults.size() == 1 ? defaults.front() : nullptr; }
  // That one, or else any of them; null if there is none.
  Method* any() const { return defaults.empty() ? firstAbstract : defaults.front(); }

  std::vector<Method*> defaults;
  Method* firstAbstract = nullptr;
};

// What JVMS 5.4.6 selects in `klass` for a virtual method of an interface. It may be abstract or
// inaccessible, and is null if there is no such method or more than one.
Method* findImplementation(const Class* klass, const Method* declared);

}  // namespace tazza
