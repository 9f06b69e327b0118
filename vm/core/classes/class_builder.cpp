// Derives a Class from a parsed class file (JVMS 5.3.5). Only the names and descriptors of members
// are interned now; the rest of the pool, and every attribute, stays in the file until it is used.
#include <algorithm>
#include <boost/container/static_vector.hpp>
#include <cinttypes>
#include <cstdio>

#include "classfile/bytecodes.h"
#include "vm/core/classes/access.h"
#include "vm/core/classes/annotations.h"
#include "vm/core/classes/creation.h"
#include "vm/core/classes/interception.h"
#include "vm/core/classes/metadata.h"
#include "vm/core/classes/modules.h"
#include "vm/core/classes/supertypes.h"
#include "vm/core/classes/unloading.h"
#include "vm/core/classes/vtable.h"
#include "vm/core/flags.h"
#include "vm/core/intrinsics.h"

namespace tazza {
namespace {

constexpr std::pair<std::string_view, Layout> kSpecialLayouts[] = {
    {"java/lang/Class", Layout::Mirror},
    {"java/lang/ref/SoftReference", Layout::SoftReference},
    {"java/lang/ref/WeakReference", Layout::WeakReference},
    {"java/lang/ref/FinalReference", Layout::FinalReference},
    {"java/lang/ref/PhantomReference", Layout::PhantomReference},
};

// Overriding methods need no new slots, but which they are is not known until the class exists.
size_t vtableCapacityFor(const ClassParts& parts) {
  const size_t inherited = parts.super != nullptr ? parts.super->vtableLength : 0;
  if ((parts.file.access & kInterface) != 0) {
    return inherited;
  }
  return inherited + std::count_if(parts.file.methods.begin(), parts.file.methods.end(),
                                   [](const classfile::Member& method) {
                                     return (method.access & (kStatic | kPrivate)) == 0;
                                   });
}

const Symbol* hiddenName(const Symbol* name, const Class* klass) {
  char suffix[sizeof("+0x0123456789abcdef")];
  std::snprintf(suffix, sizeof(suffix), "+0x%016" PRIx32, lowAddress(klass));
  return privateName(*klass->loader, std::string(name->text()) + suffix);
}

void adoptFile(Class* klass, const classfile::ClassFile& file) {
  Arena& arena = klass->loader->arena;
  klass->pool = file.pool();
  klass->pool.offsets = arena.copy(file.constantOffsets).data();
  klass->resolved = arena.array<std::atomic<uint32_t>>(klass->pool.count).data();
  // A hidden class could not be found by its name.
  klass->resolved[file.thisClass].store(lowAddress(klass), std::memory_order_relaxed);
  klass->attributes = file.attributes;
  klass->majorVersion = file.majorVersion;
  klass->access = file.access;
}

// Does in batches what Class::symbolAt would do one by one, which saves a cold boot 3% of its time.
void internNamesAndDescriptors(Class* klass, std::span<const classfile::Member> members) {
  constexpr size_t kMembersInBatch = 16;
  for (size_t start = 0; start < members.size(); start += kMembersInBatch) {
    boost::container::static_vector<std::pair<uint16_t, PendingSymbol>, 2 * kMembersInBatch> batch;
    for (const auto& member :
         members.subspan(start, std::min(kMembersInBatch, members.size() - start))) {
      for (const uint16_t index : {member.nameIndex, member.descriptorIndex}) {
        if (klass->resolved[index].load(std::memory_order_relaxed) == 0) {
          batch.emplace_back(index, klass->pool.utf8(index));
        }
      }
    }
    for (const auto& [index, pending] : batch) {
      klass->resolved[index].store(lowAddress(pending.intern()), std::memory_order_relaxed);
    }
  }
}

void addFields(Class* klass, std::span<const classfile::Member> members, bool trusted) {
  Arena& arena = klass->loader->arena;
  internNamesAndDescriptors(klass, members);
  klass->fields = arena.array<Field>(members.size());
  Field* next = klass->fields.data();
  for (const classfile::Member& member : members) {
    Field& field = *new (next++) Field;
    field.holder = klass;
    field.name = klass->symbolAt(member.nameIndex);
    field.descriptor = klass->symbolAt(member.descriptorIndex);
    field.attributes = member.attributes;
    field.access = member.access;
    field.annotations = trusted ? readVmAnnotations(klass->pool, member.attributes) : 0;
    field.type = classfile::basicTypeOf(field.descriptor->text().front());
  }
  klass->fieldTable.build(arena, klass->fields);
}

void addMethods(Class* klass, std::span<const classfile::Member> members, bool trusted) {
  Arena& arena = klass->loader->arena;
  internNamesAndDescriptors(klass, members);
  klass->methods = arena.array<Method>(members.size());
  Method* next = klass->methods.data();
  for (const classfile::Member& member : members) {
    Method& method = *new (next++) Method;
    method.holder = klass;
    method.name = klass->symbolAt(member.nameIndex);
    method.attributes = member.attributes;
    // A class initialiser's own flags are ignored (JVMS 4.6).
    method.access = method.name == metadata().classInitializerName ? +kStatic : member.access;
    if (trusted || !flags.RestrictReservedAnnotations) {
      // The others would let a program hide its frames from the library's checks of callers.
      const uint8_t allowed = trusted ? UINT8_MAX : kForceInline | kDontInline;
      method.annotations = readVmAnnotations(klass->pool, member.attributes) & allowed;
    }
    method.setDescriptor(klass->symbolAt(member.descriptorIndex));
  }
  klass->methodTable.build(arena, klass->methods);
}

bool isBootClassNamed(const Class* klass, std::string_view name) {
  return klass != nullptr && klass->loader->isBoot() && klass->name->text() == name;
}

Layout layoutOf(const Class* klass) {
  for (const auto& [name, layout] : kSpecialLayouts) {
    if (isBootClassNamed(klass, name)) {
      return layout;
    }
  }
  return klass->super != nullptr ? klass->super->layout : Layout::Instance;
}

bool isRecord(const Class* klass) {
  return klass->is(kFinal) && isBootClassNamed(klass->super, "java/lang/Record") &&
         klass->attributes.find(klass->pool, "Record").has_value();
}

bool isReflectionAccessor(const Class* klass) {
  if (klass->super != nullptr && klass->super->isReflectionAccessor) {
    return klass->loader->isBoot() || klass->loader->kind == LoaderKind::Reflection;
  }
  return isBootClassNamed(klass, "jdk/internal/reflect/MagicAccessorImpl");
}

// An empty `finalize`, such as Object's, need never be called.
bool hasFinalizer(const Class* klass) {
  const Method* finalize = klass->findMethod(metadata().finalizeName, metadata().noArgumentsVoid);
  if (finalize == nullptr || !finalize->isVirtual()) {
    return klass->super != nullptr && klass->super->hasFinalizer;
  }
  const auto code = finalize->codeAttribute();
  return !code || classfile::Bytecode{code->bytecode.front()} != classfile::Bytecode::return_;
}

bool hasDefaultMethods(const Class* klass) {
  return klass->isInterface() &&
         (declaresDefaultMethods(klass) ||
          std::any_of(klass->interfaces.begin(), klass->interfaces.end(),
                      [](const Class* interface) { return interface->hasDefaultMethods; }));
}

}  // namespace

Class* allocateClass(Loader& loader, size_t vtableCapacity) {
  auto* klass = new (loader.arena.allocate(sizeof(Class) + vtableCapacity * sizeof(Method*))) Class;
  klass->loader = &loader;
  klass->itable.store(metadata().emptyItable, std::memory_order_relaxed);
  return klass;
}

bool declaresDefaultMethods(const Class* interface) {
  return std::any_of(
      interface->methods.begin(), interface->methods.end(),
      [](const Method& method) { return (method.access & (kStatic | kAbstract)) == 0; });
}

Class* buildClass(Thread& thread, Loader& loader, const ClassParts& parts,
                  const ClassDefinition& definition) {
  Class* klass = allocateClass(loader, vtableCapacityFor(parts));
  adoptFile(klass, parts.file);
  klass->name = definition.hidden ? hiddenName(parts.name, klass) : parts.name;
  klass->package = enterPackage(*loader.definer, packageOfName(parts.name->text()));
  klass->super = parts.super;
  klass->interfaces = parts.interfaces;
  klass->isReflectionAccessor = isReflectionAccessor(klass);
  klass->isAssembledByVm = definition.isAssembledByVm;
  if (definition.hidden) {
    klass->isHidden = true;
    klass->nestHost = definition.nestHost != nullptr ? definition.nestHost : klass;
    keepLoaded(loader, klass->nestHost);
  }
  if (!checkSupertypes(thread, klass)) {
    return nullptr;
  }

  const bool trusted = loader.isPrivileged() || definition.trustAnnotations;
  addFields(klass, parts.file.fields, trusted);
  addMethods(klass, parts.file.methods, trusted);
  klass->layout = layoutOf(klass);
  klass->isRecord = isRecord(klass);
  klass->hasFinalizer = hasFinalizer(klass);
  klass->hasDefaultMethods = hasDefaultMethods(klass);
  if (loader.isBoot() && !klass->isHidden) {
    markIntrinsics(klass);
    applyInterceptions(klass);
  }
  layOutInstanceFields(klass);
  buildSupertypeTables(klass);
  return buildVtable(thread, klass) ? klass : nullptr;
}

}  // namespace tazza
