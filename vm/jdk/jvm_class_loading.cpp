// How the library's class loaders find and define classes.
#include "reflect/closed_world/checks.h"
#include "reflect/closed_world/closed_world.h"
#include "reflect/library.h"
#include "vm/core/classes/initialization.h"
#include "vm/core/classes/loader.h"
#include "vm/core/classes/package_access.h"
#include "vm/core/classes/resolution.h"
#include "vm/core/exceptions.h"
#include "vm/core/heap/collector.h"
#include "vm/jdk/boot.h"
#include "vm/jdk/jni_entry.h"
#include "vm/jdk/library.h"
#include "vm/jdk/main_class.h"

namespace tazza::jdk {
namespace {

// The flags of Lookup.ClassDefiner.
constexpr int kNestmateClass = 1;
constexpr int kHiddenClass = 2;
constexpr int kStrongLoaderLink = 4;
constexpr int kAccessVmAnnotations = 8;

ClassDefinition definitionOf(const char* name, const jbyte* bytes, jsize length,
                             jobject protectionDomain) {
  ClassDefinition definition;
  definition.bytes = {reinterpret_cast<const uint8_t*>(bytes), static_cast<size_t>(length)};
  definition.name = name != nullptr ? name : "";
  definition.protectionDomain = handleOf(protectionDomain);
  return definition;
}

// Null if it is too long for any class to have.
const Symbol* internClassName(std::string_view name) {
  return name.size() <= reflect::kLongestName ? intern(name) : nullptr;
}

void throwNameTooLong(Thread& thread, std::string_view name) {
  constexpr size_t kShown = 1000;
  size_t end = kShown;
  while ((name[end] & 0xc0) == 0x80) {  // Within a character.
    --end;
  }
  throwNew(thread, "java/lang/ClassNotFoundException",
           "Class name exceeds maximum length of 65535: " + std::string(name.substr(0, end)));
}

}  // namespace

TAZZA_EXPORT jobject JVM_FindPrimitiveClass(JNIEnv* env, const char* name) {
  JniEntry entry(env);
  for (const char descriptor : std::string_view("ZBCSIJFDV")) {
    const BasicType type = classfile::basicTypeOf(descriptor);
    if (classfile::primitiveName(type) == name) {
      return entry.local(mirrorOf(primitiveClass(type)));
    }
  }
  throwNew(entry.thread, "java/lang/ClassNotFoundException", name);
  return nullptr;
}

TAZZA_EXPORT jobject JVM_FindClassFromBootLoader(JNIEnv* env, const char* name) {
  JniEntry entry(env);
  const Symbol* symbol = internClassName(name);
  return symbol != nullptr ? entry.local(mirrorOf(findBootClass(entry.thread, symbol))) : nullptr;
}

// Class.forName.
TAZZA_EXPORT jobject JVM_FindClassFromCaller(JNIEnv* env, const char* name, jboolean initialize,
                                             jobject loader, jclass caller) {
  JniEntry entry(env);
  const Symbol* symbol = internClassName(name);
  if (symbol == nullptr) {
    throwNameTooLong(entry.thread, name);
    return nullptr;
  }
  Loader& initiator = loaderOf(objectOf(loader));
  const Class* from = caller != nullptr ? classOf(caller) : nullptr;
  Class* klass = loadClassForName(entry.thread, initiator, symbol);
  if (klass == nullptr || !checkPackageAccess(entry.thread, domainOf(from), initiator, klass) ||
      (closed_world::isWatching && !closed_world::admitForName(entry.thread, klass)) ||
      (initialize && !ensureInitialized(entry.thread, klass))) {
    return nullptr;
  }
  return entry.local(mirrorOf(klass));
}

TAZZA_EXPORT jobject JVM_FindLoadedClass(JNIEnv* env, jobject loader, jstring name) {
  JniEntry entry(env);
  const Symbol* symbol = name != nullptr ? internClassName(internalName(objectOf(name))) : nullptr;
  if (symbol == nullptr) {
    return nullptr;
  }
  return entry.local(mirrorOf(findLoadedClass(loaderOf(objectOf(loader)), symbol)));
}

TAZZA_EXPORT jobject JVM_DefineClassWithSource(JNIEnv* env, const char* name, jobject loader,
                                               const jbyte* bytes, jsize length,
                                               jobject protectionDomain, const char* source) {
  JniEntry entry(env);
  if (!checkMetadataLimit(entry.thread)) {
    return nullptr;
  }
  ClassDefinition definition = definitionOf(name, bytes, length, protectionDomain);
  definition.source = source != nullptr ? source : "__JVM_DefineClass__";
  const Class* klass = defineClass(entry.thread, loaderOf(objectOf(loader)), definition);
  if (klass == nullptr) {
    adviseOnClassVersion(entry.thread);
  }
  return entry.local(mirrorOf(klass));
}

TAZZA_EXPORT jobject JVM_LookupDefineClass(JNIEnv* env, jclass lookup, const char* name,
                                           const jbyte* bytes, jsize length,
                                           jobject protectionDomain, jboolean initialize,
                                           int options, jobject classData) {
  JniEntry entry(env);
  Thread& thread = entry.thread;
  if (!checkMetadataLimit(thread)) {
    return nullptr;
  }
  Class* lookupClass = classOf(lookup);
  ClassDefinition definition = definitionOf(name, bytes, length, protectionDomain);
  definition.hidden = (options & kHiddenClass) != 0;
  definition.getsAnnex =
      definition.hidden && (options & kStrongLoaderLink) == 0 && !bootOptions().isForSnapshot;
  definition.trustAnnotations = (options & kAccessVmAnnotations) != 0;
  definition.classData = handleOf(classData);
  std::string source = "__JVM_LookupDefineClass__";
  if ((options & kNestmateClass) != 0) {
    definition.nestHost = nestHostOf(thread, lookupClass);
    if (definition.nestHost == nullptr) {
      return nullptr;
    }
    source = definition.nestHost->javaName();
  }
  definition.source = source;
  Class* klass = defineClass(thread, *lookupClass->loader->definer, definition);
  const jobject mirror = entry.local(mirrorOf(klass));  // Nothing else may keep the class.
  if (klass == nullptr ||
      !(initialize ? ensureInitialized(thread, klass) : linkClass(thread, klass))) {
    return nullptr;
  }
  return mirror;
}

}  // namespace tazza::jdk
