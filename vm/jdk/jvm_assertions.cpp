// What -ea, -da and -esa mean for a class. A rule names a class, or a package and those below it
// ("p...", or "..." for the unnamed package), or nothing, for all but the boot loader's classes.
#include <optional>

#include "vm/core/classes/loader.h"
#include "vm/jdk/boot.h"
#include "vm/jdk/builtin.h"
#include "vm/jdk/library.h"

namespace tazza::jdk {
namespace {

constexpr std::string_view kPackageSuffix = "...";

std::optional<bool> lastRuleFor(std::string_view target) {
  std::optional<bool> enabled;
  for (const auto& rule : bootOptions().assertions) {
    if (rule.first == target) {
      enabled = rule.second;
    }
  }
  return enabled;
}

// The most specific rule wins.
bool desiredAssertionStatus(Thread& /*thread*/, Class* klass) {
  if (klass->isPrimitive() || klass->isArray()) {
    return false;
  }
  std::string name = klass->javaName();
  std::optional<bool> enabled = lastRuleFor(name);
  if (!enabled && klass->packageName().empty()) {
    enabled = lastRuleFor(kPackageSuffix);
  }
  for (size_t dot = name.rfind('.'); !enabled && dot != std::string::npos; dot = name.rfind('.')) {
    name.resize(dot);
    enabled = lastRuleFor(name + std::string(kPackageSuffix));
  }
  return enabled.value_or(klass->loader->isBoot() ? bootOptions().systemAssertions
                                                  : lastRuleFor("").value_or(false));
}

// Fills two parallel arrays with the rules for packages, or with those for classes.
[[nodiscard]] bool storeRules(Thread& thread, Handle<Object> directives, bool packages) {
  std::vector<std::string> names;
  std::vector<bool> enabled;
  for (const auto& [target, enable] : bootOptions().assertions) {
    if (!target.empty() && target.ends_with(kPackageSuffix) == packages) {
      names.push_back(target.substr(0, target.size() - (packages ? kPackageSuffix.size() : 0)));
      enabled.push_back(enable);
    }
  }
  const auto nameArray = thread.handle(newStringArray(thread, names));
  Array* enabledArray =
      nameArray ? newArray(thread, primitiveArrayClass(BasicType::Boolean), nameArray->length)
                : nullptr;
  if (enabledArray == nullptr) {
    return false;
  }
  std::copy(enabled.begin(), enabled.end(), enabledArray->elements<bool>());
  const Class* klass = directives->klass();
  directives->store(libraryField(klass, packages ? "packages" : "classes"), nameArray.get());
  directives->store(libraryField(klass, packages ? "packageEnabled" : "classEnabled"),
                    enabledArray);
  return true;
}

// A copy of the rules, for a ClassLoader on which the program goes on to set its own.
Object* assertionDirectives(Thread& thread) {
  const auto directives =
      thread.handle(newLibraryObject(thread, "java/lang/AssertionStatusDirectives", "()V"));
  if (!directives || !storeRules(thread, directives, false) ||
      !storeRules(thread, directives, true)) {
    return nullptr;
  }
  directives->field<bool>(libraryField(directives->klass(), "deflt")) =
      lastRuleFor("").value_or(false);
  return directives.get();
}

}  // namespace

TAZZA_EXPORT jboolean JVM_DesiredAssertionStatus(JNIEnv* env, jclass /*unused*/, jclass klass) {
  return callFromNative<desiredAssertionStatus>(env, klass);
}

TAZZA_EXPORT jobject JVM_AssertionStatusDirectives(JNIEnv* env, jclass /*unused*/) {
  return callFromNative<assertionDirectives>(env);
}

}  // namespace tazza::jdk
