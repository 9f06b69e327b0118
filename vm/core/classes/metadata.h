// The root of all metadata. It lies at the start of the metadata range, and every table hangs from
// it, so the used part of that range is a complete picture of the loaded classes.
#pragma once

#include <array>

#include "vm/core/classes/loader.h"

namespace tazza {

struct Metadata {
  uintptr_t unused = 0;  // Where the next chunk of any arena will begin.
  // Its arena also holds what belongs to no loader, such as symbols.
  Loader bootLoader;
  Module* javaBase = nullptr;
  bool isBootstrapped = false;  // The known classes are loaded, and new classes get mirrors.

  HashTable<const Symbol> symbols;
  HashTable<Method> linkerMethods;
  Itable* emptyItable = nullptr;
  // By BasicType.
  std::array<Class*, static_cast<size_t>(BasicType::Void) + 1> primitiveClasses = {};

  // Names that are looked up in every class.
  const Symbol* classInitializerName = nullptr;
  const Symbol* finalizeName = nullptr;
  const Symbol* noArgumentsVoid = nullptr;
  // ClassLoader's methods that the VM calls.
  Method* loadClassMethod = nullptr;
  Method* addClassMethod = nullptr;
};

inline Metadata& metadata() { return *fromLowAddress<Metadata>(kMetadataStart); }

// A loader with no classes, in an arena of its own, and not yet on the list of loaders.
Loader* newLoader(LoaderKind kind);
// Pinned, and on the list. Never collects.
Loader& newAnnex(Loader& definer);
// The caller holds the class lock.
void listLoader(Loader& loader, Object* classLoader);

// Not interned, so it is freed with the loader. For the names that generated classes never repeat.
const Symbol* privateName(Loader& loader, std::string_view text);

}  // namespace tazza
