// Finding a class by name (JVMS 5.3.1 to 5.3.3): in the loader's table, or else by asking it.
#include "vm/core/classes/loader.h"

#include "classfile/syntax.h"
#include "vm/core/classes/class_lock.h"
#include "vm/core/classes/constraints.h"
#include "vm/core/classes/creation.h"
#include "vm/core/classes/errors.h"
#include "vm/core/classes/interception.h"
#include "vm/core/classes/metadata.h"
#include "vm/core/classes/modules.h"
#include "vm/core/classes/package_access.h"
#include "vm/core/classes/selection.h"
#include "vm/core/engine.h"
#include "vm/core/exceptions.h"
#include "vm/core/heap/strings.h"
#include "vm/core/known.h"
#include "vm/core/threads/monitor.h"

namespace tazza {
namespace {

constexpr std::string_view kClassNotFoundException = "java/lang/ClassNotFoundException";

constexpr std::pair<std::string_view, LoaderKind> kLibraryLoaders[] = {
    {"jdk/internal/loader/ClassLoaders$PlatformClassLoader", LoaderKind::Platform},
    {"jdk/internal/loader/ClassLoaders$AppClassLoader", LoaderKind::Application},
    {"jdk/internal/reflect/DelegatingClassLoader", LoaderKind::Reflection},
};

LoaderKind kindOfLoader(const Object* classLoader) {
  const Class* klass = classLoader->klass();
  for (const auto& [name, kind] : kLibraryLoaders) {
    if (klass->loader->isBoot() && klass->name->text() == name) {
      return kind;
    }
  }
  return LoaderKind::Custom;
}

std::atomic_ref<uint32_t> loaderAddressIn(Object* classLoader) {
  return std::atomic_ref(classLoader->field<uint32_t>(offsets::ClassLoader_vmLoader));
}

Loader& registerLoader(Object* classLoader) {
  const LoaderKind kind = kindOfLoader(classLoader);
  // One step only: an accessor may serve the constructor of another, whose loader is its parent.
  Loader* resolver = kind == LoaderKind::Reflection
                         ? &loaderOf(classLoader->load(offsets::ClassLoader_parent))
                         : nullptr;
  const std::lock_guard lock(classLock);
  if (const uint32_t address = loaderAddressIn(classLoader).load()) {
    return *fromLowAddress<Loader>(address);
  }
  Loader* loader = newLoader(kind);
  if (resolver != nullptr) {
    loader->resolver = resolver;
  }
  listLoader(*loader, classLoader);
  loaderAddressIn(classLoader).store(lowAddress(loader));
  return *loader;
}

// An array class's name, taken apart. The name may come from Class.forName, so it may be anything.
struct ArrayName {
  explicit ArrayName(std::string_view name) : dimensions(name.find_first_not_of('[')) {
    if (dimensions > classfile::kMaxArrayDimensions) {
      return;
    }
    const std::string_view element = name.substr(dimensions);
    if (element.size() == 1 && element.find_first_of("ZCFDBSIJ") == 0) {
      primitive = primitiveClass(classfile::basicTypeOf(element.front()));
    } else if (element.starts_with('L') && element.ends_with(';') && element[1] != '[') {
      className = intern(element.substr(1, element.size() - 2));
    }
  }

