// The library tells the VM of each module, and of each edge that it adds to the module graph.
#include "vm/core/classes/modules.h"
#include "vm/core/heap/strings.h"
#include "vm/jdk/jni_entry.h"
#include "vm/jdk/library.h"

namespace tazza::jdk {
namespace {

std::string textOrEmpty(jstring string) {
  return string != nullptr ? toUtf8(objectOf(string)) : "";
}

void addExports(JNIEnv* env, jobject from, jstring package, ExportScope scope, jobject to) {
  const JniEntry entry(env);
  static_cast<void>(addModuleExports(entry.thread, handleOf(from), internalName(objectOf(package)),
                                     scope, handleOf(to)));
}

}  // namespace

TAZZA_EXPORT void JVM_DefineModule(JNIEnv* env, jobject module, jboolean open, jstring version,
                                   jstring location, jobjectArray packages) {
  const JniEntry entry(env);
  std::vector<std::string> names;
  if (auto* array = objectOf<Array>(packages)) {
    names.reserve(array->length);
    for (int32_t index = 0; index < array->length; index++) {
      names.push_back(internalName(array->at(index)));
    }
  }
  static_cast<void>(defineModule(entry.thread, handleOf(module), open != 0, textOrEmpty(version),
                                 textOrEmpty(location), names));
}

TAZZA_EXPORT void JVM_SetBootLoaderUnnamedModule(JNIEnv* env, jobject module) {
  const JniEntry entry(env);
  setBootUnnamedModule(objectOf(module));
}

TAZZA_EXPORT void JVM_AddReadsModule(JNIEnv* env, jobject from, jobject to) {
  const JniEntry entry(env);
  addModuleReads(objectOf(from), objectOf(to));
}

TAZZA_EXPORT void JVM_AddModuleExports(JNIEnv* env, jobject from, jstring package, jobject to) {
  addExports(env, from, package, ExportScope::OneModule, to);
}

TAZZA_EXPORT void JVM_AddModuleExportsToAll(JNIEnv* env, jobject from, jstring package) {
  addExports(env, from, package, ExportScope::All, nullptr);
}

TAZZA_EXPORT void JVM_AddModuleExportsToAllUnnamed(JNIEnv* env, jobject from, jstring package) {
  addExports(env, from, package, ExportScope::AllUnnamed, nullptr);
}

TAZZA_EXPORT jobject JVM_GetSystemPackage(JNIEnv* env, jstring package) {
  JniEntry entry(env);
  const std::string location = bootPackageLocation(textOrEmpty(package));
  return location.empty() ? nullptr : entry.local(newString(entry.thread, location));
}

TAZZA_EXPORT jobject JVM_GetSystemPackages(JNIEnv* env) {
  JniEntry entry(env);
  return entry.local(newStringArray(entry.thread, bootPackages()));
}

}  // namespace tazza::jdk
