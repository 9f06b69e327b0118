#include "vm/core/classes/metadata.h"

#include <utility>

#include "vm/core/classes/class_lock.h"
#include "vm/core/classes/modules.h"
#include "vm/core/flags.h"

namespace tazza {
namespace {

// About as many as a cold boot interns, so that the table need not grow during one.
constexpr size_t kExpectedSymbols = 20'000;

void setUpLoader(Loader& loader, LoaderKind kind) {
  loader.kind = kind;
  loader.definer = loader.resolver = &loader;
  loader.unnamedModule = loader.arena.make<Module>();
  loader.unnamedModule->loader = &loader;
}

// The first classes belong to java.base long before the library defines that module.
Module* newJavaBase(Loader& boot) {
  auto* module = boot.arena.make<Module>();
  module->name = intern("java.base");
  module->version = intern("");
  module->location = intern("jrt:/java.base");
  module->loader = &boot;
  return module;
}

Loader* newInOwnArena() {
  Arena arena;
  auto* loader = arena.make<Loader>();
  loader->arena = arena;
  return loader;
}

}  // namespace

void reserveMetadataSpace() { reserveFixed(kMetadataStart, kMetadataCapacity, "class metadata"); }

void initializeMetadataSpace() {
  static bool initialized = false;
  if (std::exchange(initialized, true)) {
    return;
  }
  reserveMetadataSpace();
  Metadata& root = *new (&metadata()) Metadata;
  root.unused = kMetadataStart + sizeof(Metadata);

  Loader& boot = root.bootLoader;
  setUpLoader(boot, LoaderKind::Boot);
  root.symbols.reserve(boot.arena, kExpectedSymbols);
  root.javaBase = newJavaBase(boot);
  root.emptyItable = static_cast<Itable*>(boot.arena.allocate(sizeof(Itable) + sizeof(uint64_t)));
  root.classInitializerName = intern("<clinit>");
  root.finalizeName = intern("finalize");
  root.noArgumentsVoid = intern("()V");
}

bool Loader::isUnloadable() const {
  return (kind >= LoaderKind::Reflection || isAnnex()) && flags.ClassUnloading;
}

Loader& bootLoader() { return metadata().bootLoader; }

Loader* newLoader(LoaderKind kind) {
  Loader* loader = newInOwnArena();
  setUpLoader(*loader, kind);
  return loader;
}

Loader& newAnnex(Loader& definer) {
  Loader& annex = *newInOwnArena();
  annex.kind = definer.kind;
  annex.isPinned = true;
  annex.definer = &definer;
  annex.resolver = definer.resolver;
  const std::lock_guard lock(classLock);
  listLoader(annex, definer.object.object);
  return annex;
}

void listLoader(Loader& loader, Object* classLoader) {
  initializeRoot(loader, loader.object, classLoader);
  loader.next = bootLoader().next;
  std::atomic_ref(bootLoader().next).store(&loader, std::memory_order_release);
}

}  // namespace tazza
