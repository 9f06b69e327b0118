// The exports that tazza has no implementation of. The JDK's libraries bind all their imports as
// they load, so each must exist; calling one throws an error that names it.
#include <array>

#include "vm/jdk/jni_entry.h"
#include "vm/jdk/library.h"

namespace tazza::jdk {
namespace {

void* refuse(const char* name) {
  const JniEntry entry(envOf(*Thread::current()));
  throwNotWritten(entry.thread, name);
  return nullptr;
}

}  // namespace

// clang-format off
#define TAZZA_NOT_WRITTEN(X)                                                                      \
  /* Thread.stop, suspend and resume, which later JDKs refuse too. */                             \
  X(StopThread) X(SuspendThread) X(ResumeThread)                                                  \
  /* HotSpot's archives, which the library uses only if the VM says that it has one. */           \
  X(DefineArchivedModules) X(DumpClassListToFile) X(DumpDynamicArchive) X(LogLambdaFormInvoker)   \
  X(LookupLambdaProxyClassFromArchive) X(RegisterLambdaProxyClassForArchiving)
// clang-format on

#define TAZZA_DEFINE(name) \
  TAZZA_EXPORT void* JVM_##name() { return refuse("JVM_" #name); }
TAZZA_NOT_WRITTEN(TAZZA_DEFINE)
#undef TAZZA_DEFINE

// libmanagement would replace our error with a vaguer one if it got no table of functions. So it
// gets one in which every function refuses, and it calls the first as it loads.
TAZZA_EXPORT const void* JVM_GetManagement(jint /*version*/) {
  static const auto functions = [] {
    std::array<void* (*)(), 64> table = {};
    table.fill([] { return refuse("JVM_GetManagement, which java.lang.management needs"); });
    return table;
  }();
  return functions.data();
}

}  // namespace tazza::jdk
