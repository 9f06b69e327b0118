#include "interpreter/inline_cache.h"

#include "vm/core/classes/resolution.h"
#include "vm/core/classes/selection.h"
#include "vm/core/events.h"
#include "vm/core/flags.h"
#include "vm/core/threads/stack_walker.h"

namespace tazza::interpreter {
namespace {

// How many calls above a polymorphic site a method may be and still get a profile for each caller.
constexpr uint8_t kMaxDistanceToPolymorphism = 4;
constexpr uint32_t kMaxContextDepth = 8;
// A method's own hot calls wait this long for a context; those inside a context get one at once.
constexpr uint32_t kCallsBeforeContext = 4 * kCallsPerContextCheck;
// The calls that are interpreted to fill a new context, even if the callee is compiled.
constexpr uint32_t kSampleSize = 6 * kCallsPerContextCheck;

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

void considerContext(const Frame& frame, Receiver& receiver, Method* callee) {
  const Code* code = callee->code.load(std::memory_order_acquire);
  if (!flags.UseCallerProfiles || !flags.UseCompiler || receiver.context != 0 || code == nullptr ||
      code->distanceToPolymorphism == 0 || code->bytecodeSize > flags.FreqInlineSize ||
      callee == frame.method) {
    return;
  }
  // Being worth a context spreads from the callee to its caller.
  uint8_t& distance = frame.method->code.load()->distanceToPolymorphism;
  if (code->distanceToPolymorphism < kMaxDistanceToPolymorphism &&
      (distance == 0 || distance > code->distanceToPolymorphism)) {
    distance = code->distanceToPolymorphism + 1;
  }
  const uint32_t depth = frame.profile->depth;
  if (depth >= kMaxContextDepth || (depth == 0 && receiver.count < kCallsBeforeContext)) {
    return;
  }
  if (Profile* context = newContext(*frame.profile, receiver, *code)) {
    context->sampleUntil = receiver.count + kSampleSize;
    std::atomic_ref(receiver.context).store(lowAddress(context), std::memory_order_release);
  }
}

}  // namespace tazza::interpreter
