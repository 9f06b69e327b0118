#include "vm/core/classes/load_cause.h"

#include <algorithm>
#include <utility>

#include "vm/core/classes/loader.h"
#include "vm/core/known.h"
#include "vm/core/threads/stack_walker.h"

namespace tazza {
namespace {

thread_local const LoadRequest* innermost = nullptr;

// How the names begin of the library's classes that load or generate others on a caller's behalf.
constexpr std::string_view kAgents[] = {
    "java/lang/Class",   "java/lang/System$",    "java/lang/invoke/",    "java/lang/reflect/",
    "java/net/URLClass", "java/security/Access", "jdk/internal/loader/", "jdk/internal/reflect/"};

bool actsForCaller(const Method& method) {
  const Class* holder = method.holder;
  const auto begins = [&](std::string_view start) {
    return holder->name->text().starts_with(start);
  };
  return (holder->isSubtypeOf(known::ClassLoader) && !method.is(kStatic)) ||
         (holder->loader->isBoot() && std::any_of(std::begin(kAgents), std::end(kAgents), begins));
}

// A class that Java code defines comes through a native method, below which lie the loader's
// frames.
BytecodePlace findInstruction(Thread& thread) {
  StackWalker walker(thread);
  if (!walker.next()) {
    return {};
  }
  const bool comesThroughJava = walker.bci < 0;
  while (comesThroughJava && actsForCaller(*walker.method)) {
    if (!walker.next()) {
      return {};
    }
  }
  return {walker.method, walker.bci};
}

}  // namespace

LoadRequest::LoadRequest(const Symbol* name, LoadCause::Reason reason, const Symbol* neededBy)
    : name_(name), reason_(reason), neededBy_(neededBy), outer_(std::exchange(innermost, this)) {}

LoadRequest::~LoadRequest() { innermost = outer_; }

LoadCause LoadRequest::causeOf(Thread& thread, const Class* klass) {
  const BytecodePlace place = findInstruction(thread);
  return innermost != nullptr && innermost->name_ == klass->name
             ? LoadCause{innermost->reason_, innermost->neededBy_->text(), place}
             : LoadCause{LoadCause::Instruction, {}, place};
}

}  // namespace tazza
