#include "interpreter/inline_cache.h"

#include "vm/core/classes/resolution.h"
#include "vm/core/classes/selection.h"
#include "vm/core/events.h"
#include "vm/core/threads/stack_walker.h"

namespace tazza::interpreter {
namespace {

Method* select(Thread& thread, const Frame& frame, Class* klass) {
  auto* resolved = frame.pc->linked<Method>();
  if (frame.pc->current() == Opcode::CallInterface) {
    const Class* caller = frame.method->holder;
    Class* interface = resolvedClassOrNull(caller, caller->pool.first(frame.pc->c));
    if (!klass->isSubtypeOf(interface)) {
      throwNotImplemented(thread, klass, interface);
      return nullptr;
    }
  }
  return resolved->isStaticallyBound() ? resolved : selectMethod(thread, klass, resolved);
}

Receiver* record(const Frame& frame, CallSite& site, Class* klass, Method* target) {
  Receiver* receiver = recordReceiver(*frame.profile, site, klass, target);
  if (target != site.first.target()) {
    frame.method->code.load()->distanceToPolymorphism = 1;
  }
  return receiver;
}

Receiver* recordAndPublish(Thread& thread, const Frame& frame, CallSite& site, Class* klass,
                           Method* target) {
  const CacheState before = site.state();
  const int countBefore = site.classCount();
  Receiver* receiver = record(frame, site, klass, target);
  if (site.state() != before || site.classCount() != countBefore) {
    StackWalker walker(thread);
    const auto next = [&] {
      return walker.next() ? BytecodePlace{walker.method, walker.bci} : BytecodePlace();
    };
    events::publish(events::CacheChanged{next(),
                                         frame.profile->depth > 0 ? next() : BytecodePlace(),
                                         before, site.state(), site.classCount(), klass, target});
  }
  return receiver;
}

}  // namespace

Dispatch dispatchOnMiss(Thread& thread, const Frame& frame, CallSite& site, Class* klass) {
  Method* target = select(thread, frame, klass);
  if (target == nullptr) {
    return {};
  }
  return {target, events::wanted(events::Detail::CacheChanges)
                      ? recordAndPublish(thread, frame, site, klass, target)
                      : record(frame, site, klass, target)};
}

}  // namespace tazza::interpreter
