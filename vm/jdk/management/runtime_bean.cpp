// The natives behind the runtime, class loading, compilation and HotSpot diagnostic beans.
//
// The JDK's libmanagement would reach the VM through a table of functions whose layout no installed
// header gives. So the natives that have an answer here are builtins, which take precedence, and
// every function of the table refuses. The operating system's bean needs nothing from the VM.
#include <unistd.h>

#include <array>

#include "vm/core/classes/loader.h"
#include "vm/core/flags.h"
#include "vm/core/heap/strings.h"
#include "vm/core/statistics.h"
#include "vm/core/threads/stack_walker.h"
#include "vm/jdk/boot.h"
#include "vm/jdk/builtin.h"
#include "vm/jdk/library.h"

namespace tazza::jdk {
namespace {

constexpr const char* kVmManagement = "sun/management/VMManagementImpl";
constexpr const char* kFlag = "com/sun/management/internal/Flag";

// The libraries call one of the functions as they load, for a version that they then only report.
void* refuseCallingNative() {
  const JniEntry entry(envOf(*Thread::current()));
  StackWalker walker(entry.thread);
  if (walker.next() && walker.method->holder->packageName() != "jdk/internal/loader") {
    throwNotWritten(entry.thread, walker.method->logName());
  }
  return nullptr;
}

Object* managementVersion(Thread& thread) { return newString(thread, "3.0"); }

// Diagnostic commands stay unsupported.
void declareSupport(Thread& /*thread*/) {
  const Class* management = loadedBootClass(kVmManagement);
  for (const char* feature :
       {"compTimeMonitoringSupport", "currentThreadCpuTimeSupport", "otherThreadCpuTimeSupport",
        "objectMonitorUsageSupport", "synchronizerUsageSupport", "threadAllocatedMemorySupport",
        "threadContentionMonitoringSupport"}) {
    mirrorOf(management)->field<bool>(libraryField(management, feature)) = true;
  }
}

int32_t processId(Thread& /*thread*/) { return getpid(); }
int64_t uptime(Thread& /*thread*/) { return statistics.millisSinceStart(); }

int64_t startupTime(Thread& /*thread*/) {
  static const int64_t nanos = wallNanos() - (monotonicNanos() - statistics.startNanos);
  return nanos / kNanosPerMilli;
}

int64_t unloadedClassCount(Thread& /*thread*/) { return statistics.classesUnloaded; }

int64_t totalClassCount(Thread& thread) {
  int64_t count = unloadedClassCount(thread);
  forEachLoader([&](const Loader& loader) {
    for (const Class* klass = loader.definedClasses; klass != nullptr;
         klass = klass->nextInLoader) {
      count += klass->isArray() || klass->isPrimitive() ? 0 : 1;
    }
  });
  return count;
}

bool logsClasses(Thread& /*thread*/) { return bootOptions().logsClasses; }
bool logsCollections(Thread& /*thread*/) { return flags.PrintGC; }
int64_t compileMillis(Thread& /*thread*/) { return statistics.compileNanos / kNanosPerMilli; }

struct FlagValue {
  std::string_view name;
  std::string text;
  const char* origin;  // A VMOption.Origin.
};

template <typename T>
FlagValue flagValue(std::string_view name, T value, T initial) {
  const char* origin = value == initial ? "DEFAULT" : "VM_CREATION";
  if constexpr (std::is_same_v<T, bool>) {
    return {name, value ? "true" : "false", origin};
  } else {
    return {name, std::to_string(value), origin};
  }
}

// Our flags, and those of HotSpot from which libraries work out the layout of objects.
std::vector<FlagValue> flagValues() {
  Flags current = flags;
  Flags initial;
  current.MaxHeapSize = static_cast<int64_t>(heapUsage().limit);
  initial.MaxHeapSize = flags.MaxHeapSize == 0 ? current.MaxHeapSize : 0;
#define TAZZA_VALUE(name, ...) flagValue(#name, current.name, initial.name),
  return {flagValue("UseCompressedOops", true, true),
          flagValue("UseCompressedClassPointers", true, true),
          flagValue("ObjectAlignmentInBytes", kObjectAlignment, kObjectAlignment),
          TAZZA_FLAGS(TAZZA_VALUE, TAZZA_VALUE)};
#undef TAZZA_VALUE
}

// No flag is writeable, so the library uses a value only as text.
Object* newFlag(Thread& thread, const FlagValue& flag) {
  const HandleScope scope(thread);
  const Class* origins = libraryClass(thread, "com/sun/management/VMOption$Origin");
  const auto name = thread.handle(origins != nullptr ? newString(thread, flag.name) : nullptr);
  const auto value = thread.handle(name ? newString(thread, flag.text) : nullptr);
  if (!value) {
    return nullptr;
  }
  const auto origin = thread.handle(mirrorOf(origins)->load(libraryField(origins, flag.origin)));
  return newLibraryObject(
      thread, kFlag,
      "(Ljava/lang/String;Ljava/lang/Object;ZZLcom/sun/management/VMOption$Origin;)V", name, value,
      /*writeable*/ false, /*external*/ true, origin);
}

int32_t flagCount(Thread& /*thread*/) { return static_cast<int32_t>(flagValues().size()); }

// The library asks for one flag by name, or for all.
int32_t findFlags(Thread& thread, Handle<Array> names, Handle<Array> found) {
  int32_t count = 0;
  for (const FlagValue& flag : flagValues()) {
    if (!thread.hasException() && (!names || toUtf8(names->at(0)) == flag.name)) {
      const Object* object = newFlag(thread, flag);
      found->put(count++, object);
    }
  }
  return count;
}

constexpr BuiltinNative kNatives[] = {
    {kVmManagement, "getVersion0", nullptr, builtin<managementVersion>},
    {kVmManagement, "initOptionalSupportFields", nullptr, builtin<declareSupport>},
    {kVmManagement, "getProcessId", nullptr, builtin<processId>},
    {kVmManagement, "getUptime0", nullptr, builtin<uptime>},
    {kVmManagement, "getStartupTime", nullptr, builtin<startupTime>},
    {kVmManagement, "getTotalClassCount", nullptr, builtin<totalClassCount>},
    {kVmManagement, "getUnloadedClassCount", nullptr, builtin<unloadedClassCount>},
    {kVmManagement, "getVerboseClass", nullptr, builtin<logsClasses>},
    {kVmManagement, "getVerboseGC", nullptr, builtin<logsCollections>},
    {kVmManagement, "getTotalCompileTime", nullptr, builtin<compileMillis>},
    {kFlag, "getInternalFlagCount", nullptr, builtin<flagCount>},
    {kFlag, "getFlags", nullptr, builtin<findFlags>},
};

}  // namespace

std::span<const BuiltinNative> runtimeBeanNatives() { return kNatives; }

TAZZA_EXPORT const void* JVM_GetManagement(jint /*version*/) {
  static const auto functions = [] {
    std::array<void* (*)(), 64> table = {};
    table.fill(refuseCallingNative);
    return table;
  }();
  return functions.data();
}

}  // namespace tazza::jdk
