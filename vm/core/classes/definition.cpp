// From bytes to a published class (JVMS 5.3.5): parse, load the supertypes, claim the name, build,
// enter the hierarchy, and only then enter the loader's table.
#include <algorithm>

#include "vm/core/activity.h"
#include "vm/core/classes/creation.h"
#include "vm/core/classes/dependencies.h"
#include "vm/core/classes/errors.h"
#include "vm/core/classes/load_cause.h"
#include "vm/core/classes/metadata.h"
#include "vm/core/classes/modules.h"
#include "vm/core/classes/modules_image.h"
#include "vm/core/classes/package_access.h"
#include "vm/core/classes/placeholder.h"
#include "vm/core/engine.h"
#include "vm/core/events.h"
#include "vm/core/flags.h"
#include "vm/core/heap/heap.h"
#include "vm/core/known.h"

namespace tazza {
namespace {

using classfile::ClassFile;
using classfile::FormatError;

// What a thread does when another has defined the name first.
enum class OnDuplicate : uint8_t { Throw, UseExisting };

std::string_view errorClassOf(const FormatError& error) {
  switch (error.kind) {
    case FormatError::Kind::UnsupportedVersion: return "java/lang/UnsupportedClassVersionError";
    case FormatError::Kind::NoClassDefFound: return kNoClassDefFoundError;
    default: return kClassFormatError;
  }
}

// A hidden class is called what its definer says, whatever its file does.
const Symbol* checkedName(Thread& thread, Loader& loader, const ClassFile& file,
                          const ClassDefinition& definition) {
  const std::string_view declared = file.pool().className(file.thisClass);
  const std::string_view name = definition.name.empty() ? declared : definition.name;
  if (name != declared && !definition.hidden) {
    return fail(thread, kNoClassDefFoundError, {name, " (wrong name: ", declared, ")"});
  }
  if (name.starts_with("java/") && !loader.isPrivileged()) {
    return fail(thread, "java/lang/SecurityException",
                {"Prohibited package name: ", withDots(packageOfName(name))});
  }
  const bool isGenerated = definition.hidden || loader.kind == LoaderKind::Reflection;
  return isGenerated ? privateName(loader, name) : intern(name);
}

// Interfaces come first, as on HotSpot: loaders can see the order.
bool loadSupertypes(Thread& thread, Loader& loader, ClassParts& parts, Handle<Object> domain) {
  const auto load = [&](uint16_t index) {
    const Symbol* name = intern(parts.file.pool().className(index));
    const LoadRequest request(name, LoadCause::Supertype, parts.name);
    Class* klass = loadClass(thread, loader, name);
    return klass != nullptr && checkPackageAccess(thread, domain.get(), loader, klass) ? klass
                                                                                       : nullptr;
  };
  parts.interfaces = loader.arena.array<Class*>(parts.file.interfaces.size());
  for (size_t index = 0; index < parts.interfaces.size(); ++index) {
    parts.interfaces[index] = load(parts.file.interfaces[index]);
    if (parts.interfaces[index] == nullptr) {
      return false;
    }
  }
  if (parts.file.superClass == 0) {
    return true;
  }
  parts.super = load(parts.file.superClass);
  return parts.super != nullptr;
}

std::string sourceOf(const Class* klass, const ClassDefinition& definition) {
  if (!definition.source.empty()) {
    return std::string(definition.source);
  }
  if (definition.nestHost != nullptr) {
    return definition.nestHost->javaName();
  }
  if (definition.hidden || klass->loader->isBoot()) {
    return definition.hidden ? "__JVM_LookupDefineClass__" : "__JVM_DefineClass__";
  }
  return "instance of " + klass->loader->object.object->klass()->javaName();
}

Class* buildAndPublish(Thread& thread, Loader& loader, const ClassParts& parts,
                       const ClassDefinition& definition) {
  if (!definition.bytesLast) {  // Only now, so that a file that is refused takes no metadata.
    const auto copy = loader.arena.array<uint8_t>(parts.file.bytes.size());
    std::ranges::copy(parts.file.bytes, copy.begin());
    parts.file.moveTo(copy);
  }
  Class* klass = buildClass(thread, loader, parts, definition);
  if (klass == nullptr) {
    return nullptr;
  }
  if (metadata().isBootstrapped) {
    if (!createMirror(thread, klass)) {
      return nullptr;
    }
    klass->mirror.object->store(offsets::Class_protectionDomain, definition.protectionDomain.get());
    klass->mirror.object->store(offsets::Class_classData, definition.classData.get());
  }
  listAsDefined(klass);
  // Before the hierarchy hears of it, so that a log shows the load before what it invalidates.
  if (events::wanted()) {
    const LoadCause cause = events::wanted(events::Detail::LoadCauses)
                                ? LoadRequest::causeOf(thread, klass)
                                : LoadCause();
    events::publish(
        events::ClassLoaded{klass, sourceOf(klass, definition), parts.file.bytes, cause});
  }
  addToHierarchy(thread, klass);
  return klass->isHidden || enterClass(thread, loader, klass) ? klass : nullptr;
}

Class* defineNamed(Thread& thread, Loader& loader, ClassParts& parts,
                   const ClassDefinition& definition, OnDuplicate onDuplicate) {
  Placeholder placeholder(thread, loader, parts.name);
  if (placeholder.isCircular()) {
    return fail(thread, "java/lang/ClassCircularityError", {parts.name->text()});
  }
  if (!loadSupertypes(thread, loader, parts, definition.protectionDomain)) {
    return nullptr;
  }
  Class* existing = placeholder.claim();
  if (existing == nullptr) {
    return buildAndPublish(thread, loader, parts, definition);
  }
  if (onDuplicate == OnDuplicate::Throw) {
    throwDuplicateClass(thread, loader, existing);
    return nullptr;
  }
  return existing;
}

Class* define(Thread& thread, Loader& loader, const ClassDefinition& definition,
              OnDuplicate onDuplicate) {
  const ActivityTimer timer(Activity::Loading);
  const bool isTrusted =
      loader.isBoot() || loader.kind == LoaderKind::Reflection || definition.isAssembledByVm;
  auto parsed = classfile::parseClassFile(
      definition.bytes, definition.name,
      isTrusted ? classfile::Trust::Trusted : classfile::Trust::Untrusted, flags.EnablePreview);
  if (!parsed) {
    return fail(thread, errorClassOf(parsed.error()), {parsed.error().message});
  }
  ClassFile& file = *parsed;
  ClassParts parts{file, checkedName(thread, loader, file, definition), nullptr, {}};
  if (parts.name == nullptr) {
    return nullptr;
  }
  if (!definition.hidden) {
    return defineNamed(thread, loader, parts, definition, onDuplicate);
  }
  return loadSupertypes(thread, loader, parts, definition.protectionDomain)
             ? buildAndPublish(thread, loader, parts, definition)
             : nullptr;
}

// A class of the boot loader's unnamed module.
Class* defineAppendedClass(Thread& thread, const Symbol* name) {
  const AppendedClass found = engine.findAppendedClass(name->text());
  if (found.bytes.empty()) {
    return nullptr;
  }
  ClassDefinition definition;
  definition.bytes = found.bytes;
  definition.name = name->text();
  definition.source = found.location;
  Class* klass = define(thread, bootLoader(), definition, OnDuplicate::UseExisting);
  if (klass != nullptr) {
    const Symbol* none = nullptr;
    klass->package->appendedLocation.compare_exchange_strong(none, intern(found.location));
  }
  return klass;
}

// The program could change a direct buffer's bytes after they have been checked.
Class* defineFromCopy(Thread& thread, Loader& loader, ClassDefinition definition) {
  const std::vector<uint8_t> bytes(definition.bytes.begin(), definition.bytes.end());
  definition.bytes = bytes;
  return define(thread, loader, definition, OnDuplicate::Throw);
}

// Nearly every program has a few annexes, for its method handles. They are no reason to collect,
// however much the permanent classes have grown.
bool annexesHaveGrown(size_t fileSize) {
  constexpr size_t kSmallestAnnex = 4 * kKiB;
  constexpr size_t kGrowthBetweenChecks = 4 * kMiB;
  static std::atomic<size_t> total = 0;
  const size_t before = total.fetch_add(kSmallestAnnex + fileSize);
  return before % kGrowthBetweenChecks + kSmallestAnnex + fileSize >= kGrowthBetweenChecks;
}

Class* defineInAnnex(Thread& thread, Loader& definer, const ClassDefinition& definition) {
  if (annexesHaveGrown(definition.bytes.size()) && !makeRoomForMetadata(thread)) {
    return nullptr;
  }
  Loader& annex = newAnnex(definer);
  Class* klass = defineFromCopy(thread, annex, definition);
  annex.isPinned = false;
  return klass;
}

}  // namespace

void listAsDefined(Class* klass) {
  std::atomic<Class*>& newest = klass->loader->definedClasses;
  klass->nextInLoader = newest.load(std::memory_order_relaxed);
  while (!newest.compare_exchange_weak(klass->nextInLoader, klass)) {
  }
}

Class* findBootClass(Thread& thread, const Symbol* name) {
  if (Class* loaded = bootLoader().classes.find(name)) {
    return loaded;
  }
  const Module* module = bootModuleOfPackage(packageOfName(name->text()));
  if (module == nullptr) {
    return defineAppendedClass(thread, name);
  }
  ClassDefinition definition;
  definition.bytes = findInModulesImage(module->name->text(), name->text());
  definition.bytesLast = true;
  definition.name = name->text();
  definition.source = module->location->text();
  return definition.bytes.empty()
             ? nullptr
             : define(thread, bootLoader(), definition, OnDuplicate::UseExisting);
}

Class* defineClass(Thread& thread, Loader& loader, const ClassDefinition& definition) {
  if (definition.getsAnnex && flags.ClassUnloading) {
    return defineInAnnex(thread, loader, definition);
  }
  if (loader.isUnloadable() && !loader.isAnnex() && !makeRoomForMetadata(thread)) {
    return nullptr;
  }
  Class* klass = defineFromCopy(thread, loader, definition);
  if (klass != nullptr && !klass->isHidden && !loader.isBoot()) {
    callJava(thread, metadata().addClassMethod, loader.object.object, klass->mirror.object);
  }
  return thread.hasException() ? nullptr : klass;
}

}  // namespace tazza
