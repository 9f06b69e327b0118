// The order in which the class library comes to life. Its early classes depend on each other in
// circles, and work only when they are first touched in this order.
#include "vm/jdk/boot.h"

#include <unistd.h>

#include <cstdlib>

#include "reflect/closed_world/closed_world.h"
#include "vm/core/activity.h"
#include "vm/core/classes/loader.h"
#include "vm/core/exceptions.h"
#include "vm/core/fatal.h"
#include "vm/core/flags.h"
#include "vm/core/heap/strings.h"
#include "vm/core/known.h"
#include "vm/core/threads/thread_list.h"
#include "vm/jdk/java_threads.h"
#include "vm/jdk/jni_table.h"
#include "vm/jdk/library.h"
#include "vm/jdk/native_binding.h"
#include "vm/jdk/resumption.h"
#include "vm/jdk/signals.h"

namespace tazza::jdk {
namespace {

const BootOptions* theOptions = nullptr;

// Where distributions put JNI libraries.
constexpr const char* kSystemLibraryPath =
    "/usr/java/packages/lib:/usr/lib/x86_64-linux-gnu/jni:/lib/x86_64-linux-gnu:"
    "/usr/lib/x86_64-linux-gnu:/usr/lib/jni:/lib:/usr/lib";

void addVmProperties(BootOptions& options) {
  const char* userLibraryPath = std::getenv("LD_LIBRARY_PATH");
  options.properties.insert(
      options.properties.begin(),
      {{"java.home", options.javaHome},
       {"sun.boot.library.path", options.javaHome + "/lib"},
       {"java.library.path",
        (userLibraryPath != nullptr ? std::string(userLibraryPath) + ":" : "") +
            kSystemLibraryPath},
       {"java.class.path", ""},
       {"java.vm.info", flags.UseCompiler ? "mixed mode" : "interpreted mode"}});
  // These come after the command line's, so that -D cannot change them.
  options.properties.insert(options.properties.end(),
                            {{"java.vm.name", "tazza"},
                             {"java.vm.vendor", "The tazza authors"},
                             {"java.vm.version", TAZZA_VERSION},
                             {"java.vm.specification.name", "Java Virtual Machine Specification"},
                             {"java.vm.specification.vendor", "Oracle Corporation"},
                             {"java.vm.specification.version", "17"},
                             {"jdk.debug", "release"}});
  if (flags.UseCompiler) {  // Without it there is no CompilationMXBean.
    options.properties.emplace_back("sun.management.compiler", "tazza's optimising compiler");
  }
}

// The library may be in no state to print, so this runs no Java code.
std::string describeThrowable(Object* throwable) {
  constexpr int kMostCauses = 8;
  std::string text;
  for (int depth = 0; throwable != nullptr && depth < kMostCauses; depth++) {
    text += (depth == 0 ? "\n" : "\nCaused by: ") + throwable->klass()->javaName();
    if (Object* message = throwable->load(offsets::Throwable_detailMessage)) {
      text += ": " + toUtf8(message);
    }
    for (const auto& [method, bci] : backtraceOf(throwable)) {
      text += "\n\tat " + method->logName() + ", line " + std::to_string(method->lineNumber(bci));
    }
    Object* cause = throwable->load(offsets::Throwable_cause);
    throwable = cause != throwable ? cause : nullptr;
  }
  return text;
}

void exitUnless(bool succeeded, Thread& thread) {
  if (!succeeded || thread.hasException()) {
    exitWithError("Error occurred during initialization of VM" +
                  describeThrowable(thread.exception));
  }
}

void exitIfThrown(Thread& thread) { exitUnless(true, thread); }

Class* initialize(Thread& thread, std::string_view name) {
  Class* klass = libraryClass(thread, name);
  exitUnless(klass != nullptr, thread);
  return klass;
}

// The class's own initialiser stores zeros, for the VM to replace before Unsafe reads them.
void setUnsafeConstants(Thread& thread) {
  const Class* constants = initialize(thread, "jdk/internal/misc/UnsafeConstants");
  Object* statics = mirrorOf(constants);
  statics->field<int32_t>(libraryField(constants, "ADDRESS_SIZE0")) = sizeof(void*);
  statics->field<int32_t>(libraryField(constants, "PAGE_SIZE")) = kPageSize;
  statics->field<bool>(libraryField(constants, "UNALIGNED_ACCESS")) = true;
}

template <typename... Arguments>
void runPhase(Thread& thread, std::string_view name, std::string_view descriptor,
              Arguments... arguments) {
  Method* phase = libraryMethod(known::System, name, descriptor);
  const Value status = callJava(thread, phase, arguments...);
  exitIfThrown(thread);
  if (phase->signature().result == BasicType::Int && status.asInt() != 0) {
    _exit(1);  // The library has said why.
  }
}

void bootCold(Thread& thread, const std::string& javaHome) {
  bootstrapClasses(thread, javaHome);
  initialize(thread, "java/lang/String");
  initialize(thread, "java/lang/System");
  initialize(thread, "java/lang/Class");
  exitUnless(createMainThread(thread), thread);
  initialize(thread, "java/lang/Module");
  setUnsafeConstants(thread);
  // AccessibleObject must come before ReflectionFactory, which copies what it publishes.
  initialize(thread, "java/lang/reflect/Method");
  // Starts the Reference Handler and Finalizer threads.
  initialize(thread, "java/lang/ref/Finalizer");

  // Properties and the standard streams.
  runPhase(thread, "initPhase1", "()V");
  exitUnless(prepareResourceErrors(thread), thread);
  // The VM throws these, and their initialisers would fail for good on a full stack or heap. It
  // needs the first even to report such a failure.
  initialize(thread, "java/lang/ExceptionInInitializerError");
  initialize(thread, "java/lang/ClassNotFoundException");
  initialize(thread, "java/lang/invoke/MethodHandle");
  initialize(thread, "java/lang/invoke/MemberName");
  initialize(thread, "java/lang/invoke/MethodHandleNatives");
  // Modules and the built-in loaders. It reports a failure on standard output, with no trace.
  runPhase(thread, "initPhase2", "(ZZ)I", false, false);
}

void resume(Thread& thread, const std::string& javaHome) {
  resumeClasses(javaHome);
  reattachLibrary(thread);
  exitIfThrown(thread);
  runPhase(thread, "initPhase1", "()V");
  catchUpWithPhase2(thread);
  exitIfThrown(thread);
}

void finishBoot(Thread& thread) {
  // The system class loader.
  runPhase(thread, "initPhase3", "()V");
  closed_world::start(thread);
  exitIfThrown(thread);
  startSignalDispatcher();
}

}  // namespace

Thread& boot(BootOptions options) {
  const ActivityTimer timer(Activity::Booting);
  const bool resumes = options.snapshot && canResume(*options.snapshot, options);
  addVmProperties(options);
  theOptions = new BootOptions(std::move(options));
  if (resumes) {
    restoreSnapshot(*theOptions->snapshot);
  } else {
    initializeMetadataSpace();
    initializeHeap();
  }
  Thread& thread = attachCurrentThread(0);
  thread.jniFunctions = jniFunctions();
  openLibjava(theOptions->javaHome);
  const HandleScope scope(thread);
  (resumes ? resume : bootCold)(thread, theOptions->javaHome);
  if (!theOptions->isForSnapshot) {
    finishBoot(thread);
  }
  return thread;
}

const BootOptions& bootOptions() { return *theOptions; }

bool hasBooted() { return theOptions != nullptr; }

void printVersion(Thread& thread, bool toStandardError) {
  callLibrary(thread, "java/lang/VersionProps", "print", "(Z)V", toStandardError);
  exitIfThrown(thread);
}

}  // namespace tazza::jdk
