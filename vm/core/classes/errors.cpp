#include "vm/core/classes/errors.h"

#include "vm/core/classes/modules.h"
#include "vm/core/exceptions.h"
#include "vm/core/heap/strings.h"
#include "vm/core/known.h"

namespace tazza {
namespace {

std::string describePlace(const Class* klass) {
  const Module* module = klass->package->module;
  std::string text = "unnamed module";
  if (module->isNamed()) {
    text = std::string("module ").append(module->name->text());
    // The version of the JDK's own modules goes without saying.
    if (module->version->length != 0 && !module->location->text().starts_with("jrt:/")) {
      text.append("@").append(module->version->text());
    }
  }
  return text + " of loader " + describeLoader(*klass->loader);
}

}  // namespace

Thrown fail(Thread& thread, std::string_view className,
            std::initializer_list<std::string_view> message) {
  std::string text;
  for (const std::string_view part : message) {
    text += part;
  }
  throwNew(thread, className, text);
  return {};
}

bool isPending(Thread& thread, std::string_view className) {
  if (!thread.hasException()) {
    return false;
  }
  // A class that is not loaded has no instances.
  const Class* wanted = findLoadedClass(bootLoader(), intern(className));
  return wanted != nullptr && thread.exception->klass()->isSubtypeOf(wanted);
}

bool checkStack(Thread& thread) {
  if (reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) < thread.stackLimit) {
    throwStackOverflow(thread);
    return false;
  }
  return true;
}

std::string_view describeKind(const Class* klass) {
  if (klass->isInterface()) {
    return "interface";
  }
  return klass->is(kAbstract) && !klass->isArray() ? "abstract class" : "class";
}

std::string describeLoader(const Loader& loader) {
  if (loader.isBoot()) {
    return "'bootstrap'";
  }
  Object* name = loader.object.object->load(offsets::ClassLoader_nameAndId);
  return name != nullptr ? toUtf8(name) : loader.object.object->klass()->javaName();
}

std::string describeOrigin(const Class* klass) {
  std::string text = describeModules(klass, nullptr);
  if (klass->loader->kind > LoaderKind::Application) {
    Object* parent = klass->loader->object.object->load(offsets::ClassLoader_parent);
    text += ", parent loader " + describeLoader(loaderOf(parent));
  }
  return text;
}

std::string describeModules(const Class* first, const Class* second) {
  if (second == nullptr) {
    return first->javaName() + " is in " + describePlace(first);
  }
  if (first->package->module == second->package->module) {
    return first->javaName() + " and " + second->javaName() + " are in " + describePlace(first);
  }
  return describeModules(first, nullptr) + "; " + describeModules(second, nullptr);
}

}  // namespace tazza
