// The exports that tazza has no implementation of. The JDK's libraries bind all their imports as
// they load, so each must exist; calling one throws an error that names it.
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
  /* HotSpot's archives, which the library uses only if the VM says that it has one. */           \
  X(DefineArchivedModules) X(DumpClassListToFile) X(DumpDynamicArchive) X(LogLambdaFormInvoker)   \
  X(LookupLambdaProxyClassFromArchive) X(RegisterLambdaProxyClassForArchiving)
// clang-format on

#define TAZZA_DEFINE(name) \
  TAZZA_EXPORT void* JVM_##name() { return refuse("JVM_" #name); }
TAZZA_NOT_WRITTEN(TAZZA_DEFINE)
#undef TAZZA_DEFINE

}  // namespace tazza::jdk
