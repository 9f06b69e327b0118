#include "vm/jdk/jni_checks.h"

#include <dlfcn.h>

#include "reflect/callers.h"
#include "reflect/closed_world/closed_world.h"
#include "reflect/closed_world/elements.h"
#include "vm/jdk/boot.h"

namespace tazza::jdk {
namespace {

using namespace closed_world;

bool liesInJdk(const void* code) {
  Dl_info library;
  return dladdr(code, &library) != 0 &&
         std::string_view(library.dli_fname).starts_with(bootOptions().javaHome + "/");
}

// The running native method tells whose code this is. But JNI_OnLoad runs under one of the JDK's,
// and a thread that native code has started has none: there the code's address tells.
Caller nativeCaller(Thread& thread, const void* site) {
  StackWalker walker(thread);
  if (walker.next() &&
      !reflect::isBootClass(walker.method->holder, "jdk/internal/loader/NativeLibraries")) {
    return {!isOfJdk(walker.method->holder), walker.method, walker.bci};
  }
  return {!liesInJdk(site)};
}

template <typename Describe>
bool admitIfProgram(Thread& thread, const void* site, const char* error, Describe describe) {
  if (!isWatching) return true;
  const Caller caller = nativeCaller(thread, site);
  if (!caller.isProgram) return true;
  // Careless native code looks things up with an exception pending.
  const auto pending = thread.handle(thread.takeException());
  if (!admit(thread, describe(), caller, {error})) return false;
  thread.exception = pending.get();
  return true;
}

}  // namespace

bool admitJniLookup(Thread& thread, const Class* klass, const void* site) {
  return admitIfProgram(thread, site, "java/lang/NoClassDefFoundError",
                        [&] { return classLookup(File::Jni, klass); });
}

bool admitJniLookup(Thread& thread, const Method* method, const void* site) {
  return admitIfProgram(thread, site, "java/lang/NoSuchMethodError",
                        [&] { return memberLookup(File::Jni, method, Need::Use); });
}

bool admitJniLookup(Thread& thread, const Field* field, const void* site) {
  return admitIfProgram(thread, site, "java/lang/NoSuchFieldError",
                        [&] { return memberLookup(File::Jni, field, Need::Use); });
}

bool admitJniAllocation(Thread& thread, const Class* klass, const void* site) {
  return admitIfProgram(thread, site, "java/lang/InstantiationException",
                        [&] { return allocationLookup(File::Jni, klass); });
}

}  // namespace tazza::jdk
