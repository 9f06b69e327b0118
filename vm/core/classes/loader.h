// Class loaders, and the creation of classes (JVMS 5.3). Names have slashes. Unless a function says
// otherwise, a null result means that an exception is pending.
#pragma once

#include <string_view>
#include <vector>

#include "vm/core/classes/arena.h"
#include "vm/core/classes/class.h"
#include "vm/core/classes/hash_table.h"

#include "vm/core/threads/thread.h"

namespace tazza {

struct Constraint;
struct Module;
struct Profile;

enum class LoaderKind : uint8_t {
  Boot,
  Platform,
  Application,
  Reflection,  // Defines one generated accessor, and leaves every other name to its parent.
  Custom
};

// The VM's side of a java.lang.ClassLoader. It owns the metadata of the classes that it defines.
//
// A hidden class that can be unloaded by itself lies in an annex: a Loader with the `object` and
// `kind` of its definer, and with no names, packages or modules of its own.
struct Loader {
  Arena arena;
  Root object;                         // Holds null for the boot loader.
  std::atomic<Root*> roots = nullptr;  // Every Root in the arena, `object` included.
  Loader* next = nullptr;              // All loaders are on one list, which the boot loader heads.
  LoaderKind kind = LoaderKind::Boot;
  bool isLive = true;     // False only in a full collection that has not reached it.
  bool isPinned = false;  // An annex whose class is being defined, so that no object leads to it.
  Loader* definer = nullptr;  // Itself, unless it is an annex.
  // Where its classes look up names: the definer, unless that is for reflection.
  Loader* resolver = nullptr;
  // All that it has defined, newest first, with arrays and hidden classes.
  std::atomic<Class*> definedClasses = nullptr;
  std::atomic<Profile*> profiles = nullptr;  // Every one in the arena.

  // All by name, and changed only under the class lock.
  HashTable<Class> classes;  // Those that it has defined or initiated.
  HashTable<Constraint> constraints;
  HashTable<Package> packages;
  HashTable<Module> modules;
  Module* unnamedModule = nullptr;

  bool isBoot() const { return kind == LoaderKind::Boot; }
  // Only the JDK's own loaders may define classes under java/, or speak to the VM by annotations.
  bool isPrivileged() const { return isBoot() || kind == LoaderKind::Platform; }
  bool isAnnex() const { return definer != this; }
  bool isUnloadable() const;
};

Loader& bootLoader();
// The caller is running, so none is freed meanwhile.
template <typename Visit>
void forEachLoader(Visit visit) {
  for (Loader* loader = &bootLoader(); loader != nullptr; loader = loader->next) {
    visit(*loader);
  }
}
// Made on first use; null stands for the boot loader. Never collects.
Loader& loaderOf(Object* classLoader);

// Opens the JDK's lib/modules, and loads the classes of known.h with their mirrors, the primitive
// types and their arrays. It runs no Java code.
void bootstrapClasses(Thread& thread, std::string_view javaHome);
// In its place, when a snapshot has brought the classes.
void resumeClasses(std::string_view javaHome);
// Those that have class files and names, oldest first.
std::vector<Class*> namedBootClasses();

// Loads a class or an array class through `loader`, or throws NoClassDefFoundError.
[[nodiscard]] Class* loadClass(Thread& thread, Loader& loader, const Symbol* name);
// The same, but an absent class is a ClassNotFoundException, as for Class.forName.
[[nodiscard]] Class* loadClassForName(Thread& thread, Loader& loader, const Symbol* name);
// The boot loader's class; if it has none, null with no exception.
[[nodiscard]] Class* findBootClass(Thread& thread, const Symbol* name);
// The class of a field descriptor, or of "V".
[[nodiscard]] Class* loadClassOfDescriptor(Thread& thread, Loader& loader,
                                           std::string_view descriptor);
// What `loader` has already defined or initiated, or null. Any thread may ask, running or safe.
Class* findLoadedClass(Loader& loader, const Symbol* name);

[[nodiscard]] Class* arrayClassOf(Thread& thread, Class* component);
Class* primitiveClass(BasicType type);
Class* primitiveArrayClass(BasicType type);

struct ClassDefinition {
  classfile::Bytes bytes;  // They must not lie in the heap.
  bool bytesLast = false;  // As long as the loader. Otherwise they are copied.
  std::string_view name;   // The expected name; empty if unknown.
  std::string_view source;
  Handle<Object> protectionDomain;
  // For Lookup.defineHiddenClass.
  bool hidden = false;
  bool getsAnnex = false;  // Then it lasts only while something leads to it, such as its mirror.
  Class* nestHost = nullptr;
  Handle<Object> classData;
  bool trustAnnotations = false;
  bool isAssembledByVm = false;
};
[[nodiscard]] Class* defineClass(Thread& thread, Loader& loader, const ClassDefinition& definition);

}  // namespace tazza
