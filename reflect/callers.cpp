#include "reflect/callers.h"

#include "vm/core/classes/loader.h"
#include "vm/core/intrinsics.h"

namespace tazza::reflect {
namespace {

bool onlyPassesCallOn(const Method* method) {
  return method->has(kLambdaFormCompiled) || isLinker(method->intrinsic) ||
         (isBootClass(method->holder, "java/lang/reflect/Method") &&
          method->name->text() == "invoke") ||
         extendsBootClass(method->holder, "jdk/internal/reflect/MethodAccessorImpl");
}

}  // namespace

bool isBootClass(const Class* klass, std::string_view name) {
  return klass->name->text() == name && klass->loader->isBoot();
}

bool extendsBootClass(const Class* klass, std::string_view name) {
  while (klass != nullptr && !isBootClass(klass, name)) {
    klass = klass->super;
  }
  return klass != nullptr;
}

bool nextCaller(StackWalker& walker) {
  while (walker.next()) {
    if (!onlyPassesCallOn(walker.method)) {
      return true;
    }
  }
  return false;
}

std::string_view sourceFileOf(const Class* klass) {
  const auto attribute = klass->attributes.find(klass->pool, "SourceFile");
  return attribute ? klass->pool.utf8(classfile::readU2(attribute->data())) : "";
}

std::string spellFrame(const Method* method, int bci) {
  std::string place(method->is(kNative) ? "Native Method" : sourceFileOf(method->holder));
  if (place.empty()) {
    place = "Unknown Source";
  } else if (const int line = method->lineNumber(bci); line >= 0) {
    place += ":" + std::to_string(line);
  }
  return method->holder->javaName() + "." + std::string(method->name->text()) + "(" + place + ")";
}

}  // namespace tazza::reflect
