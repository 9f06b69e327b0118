// What java.lang.Class asks about a class, other than its members. Most answers are decoded from
// the class file's attributes at each call, since Java keeps those that it needs again.
//
// Null stands for "there is none" as well as for an exception: ask the thread.
#pragma once

#include "vm/core/classes/class.h"
#include "vm/core/threads/thread.h"

namespace tazza::reflect {

inline bool isInterface(Thread& /*thread*/, Class* klass) { return klass->isInterface(); }
inline bool isArray(Thread& /*thread*/, Class* klass) { return klass->isArray(); }
inline bool isPrimitive(Thread& /*thread*/, Class* klass) { return klass->isPrimitive(); }
inline bool isHidden(Thread& /*thread*/, Class* klass) { return klass->isHidden; }
inline bool isRecord(Thread& /*thread*/, Class* klass) { return klass->isRecord; }

// The flags of the class file's header, which access checks go by; and those of the source code,
// which a nested class has in its InnerClasses entry.
inline int32_t accessFlagsOf(Thread& /*thread*/, Class* klass) { return klass->access; }
int32_t modifiersOf(Thread& thread, Class* klass);

// Also stores the name in the mirror.
Object* initializeClassName(Thread& thread, Class* klass);
Array* interfacesOf(Thread& thread, Class* klass);

Object* protectionDomainOf(Thread& thread, Class* klass);
Object* signersOf(Thread& thread, Class* klass);
void setSigners(Thread& thread, Class* klass, Object* signers);

// Nesting in the source code (JVMS 4.7.6 and 4.7.7).
Object* simpleBinaryName(Thread& thread, Class* klass);
Object* declaringClass(Thread& thread, Class* klass);
Array* declaredClasses(Thread& thread, Class* klass);
// The enclosing class, and the name and descriptor of the enclosing method.
Array* enclosingMethodInfo(Thread& thread, Class* klass);

bool areNestmates(Thread& thread, Class* first, Class* second);
// Both lists leave out the classes that cannot be loaded. The nest's host comes first.
Array* nestMembers(Thread& thread, Class* klass);
Array* permittedSubclasses(Thread& thread, Class* klass);

}  // namespace tazza::reflect
