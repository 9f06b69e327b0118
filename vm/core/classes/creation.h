// The steps by which a class comes into being. A class is built in private and given a mirror, and
// only then published. Nothing outside this folder needs them.
#pragma once

#include "vm/core/classes/loader.h"

namespace tazza {

// A parsed class file whose direct supertypes have been loaded.
struct ClassParts {
  classfile::ClassFile& file;
  const Symbol* name;
  Class* super;
  std::span<Class*> interfaces;  // In the loader's arena.
};

// What every kind of class starts as.
Class* allocateClass(Loader& loader, size_t vtableCapacity);

// Checks the class against its supertypes, and gives it its members, layout and tables.
[[nodiscard]] Class* buildClass(Thread& thread, Loader& loader, const ClassParts& parts,
                                const ClassDefinition& definition);

// Whether it has an instance method with a body, and so is initialised with its implementors.
bool declaresDefaultMethods(const Class* interface);

// Also lays out the static fields, which the mirror holds.
[[nodiscard]] bool createMirror(Thread& thread, Class* klass);
// The same, when they are laid out already.
[[nodiscard]] bool allocateMirror(Thread& thread, Class* klass);

// Puts a finished class on its loader's list of definitions.
void listAsDefined(Class* klass);

// Records `loader` as an initiating loader of the class, unless that would give it two classes of
// one name or break a loader constraint.
[[nodiscard]] bool enterClass(Thread& thread, Loader& loader, Class* klass);
void throwDuplicateClass(Thread& thread, const Loader& loader, const Class* existing);

// The primitive types, and the arrays of them.
[[nodiscard]] bool createPrimitiveClasses(Thread& thread);

}  // namespace tazza
