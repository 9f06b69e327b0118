#include "reflect/closed_world/caller.h"

#include <algorithm>
#include <map>
#include <mutex>

#include "reflect/callers.h"
#include "reflect/closed_world/constants.h"
#include "vm/core/classes/loader.h"
#include "vm/core/classes/modules.h"
#include "vm/core/known.h"

namespace tazza::closed_world {
namespace {

// The methods of these look up nothing for themselves, only what their callers ask for.
constexpr std::string_view kApiClasses[] = {
    "java/lang/reflect/Constructor", "java/lang/reflect/Field", "java/lang/reflect/Method",
    "java/lang/invoke/MethodHandles$Lookup", "java/lang/reflect/Proxy"};

bool isApi(const Method* method) {
  const Class* holder = method->holder;
  if (holder == known::Class) return method->name->text().starts_with("forName");
  return holder->loader->isBoot() && method->name->text() != "<clinit>" &&
         std::ranges::contains(kApiClasses, holder->name->text());
}

// `skips` is asked of each frame below the native method's own.
template <typename Skips>
Caller findCaller(Thread& thread, Skips skips) {
  StackWalker walker(thread);
  const Method* callee = walker.next() ? walker.method : nullptr;
  while (callee != nullptr && reflect::nextCaller(walker)) {
    if (!skips(walker.method)) {
      return {!isOfJdk(walker.method->holder), walker.method, walker.bci, callee};
    }
    callee = walker.method;
  }
  return {};
}

}  // namespace

bool isProxyClass(const Class* klass) {
  return klass->super != nullptr && reflect::isBootClass(klass->super, "java/lang/reflect/Proxy") &&
         klass->name->text().contains("$Proxy");
}

bool isOfJdk(const Module* module) {
  return module != nullptr && module->location != nullptr &&
         module->location->text().starts_with("jrt:");
}

// JMX and java.beans call methods from a Trampoline, which has a loader of its own.
bool isOfJdk(const Class* klass) {
  return isOfJdk(klass->package->module) || klass->isReflectionAccessor || isProxyClass(klass) ||
         klass->name->text() == "sun/reflect/misc/Trampoline";
}

Caller Caller::of(Thread& thread) { return findCaller(thread, isApi); }

Caller Caller::nearestInProgram(Thread& thread) {
  return findCaller(thread, [](const Method* method) { return isOfJdk(method->holder); });
}

bool Caller::passesConstants() const {
  if (method == nullptr || callee == nullptr || method->is(kNative)) return false;
  // The address of a method that can be unloaded may come to mean another.
  if (method->holder->loader->isUnloadable()) return callsWithConstants(method, bci, callee);
  static std::mutex mutex;
  static auto& answers = *new std::map<std::tuple<const Method*, int, const Method*>, bool>;
  const std::lock_guard lock(mutex);
  const auto [answer, isNew] = answers.try_emplace({method, bci, callee});
  if (isNew) answer->second = callsWithConstants(method, bci, callee);
  return answer->second;
}

std::string Caller::describe() const {
  return method != nullptr ? reflect::spellFrame(method, bci) : "native code";
}

}  // namespace tazza::closed_world
