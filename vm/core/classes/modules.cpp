#include "vm/core/classes/modules.h"

#include "vm/core/classes/class_lock.h"
#include "vm/core/classes/errors.h"
#include "vm/core/classes/metadata.h"
#include "vm/core/heap/strings.h"
#include "vm/core/known.h"

namespace tazza {
namespace {

constexpr std::string_view kIllegalArgumentException = "java/lang/IllegalArgumentException";

// Until then the boot loader knows no packages, and looks for every class in java.base.
bool isJavaBaseDefined() { return metadata().javaBase->object.object != nullptr; }

Module* moduleOf(Object* module) {
  if (const uint32_t address = module->field<uint32_t>(offsets::Module_vmModule)) {
    return fromLowAddress<Module>(address);
  }
  return loaderOf(module->load(offsets::Module_loader)).unnamedModule;
}

// The class lock is held.
Package* findOrAddPackage(Module* module, const Symbol* name) {
  Loader& loader = *module->loader;
  Package* package = loader.packages.find(name);
  if (package == nullptr) {
    package = loader.arena.make<Package>();
    package->name = name;
    package->module = module;
    loader.packages.insert(loader.arena, package);
  }
  return package;
}

// Gives the module its object, and that to any mirrors of the boot loader that were made without.
void attachObject(Module* module, Object* object) {
  initializeRoot(*module->loader, module->object, object);
  object->field<uint32_t>(offsets::Module_vmModule) = lowAddress(module);
  if (module != metadata().javaBase && module->isNamed()) {
    return;
  }
  for (Class* klass = bootLoader().definedClasses; klass != nullptr; klass = klass->nextInLoader) {
    if (klass->package->module == module) {
      klass->mirror.object->store(offsets::Class_module, object);
    }
  }
}

// Why the module cannot join its loader; empty if it can. The class lock is held.
std::string findClash(const Module* module, std::span<const std::string> packages) {
  const std::string name(module->name->text());
  if (module->loader->modules.find(module->name) != nullptr) {
    return "Module " + name + " is already defined";
  }
  for (const std::string& packageName : packages) {
    const Package* package = module->loader->packages.find(intern(packageName));
    if (package != nullptr && package->module != module) {
      const Symbol* owner = package->module->name;
      return "Package " + packageName + " for module " + name + " is already in " +
             (owner != nullptr ? "another module, " + std::string(owner->text()) + ","
                               : "the unnamed module") +
             " defined to the class loader";
    }
  }
  return {};
}

bool checkPackageNames(Thread& thread, const Loader& loader,
                       std::span<const std::string> packages) {
  for (const std::string& package : packages) {
    if (!loader.isPrivileged() && (package == "java" || package.starts_with("java/"))) {
      return fail(thread, kIllegalArgumentException,
                  {"Class loader (instance of): ", loader.object.object->klass()->javaName(),
                   " tried to define prohibited package name: ", withDots(package)});
    }
  }
  return true;
}

}  // namespace

bool ModuleSet::contains(const Module* module) const {
  return table_.find(hashSlot(lowAddress(module)),
                     [module](const Module* member) { return member == module; }) != nullptr;
}

void ModuleSet::add(Arena& arena, Module* module) {
  const std::lock_guard lock(classLock);
  if (!contains(module)) {
    table_.insert(arena, hashSlot(lowAddress(module)), module);
  }
}

void ModuleSet::dropDeadModules() {
  table_.removeIf([](const Module* member) { return !member->loader->isLive; });
}

bool Module::canRead(const Module* other) const {
  return !isNamed() || other == this || other == metadata().javaBase ||
         (readsAllUnnamed && !other->isNamed()) || reads.contains(other);
}

Object* Module::javaObject() const {
  return isNamed() || loader->isBoot()
             ? object.object
             : loader->object.object->load(offsets::ClassLoader_unnamedModule);
}

bool Package::isExportedTo(const Module* other) const {
  return other == module || exportedToAll || module->isOpen || !module->isNamed() ||
         (exportedToAllUnnamed && !other->isNamed()) || exportedTo.contains(other);
}

Package* enterPackage(Loader& loader, std::string_view name) {
  const Symbol* symbol = intern(name);
  Package* package = loader.packages.find(symbol);
  if (package == nullptr) {
    const std::lock_guard lock(classLock);
    package = findOrAddPackage(
        loader.isBoot() && !isJavaBaseDefined() ? metadata().javaBase : loader.unnamedModule,
        symbol);
  }
  package->hasClasses.store(true, std::memory_order_relaxed);
  return package;
}

Module* bootModuleOfPackage(std::string_view name) {
  if (!isJavaBaseDefined()) {
    return metadata().javaBase;
  }
  const Package* package = bootLoader().packages.find(intern(name));
  return package != nullptr && package->module->isNamed() ? package->module : nullptr;
}

bool defineModule(Thread& thread, Handle<Object> module, bool open, std::string_view version,
                  std::string_view location, std::span<const std::string> packages) {
  Loader& loader = loaderOf(module->load(offsets::Module_loader));
  const Symbol* name = intern(toUtf8(module->load(offsets::Module_name)));
  const bool isJavaBase = name == metadata().javaBase->name;
  if (isJavaBase && (isJavaBaseDefined() || !loader.isBoot())) {
    return fail(thread, kIllegalArgumentException, {"Module java.base is already defined"});
  }
  if (!checkPackageNames(thread, loader, packages)) {
    return false;
  }
  Module* defined = isJavaBase ? metadata().javaBase : loader.arena.make<Module>();
  defined->name = name;
  defined->version = intern(version);
  defined->location = intern(location);
  defined->loader = &loader;
  defined->isOpen = open;

  std::unique_lock lock(classLock);
  if (const std::string clash = findClash(defined, packages); !clash.empty()) {
    lock.unlock();
    return fail(thread, "java/lang/IllegalStateException", {clash});
  }
  attachObject(defined, module.get());
  loader.modules.insert(loader.arena, defined);
  for (const std::string& package : packages) {
    findOrAddPackage(defined, intern(package));
  }
  return true;
}

void setBootUnnamedModule(Object* module) { attachObject(bootLoader().unnamedModule, module); }

void addModuleReads(Object* from, Object* to) {
  Module* reader = moduleOf(from);
  if (to == nullptr) {
    reader->readsAllUnnamed = true;
  } else if (reader->isNamed()) {
    reader->reads.add(reader->loader->arena, moduleOf(to));
  }
}

bool addModuleExports(Thread& thread, Handle<Object> from, std::string_view package,
                      ExportScope scope, Handle<Object> to) {
  const Module* owner = moduleOf(from.get());
  if (!owner->isNamed() || owner->isOpen) {
    return true;
  }
  Package* exported = owner->loader->packages.find(intern(package));
  if (exported == nullptr || exported->module != owner) {
    return fail(thread, kIllegalArgumentException,
                {"Package ", package, " not found in from_module ", owner->name->text()});
  }
  switch (scope) {
    case ExportScope::All: exported->exportedToAll = true; break;
    case ExportScope::AllUnnamed: exported->exportedToAllUnnamed = true; break;
    case ExportScope::OneModule:
      exported->exportedTo.add(owner->loader->arena, moduleOf(to.get()));
      break;
  }
  return true;
}

void sweepModules(Loader& loader) {
  loader.modules.forEach([](Module* module) { module->reads.dropDeadModules(); });
  loader.packages.forEach([](Package* package) { package->exportedTo.dropDeadModules(); });
}

std::string_view moduleVersionOf(const Class* klass) {
  const Module* module = klass->package->module;
  return module->isNamed() ? module->version->text() : std::string_view();
}

std::string bootPackageLocation(std::string_view package) {
  const Package* found = bootLoader().packages.find(intern(package));
  if (found == nullptr || !found->hasClasses) {
    return {};
  }
  const Symbol* location =
      found->module->isNamed() ? found->module->location : found->appendedLocation.load();
  return location != nullptr ? std::string(location->text()) : std::string();
}

std::vector<std::string> bootPackages() {
  std::vector<std::string> names;
  bootLoader().packages.forEach([&](const Package* package) {
    if (!bootPackageLocation(package->name->text()).empty()) {
      names.emplace_back(package->name->text());
    }
  });
  return names;
}

}  // namespace tazza
