#include "jit/builder/reflection_fields.h"

#include <algorithm>

#include "vm/core/classes/loader.h"

namespace tazza::jit {

bool isSettledByReflection(const Field* field) {
  constexpr std::string_view kNames[] = {"clazz",
                                         "modifiers",
                                         "accessCheckCache",
                                         "methodAccessor",
                                         "constructorAccessor",
                                         "fieldAccessor",
                                         "overrideFieldAccessor",
                                         "delegate"};
  const Class* holder = field->holder;
  const std::string_view name = holder->name->text();
  return holder->loader->isBoot() && !field->is(kStatic) &&
         (name.starts_with("java/lang/reflect/") ||
          name.starts_with("jdk/internal/reflect/Delegating")) &&
         std::ranges::contains(kNames, field->name->text());
}

bool isLastingValue(const Class* klass) {
  return !klass->name->text().starts_with("jdk/internal/reflect/Native");
}

}  // namespace tazza::jit
