// Stack inspection, on which a SecurityManager and Subject.doAs rest. The VM reports the protection
// domains of the calling methods, down to the nearest doPrivileged; the library does the deciding.
#include <algorithm>

#include "reflect/callers.h"
#include "vm/core/classes/loader.h"
#include "vm/core/known.h"
#include "vm/core/threads/stack_walker.h"
#include "vm/jdk/builtin.h"
#include "vm/jdk/library.h"

namespace tazza::jdk {
namespace {

constexpr const char* kAccessController = "java/security/AccessController";

// Every form of doPrivileged ends in executePrivileged(action, context, caller).
constexpr int kContextArgument = 1;
constexpr int kCallerArgument = 2;

bool runsPrivilegedAction(const Method* method) {
  return method->name->text() == "executePrivileged" &&
         reflect::isBootClass(method->holder, kAccessController);
}

struct CallerDomains {
  explicit CallerDomains(Thread& thread) {
    for (StackWalker walker(thread); !isPrivileged && walker.next();) {
      Object* mirror = mirrorOf(walker.method->holder);
      if (runsPrivilegedAction(walker.method)) {
        isPrivileged = true;
        privilegedContext = thread.handle(walker.liveArgument(kContextArgument));
        mirror = walker.liveArgument(kCallerArgument);
      }
      // A thread that native code has attached may have no caller.
      Object* domain = mirror != nullptr ? mirror->load(offsets::Class_protectionDomain) : nullptr;
      if (domain != nullptr && !has(domain)) {
        domains.push_back(thread.handle(domain));
      }
    }
  }

  bool has(const Object* domain) const {
    return std::any_of(domains.begin(), domains.end(),
                       [domain](Handle<Object> each) { return each.get() == domain; });
  }

  std::vector<Handle<Object>> domains;  // The boot loader's classes have none.
  bool isPrivileged = false;
  Handle<Object> privilegedContext;
};

// Null says that the library is acting with all its own privileges.
Object* stackAccessControlContext(Thread& thread) {
  const CallerDomains callers(thread);
  if (callers.domains.empty() && callers.isPrivileged && !callers.privilegedContext) {
    return nullptr;
  }
  Handle<Array> domains;
  if (!callers.domains.empty()) {
    domains = thread.handle(buildArray(
        thread, libraryClass(thread, "java/security/ProtectionDomain"), callers.domains.size(),
        [&](size_t index) { return callers.domains[index].get(); }));
  }
  Object* context = thread.hasException()
                        ? nullptr
                        : newLibraryObject(thread, "java/security/AccessControlContext",
                                           "([Ljava/security/ProtectionDomain;Z)V", domains,
                                           callers.isPrivileged);
  if (context != nullptr) {
    static const uint32_t privileged = libraryField(context->klass(), "privilegedContext");
    context->store(privileged, callers.privilegedContext.get());
  }
  return context;
}

Object* inheritedAccessControlContext(Thread& thread) {
  static const uint32_t context = libraryField(known::Thread, "inheritedAccessControlContext");
  return thread.javaThread->load(context);
}

constexpr BuiltinNative kNatives[] = {
    {kAccessController, "getStackAccessControlContext", nullptr,
     builtin<stackAccessControlContext>},
    {kAccessController, "getInheritedAccessControlContext", nullptr,
     builtin<inheritedAccessControlContext>},
    // Being passed to a native method is what keeps the compiler from removing the object.
    {kAccessController, "ensureMaterializedForStackWalk", nullptr, doNothing},
};

}  // namespace

std::span<const BuiltinNative> accessControlNatives() { return kNatives; }

TAZZA_EXPORT jobject JVM_GetStackAccessControlContext(JNIEnv* env, jclass /*unused*/) {
  return callFromNative<stackAccessControlContext>(env);
}

TAZZA_EXPORT jobject JVM_GetInheritedAccessControlContext(JNIEnv* env, jclass /*unused*/) {
  return callFromNative<inheritedAccessControlContext>(env);
}

}  // namespace tazza::jdk
