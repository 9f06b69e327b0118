// The library asks who is calling in order to check access and to choose class loaders.
#include "reflect/callers.h"
#include "vm/core/classes/loader.h"
#include "vm/core/exceptions.h"
#include "vm/core/known.h"
#include "vm/core/threads/stack_walker.h"
#include "vm/jdk/builtin.h"
#include "vm/jdk/library.h"

namespace tazza::jdk {
namespace {

using reflect::extendsBootClass;
using reflect::isBootClass;
using reflect::nextCaller;

Object* getCallerClass(Thread& thread) {
  StackWalker walker(thread);
  walker.next();  // Reflection.getCallerClass itself.
  if (walker.next() && !walker.method->has(kCallerSensitive)) {
    throwNew(thread, "java/lang/InternalError", "CallerSensitive annotation expected at frame 1");
    return nullptr;
  }
  return nextCaller(walker) ? mirrorOf(walker.method->holder) : nullptr;
}

Array* classContext(Thread& thread) {
  std::vector<const Class*> classes;
  for (StackWalker walker(thread); nextCaller(walker);) {
    if (!walker.method->is(kNative)) {
      classes.push_back(walker.method->holder);
    }
  }
  return buildArray(thread, known::Class, classes.size(),
                    [&](size_t index) { return mirrorOf(classes[index]); });
}

// Where deserialisation looks for classes.
Object* latestUserDefinedLoader(Thread& thread) {
  for (StackWalker walker(thread); nextCaller(walker);) {
    const Class* holder = walker.method->holder;
    Object* loader = holder->loader->object.object;
    if (loader != nullptr &&
        !isBootClass(loader->klass(), "jdk/internal/loader/ClassLoaders$PlatformClassLoader") &&
        !extendsBootClass(holder, "jdk/internal/reflect/ConstructorAccessorImpl")) {
      return loader;
    }
  }
  return nullptr;
}

constexpr BuiltinNative kNatives[] = {
    {"jdk/internal/reflect/Reflection", "getCallerClass", nullptr, builtin<getCallerClass>},
};

}  // namespace

std::span<const BuiltinNative> callerNatives() { return kNatives; }

TAZZA_EXPORT jobject JVM_GetCallerClass(JNIEnv* env) { return callFromNative<getCallerClass>(env); }

TAZZA_EXPORT jobject JVM_GetClassContext(JNIEnv* env) { return callFromNative<classContext>(env); }

TAZZA_EXPORT jobject JVM_LatestUserDefinedLoader(JNIEnv* env) {
  return callFromNative<latestUserDefinedLoader>(env);
}

}  // namespace tazza::jdk
