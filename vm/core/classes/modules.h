// The VM's copy of the module graph: which module owns a package, and who may link to it. The
// arguments are java.lang.Module objects, and packages have slashes.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "vm/core/classes/class.h"
#include "vm/core/classes/hash_table.h"
#include "vm/core/threads/thread.h"

namespace tazza {

struct Module;

// It does not keep its members loaded.
class ModuleSet {
 public:
  bool contains(const Module* module) const;
  void add(Arena& arena, Module* module);
  void dropDeadModules();

 private:
  HashTable<Module> table_;
};

struct Module {
  const Symbol* name = nullptr;  // Null for a loader's unnamed module.
  const Symbol* version = nullptr;
  const Symbol* location = nullptr;
  Loader* loader = nullptr;
  Root object;  // Of a named module, and of the boot loader's unnamed one, once it exists.
  ModuleSet reads;
  std::atomic<bool> readsAllUnnamed = false;
  bool isOpen = false;

  bool isNamed() const { return name != nullptr; }
  bool canRead(const Module* other) const;
  // The java.lang.Module; null early in the boot.
  Object* javaObject() const;
};

// A run-time package (JVMS 5.3): two classes are in the same one if they point to the same Package.
struct Package {
  const Symbol* name = nullptr;
  Module* module = nullptr;
  ModuleSet exportedTo;
  std::atomic<bool> exportedToAll = false;
  std::atomic<bool> exportedToAllUnnamed = false;
  std::atomic<bool> hasClasses = false;
  // The entry of -Xbootclasspath/a that gave its first class, if one did.
  std::atomic<const Symbol*> appendedLocation = nullptr;

  bool isExportedTo(const Module* other) const;
};

// The package of a class that `loader` is defining; in the unnamed module unless another has it.
Package* enterPackage(Loader& loader, std::string_view name);
// The named module of the boot loader that has the package, or null.
Module* bootModuleOfPackage(std::string_view name);

// Defining java.base also gives every class loaded so far its module.
[[nodiscard]] bool defineModule(Thread& thread, Handle<Object> module, bool open,
                                std::string_view version, std::string_view location,
                                std::span<const std::string> packages);
void setBootUnnamedModule(Object* module);

// A null `to` stands for all unnamed modules.
void addModuleReads(Object* from, Object* to);
enum class ExportScope : uint8_t { OneModule, AllUnnamed, All };
[[nodiscard]] bool addModuleExports(Thread& thread, Handle<Object> from, std::string_view package,
                                    ExportScope scope, Handle<Object> to);

// Takes the modules of dead loaders out of what a live loader's modules read and export to.
void sweepModules(Loader& loader);

// The version of the class's module; empty if it has none.
std::string_view moduleVersionOf(const Class* klass);
// Where the boot loader found a package that it has loaded a class from; empty if it has not.
std::string bootPackageLocation(std::string_view package);
std::vector<std::string> bootPackages();

// "A is in unnamed module of loader 'app'" if `second` is null, else the form for two classes, as
// in HotSpot's messages about casts and access.
std::string describeModules(const Class* first, const Class* second);

}  // namespace tazza
