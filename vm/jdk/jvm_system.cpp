// What the library asks about the process: clocks, memory, processors, properties and libraries.
#include <dlfcn.h>

#include <chrono>
#include <cmath>
#include <cstdarg>
#include <cstdio>
#include <mutex>

#include "vm/core/exceptions.h"
#include "vm/core/flags.h"
#include "vm/core/heap/strings.h"
#include "vm/core/known.h"
#include "vm/core/machine.h"
#include "vm/jdk/boot.h"
#include "vm/jdk/builtin.h"
#include "vm/jdk/library.h"

namespace tazza::jdk {
namespace {

using std::chrono::milliseconds;
using std::chrono::nanoseconds;
using std::chrono::seconds;
using std::chrono::steady_clock;
using std::chrono::system_clock;

int64_t nanoTime(Thread& /*thread*/) {
  return nanoseconds(steady_clock::now().time_since_epoch()).count();
}

int64_t currentTimeMillis(Thread& /*thread*/) {
  return std::chrono::floor<milliseconds>(system_clock::now().time_since_epoch()).count();
}

// A Value holds a float as it holds the int with the same bits, and a double as it holds the long.
Value sameBits(Thread& /*thread*/, Value* arguments) { return arguments[0]; }

double squareRoot(Thread& /*thread*/, double value) { return std::sqrt(value); }

// The Vector API then takes its least size, of 64 bits, and does all its work in Java.
int32_t maxVectorLanes(Thread& /*thread*/, Class* /*elementType*/) { return -1; }

constexpr BuiltinNative kNatives[] = {
    {"java/lang/System", "nanoTime", nullptr, builtin<nanoTime>},
    {"java/lang/System", "currentTimeMillis", nullptr, builtin<currentTimeMillis>},
    {"java/lang/Float", "floatToRawIntBits", nullptr, sameBits},
    {"java/lang/Float", "intBitsToFloat", nullptr, sameBits},
    {"java/lang/Double", "doubleToRawLongBits", nullptr, sameBits},
    {"java/lang/Double", "longBitsToDouble", nullptr, sameBits},
    {"java/lang/StrictMath", "sqrt", nullptr, builtin<squareRoot>},
    {"jdk/internal/vm/vector/VectorSupport", "registerNatives", nullptr, doNothing},
    {"jdk/internal/vm/vector/VectorSupport", "getMaxLaneCount", nullptr, builtin<maxVectorLanes>},
};

jlong heapFigure(size_t (*figure)(const HeapUsage&)) {
  const RunningRegion running(*Thread::current());
  return static_cast<jlong>(figure(heapUsage()));
}

}  // namespace

std::span<const BuiltinNative> systemNatives() { return kNatives; }

TAZZA_EXPORT jlong JVM_NanoTime(JNIEnv* env, jclass /*system*/) { return nanoTime(threadOf(env)); }

TAZZA_EXPORT jlong JVM_CurrentTimeMillis(JNIEnv* env, jclass /*system*/) {
  return currentTimeMillis(threadOf(env));
}

// The nanoseconds since a time given in seconds, or -1 if that is too far away.
TAZZA_EXPORT jlong JVM_GetNanoTimeAdjustment(JNIEnv* /*env*/, jclass /*vm*/, jlong since) {
  constexpr int64_t kReach = int64_t{1} << 32;
  const nanoseconds now = system_clock::now().time_since_epoch();
  const seconds whole = std::chrono::floor<seconds>(now);
  if (since <= whole.count() - kReach || since >= whole.count() + kReach) {
    return -1;
  }
  return (whole - seconds(since) + (now - whole)).count();
}

TAZZA_EXPORT void JVM_GC() {
  Thread& thread = *Thread::current();
  const RunningRegion running(thread);
  if (!flags.DisableExplicitGC) {
    collectGarbage(thread);
  }
}

TAZZA_EXPORT jlong JVM_TotalMemory() {
  return heapFigure([](const HeapUsage& heap) { return heap.committed; });
}

TAZZA_EXPORT jlong JVM_FreeMemory() {
  return heapFigure([](const HeapUsage& heap) { return heap.committed - heap.used; });
}

TAZZA_EXPORT jlong JVM_MaxMemory() {
  return heapFigure([](const HeapUsage& heap) { return heap.limit; });
}

TAZZA_EXPORT jint JVM_ActiveProcessorCount() { return availableProcessors(); }

TAZZA_EXPORT jboolean JVM_IsUseContainerSupport() { return flags.UseContainerSupport; }

// Keys and values alternate.
TAZZA_EXPORT jobject JVM_GetProperties(JNIEnv* env) {
  JniEntry entry(env);
  const auto& properties = bootOptions().properties;
  return entry.local(
      buildArray(entry.thread, known::String, 2 * properties.size(), [&](size_t index) {
        const auto& property = properties[index / 2];
        return newString(entry.thread, index % 2 == 0 ? property.first : property.second);
      }));
}

TAZZA_EXPORT jobject JVM_GetVmArguments(JNIEnv* env) {
  JniEntry entry(env);
  return entry.local(newStringArray(entry.thread, bootOptions().vmArguments));
}

TAZZA_EXPORT jstring JVM_GetTemporaryDirectory(JNIEnv* env) { return env->NewStringUTF("/tmp"); }

TAZZA_EXPORT void* JVM_LoadLibrary(const char* path, jboolean throwOnFailure) {
  void* library = dlopen(path, RTLD_LAZY);
  if (library == nullptr && throwOnFailure) {
    const std::string message = std::string(path) + ": " + dlerror();
    const JniEntry entry(envOf(*Thread::current()));
    throwNew(entry.thread, "java/lang/UnsatisfiedLinkError", message);
  }
  return library;
}

TAZZA_EXPORT void JVM_UnloadLibrary(void* library) { dlclose(library); }

TAZZA_EXPORT void* JVM_FindLibraryEntry(void* library, const char* name) {
  return dlsym(library, name);
}

// Plain locks, for libzip. Only threads in native code take them.
TAZZA_EXPORT std::recursive_mutex* JVM_RawMonitorCreate() { return new std::recursive_mutex(); }
TAZZA_EXPORT void JVM_RawMonitorDestroy(std::recursive_mutex* mutex) { delete mutex; }
TAZZA_EXPORT void JVM_RawMonitorExit(std::recursive_mutex* mutex) { mutex->unlock(); }
TAZZA_EXPORT jint JVM_RawMonitorEnter(std::recursive_mutex* mutex) {
  mutex->lock();
  return 0;
}

// As vsnprintf, but truncation is a failure.
TAZZA_EXPORT int jio_vsnprintf(char* buffer, size_t size, const char* format, va_list arguments) {
  const int length = std::vsnprintf(buffer, size, format, arguments);
  return static_cast<size_t>(length) < size ? length : -1;
}

TAZZA_EXPORT int jio_snprintf(char* buffer, size_t size, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const int length = jio_vsnprintf(buffer, size, format, arguments);
  va_end(arguments);
  return length;
}

TAZZA_EXPORT int jio_vfprintf(FILE* file, const char* format, va_list arguments) {
  return std::vfprintf(file, format, arguments);
}

TAZZA_EXPORT int jio_fprintf(FILE* file, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const int length = jio_vfprintf(file, format, arguments);
  va_end(arguments);
  return length;
}

// Questions that have one answer in this VM.
TAZZA_EXPORT jboolean JVM_SupportsCX8() { return JNI_TRUE; }
TAZZA_EXPORT jlong JVM_MaxObjectInspectionAge() { return 0; }
TAZZA_EXPORT char* JVM_NativePath(char* path) { return path; }
TAZZA_EXPORT jobject JVM_InitAgentProperties(JNIEnv* /*env*/, jobject properties) {
  return properties;
}

// tazza neither reads nor writes HotSpot's archives of shared classes.
TAZZA_EXPORT jboolean JVM_IsSharingEnabled() { return JNI_FALSE; }
TAZZA_EXPORT jboolean JVM_IsCDSDumpingEnabled() { return JNI_FALSE; }
TAZZA_EXPORT jboolean JVM_IsDumpingClassList() { return JNI_FALSE; }
TAZZA_EXPORT jlong JVM_GetRandomSeedForDumping() { return 0; }
TAZZA_EXPORT void JVM_InitializeFromArchive() {}

}  // namespace tazza::jdk