  size_t dimensions;
  // The element. Both are null if the name is malformed.
  Class* primitive = nullptr;
  const Symbol* className = nullptr;
};

bool isArrayName(const Symbol* name) { return name->text().starts_with('['); }

// By text too, since an accessor's name is not interned.
Class* findInTable(const Loader& loader, const Symbol* name) {
  return loader.classes.find(name->hash, [name](const Class* klass) {
    return klass->name == name || klass->name->text() == name->text();
  });
}

// Calls the loader's `loadClass`. A loader that is not parallel capable counts on being locked.
Class* askLoader(Thread& thread, Loader& loader, const Symbol* name) {
  const HandleScope scope(thread);
  const Handle<Object> classLoader(&loader.object.object);
  const Handle<Object> javaName = thread.handle(newString(thread, withDots(name->text())));
  Method* method =
      javaName ? selectMethod(thread, classLoader->klass(), metadata().loadClassMethod) : nullptr;
  if (method == nullptr) {
    return nullptr;
  }
  const bool locks = classLoader->load(offsets::ClassLoader_parallelLockMap) == nullptr;
  if (locks) {
    monitorEnter(thread, classLoader.get());
  }
  const Value mirror = callJava(thread, originalOf(method), classLoader, javaName);
  Class* klass = thread.hasException() || mirror.asObject() == nullptr
                     ? nullptr
                     : classOfMirror(mirror.asObject());
  if (locks && !monitorExit(thread, classLoader.get())) {
    return nullptr;
  }
  return klass != nullptr && klass->name == name && !klass->isPrimitive() && !klass->isHidden
             ? klass
             : nullptr;
}

Class* findThroughLoader(Thread& thread, Loader& loader, const Symbol* name) {
  // The built-in loaders hand the packages of the boot loader's modules straight to it, so asking
  // them for such a class would only run Java code to get the same answer. But under a
  // security manager, the application's loader also checks access to the package.
  if (loader.kind != LoaderKind::Custom && !hasSecurityManager() &&
      bootModuleOfPackage(packageOfName(name->text()))) {
    Class* klass = findBootClass(thread, name);
    if (klass != nullptr || thread.hasException()) {
      return klass;
    }
  }
  return askLoader(thread, loader, name);
}

Class* findArrayClass(Thread& thread, Loader& loader, const ArrayName& name);

// Null with no exception if the class is absent and its loader has not said so itself.
Class* findClass(Thread& thread, Loader& requester, const Symbol* name) {
  if (isArrayName(name)) {
    return findArrayClass(thread, requester, ArrayName(name->text()));
  }
  if (Class* loaded = findLoadedClass(requester, name)) {
    return loaded;
  }
  Loader& loader = *requester.resolver;
  if (loader.isBoot()) {
    return findBootClass(thread, name);
  }
  Class* klass = findThroughLoader(thread, loader, name);
  return klass != nullptr && enterClass(thread, loader, klass) ? klass : nullptr;
}

Class* findArrayClass(Thread& thread, Loader& loader, const ArrayName& name) {
  Class* klass = name.className ? findClass(thread, loader, name.className) : name.primitive;
  for (size_t added = 0; klass != nullptr && added < name.dimensions; ++added) {
    klass = arrayClassOf(thread, klass);
  }
  return klass;
}

}  // namespace

Loader& loaderOf(Object* classLoader) {
  if (classLoader == nullptr) {
    return bootLoader();
  }
  const uint32_t address = loaderAddressIn(classLoader).load(std::memory_order_acquire);
  return address != 0 ? *fromLowAddress<Loader>(address) : registerLoader(classLoader);
}

Class* findLoadedClass(Loader& loader, const Symbol* name) {
  if (!isArrayName(name)) {
    Class* klass = findInTable(loader, name);
    return klass != nullptr || loader.resolver == &loader ? klass
                                                          : findInTable(*loader.resolver, name);
  }
  const ArrayName array(name->text());
  Class* klass = array.className ? findLoadedClass(loader, array.className) : array.primitive;
  for (size_t added = 0; klass != nullptr && added < array.dimensions; ++added) {
    klass = klass->arrayClass.load(std::memory_order_acquire);
  }
  return klass;
}

Class* loadClass(Thread& thread, Loader& loader, const Symbol* name) {
  Class* klass = findClass(thread, loader, name);
  if (klass != nullptr) {
    return klass;
  }
  if (!thread.hasException()) {
    throwNew(thread, kNoClassDefFoundError, name->text());
  } else if (isPending(thread, kClassNotFoundException)) {
    const HandleScope scope(thread);
    throwNew(thread, kNoClassDefFoundError, name->text(), thread.handle(thread.takeException()));
  }
  return nullptr;
}

Class* loadClassForName(Thread& thread, Loader& loader, const Symbol* name) {
  Class* klass = findClass(thread, loader, name);
  if (klass == nullptr && !thread.hasException()) {
    throwNew(thread, kClassNotFoundException, name->text());
  }
  return klass;
}

Class* loadClassOfDescriptor(Thread& thread, Loader& loader, std::string_view descriptor) {
  switch (descriptor.front()) {
    case 'L': return loadClass(thread, loader, intern(descriptor.substr(1, descriptor.size() - 2)));
    case '[': return loadClass(thread, loader, intern(descriptor));
    default: return primitiveClass(classfile::basicTypeOf(descriptor.front()));
  }
}

void throwDuplicateClass(Thread& thread, const Loader& loader, const Class* existing) {
  fail(thread, kLinkageError,
       {"loader ", describeLoader(loader), " attempted duplicate ", describeKind(existing),
        " definition for ", existing->javaName(), ". (", describeOrigin(existing), ")"});
}

bool enterClass(Thread& thread, Loader& loader, Class* klass) {
  std::unique_lock lock(classLock);
  const Class* existing = loader.classes.find(klass->name);
  const Class* required = existing != nullptr ? existing : settleConstraint(loader, klass);
  if (required == klass) {
    if (existing == nullptr) {
      loader.classes.insert(loader.arena, klass);
    }
    return true;
  }
  lock.unlock();
  if (existing != nullptr) {
    throwDuplicateClass(thread, loader, existing);
    return false;
  }
  return fail(thread, kLinkageError,
              {"loader constraint violation: loader ", describeLoader(loader), " wants to load ",
               describeKind(klass), " ", klass->javaName(), ". A different ",
               describeKind(required), " with the same name was previously loaded by ",
               describeLoader(*required->loader), ". (", describeOrigin(required), ")"});
}

}  // namespace tazza
