// Finding the target of invokevirtual and invokeinterface. It is a ladder, cheapest rung first:
//
//   1. The method cannot be overridden, or the receiver's exact class is known.
//   2. Class hierarchy analysis finds one target. Loading a class can undo that.
//   3. The profile names the receivers, and guards test for each. If the profile saw every call, a
//      miss deoptimises; otherwise it goes on to the last rung.
//   4. The vtable, or the itable.

#include "jit/builder/inlining_policy.h"
#include "jit/builder/method_builder.h"
#include "jit/ir/types.h"
#include "jit/runtime/stale_profiles.h"
#include "vm/core/classes/selection.h"
#include "vm/core/flags.h"
#include "vm/core/intrinsics.h"

namespace tazza::jit {
namespace {

// At a site that will need its table anyway, a rarer target than this is not worth a guard.
constexpr double kLeastShareToGuard = 0.03;
// Up to this many targets are worth guards even if they are not inlined.
constexpr size_t kMostDirectCalls = 2;
constexpr size_t kMostTrustedReceivers = 3;
// A target that is not inlined needs this share of the calls to be worth a guard.
constexpr double kLeastShareToCallDirectly = 0.2;
// If the profile sends less than this share past the guards, the code checks that it stays so.
constexpr double kShareOfRareMisses = 0.1;
constexpr int kInvalidationsToStopWatching = 10;

template <typename Visit>
void forEachReceiver(const CallSite& site, Visit visit) {
  if (site.first.klass() != nullptr) {
    visit(site.first);
  }
  for (const Receiver& receiver : site.otherReceivers()) {
    if (receiver.klass() != nullptr) {
      visit(receiver);
    }
  }
}

Profile* contextFor(CallSite* site, const Method* target) {
  Profile* context = nullptr;
  uint32_t mostCalls = 0;
  if (site != nullptr) {
    forEachReceiver(*site, [&](const Receiver& receiver) {
      if (receiver.target() == target && receiver.context != 0 && receiver.count >= mostCalls) {
        context = fromLowAddress<Profile>(receiver.context);
        mostCalls = receiver.count;
      }
    });
  }
  return context;
}

}  // namespace

Node* MethodBuilder::callVirtual(Method* resolved, Class* named, Arguments arguments,
                                 CallSite* site) {
  Type type = typeOf(arguments[0]);
  if (!named->isInterface()) {
    type = narrowed(type, {named});
  }
  // The verifier vouches for a class, but only a test can for an interface.
  const bool isProved = type.klass->isSubtypeOf(named);
  InlineDecision decision;
  Method* target = nullptr;
  if (resolved->isStaticallyBound()) {
    target = resolved;
    arguments[0] = isProved
                       ? arguments[0]
                       : guard(out_.isInstance(arguments[0], graph_.addressConstant(named), false),
                               DeoptReason::FailedCast, arguments[0], {named});
  } else if (type.exact && isProved) {
    target = selectMethodOrNull(type.klass, resolved);
    decision.binding = Binding::ExactType;
    decision.context = type.klass;
  } else if (flags.UseCHA && (isProved || site == nullptr || !site->guardFailed)) {
    Class* context = isProved ? type.klass : named;
    target = bindByHierarchy(resolved, context, isProved, arguments);
    decision.binding = Binding::Hierarchy;
    decision.context = context;
  }
  if (target != nullptr) {
    return callTarget(target, arguments, contextFor(site, target), decision);
  }
  if (site == nullptr || !flags.UseTypeProfile) {
    return callThroughTable(resolved, named, arguments, {});
  }
  // A context knows nothing of a call that it has not reached.
  const bool isUnreached = site->first.klass() == nullptr;
  CallSite& shared = code_.profile->site(code_.at(index_).y);
  return callGuarded(resolved, named, arguments, isUnreached ? shared : *site,
                     !isUnreached && trustsProfile(*site));
}

// Whether a receiver that the profile has not seen is unlikely enough to deoptimise for. A site
// that has seen several classes tends to see more, even if this caller's context shows just one.
bool MethodBuilder::trustsProfile(const CallSite& site) const {
  if (site.guardFailed) {
    return false;
  }
  const bool isContext = profile_ != code_.profile;
  const CallSite& shared = code_.profile->site(code_.at(index_).y);
  const bool isErratic =
      code_.hasNote(index_, kGuardFailed) || (isContext && shared.others != 0) ||
      (site.others != 0 && site.otherReceivers()[kMostTrustedReceivers - 1].klass() != nullptr);
  uint64_t calls = 0;
  forEachReceiver(site, [&](const Receiver& receiver) { calls += receiver.count; });
  return mayPrune(calls) && (isInHotLoop() || !isErratic);
}

Method* MethodBuilder::bindByHierarchy(Method* resolved, Class* context, bool isProved,
                                       Arguments arguments) {
  Class* implementor = context->isInterface() ? findUniqueImplementor(context) : context;
  Method* target =
      implementor != nullptr && !context->isArray() ? findUniqueTarget(context, resolved) : nullptr;
  if (target == nullptr) {
    return nullptr;
  }
  out_.compilation.assumptions.push_back({context, resolved, target});
  out_.compilation.result->mention(*implementor->loader);
  out_.compilation.result->mention(*target->holder->loader);
  if (!isProved) {
    arguments[0] = guard(out_.isInstance(arguments[0], graph_.addressConstant(implementor), false),
                         DeoptReason::UnseenReceiver, arguments[0], {implementor});
  } else if (!typeOf(arguments[0]).klass->isSubtypeOf(target->holder)) {
    arguments[0] = out_.refine(arguments[0], {target->holder});
  }
  return target;
}

// The targets that are worth a guard, most frequent first. Notes in `decision` what the site saw.
std::vector<MethodBuilder::Target> MethodBuilder::profiledTargets(CallSite& site,
                                                                  Arguments arguments,
                                                                  InlineDecision& decision) {
  std::vector<Target> targets;
  const Type type = typeOf(arguments[0]);
  decision.siteCount = site.missed;
  uint64_t calls = 0;
  forEachReceiver(site, [&](const Receiver& receiver) { calls += receiver.count; });
  forEachReceiver(site, [&](const Receiver& receiver) {
    if (!receiver.klass()->isSubtypeOf(type.klass) ||
        (decision.deoptimizesOnMiss && wasOnlyWarmUp(receiver.count, calls))) {
      return;
    }
    const ReceiverCount seen{receiver.klass(), std::max(receiver.count, 1U)};
    auto target = std::find_if(targets.begin(), targets.end(), [&](const Target& each) {
      return each.method == receiver.target();
    });
    if (target == targets.end()) {
      target =
          targets.insert(target, {receiver.target(), contextFor(&site, receiver.target()), {}, 0});
    }
    target->receivers.push_back(seen);
    target->count += seen.count;
    decision.receivers.push_back(seen);
    decision.siteCount += seen.count;
  });
  std::stable_sort(targets.begin(), targets.end(), [](const Target& first, const Target& second) {
    return first.count > second.count;
  });

  const size_t found = targets.size();
  const bool isComplete = site.missed == 0 && decision.deoptimizesOnMiss;
  std::erase_if(targets, [&](const Target& target) {
    const double share = static_cast<double>(target.count) / decision.siteCount;
    if (!isComplete && share < kLeastShareToGuard) {
      return true;
    }
    InlineDecision unused;
    return (found > kMostDirectCalls || !isComplete) &&
           target.method->intrinsic == Intrinsic::None &&
           !decideInlining({*this, target.method, arguments, out_.frequency() * share,
                            target.context != nullptr, out_.compilation},
                           unused) &&
           unused.reason != InlineReason::RefusedByCommand && share < kLeastShareToCallDirectly;
  });
  decision.deoptimizesOnMiss = isComplete && targets.size() == found && found > 0;
  return targets;
}

Node* MethodBuilder::callGuarded(Method* resolved, Class* named, Arguments arguments,
                                 CallSite& site, bool trusted) {
  InlineDecision seen;
  seen.deoptimizesOnMiss = trusted;
  const std::vector<Target> targets = profiledTargets(site, arguments, seen);
  Node* receiver = arguments[0];
  Node* classWord = out_.classOf(receiver);
  const auto isClass = [&](const ReceiverCount& each) {
    return Condition{{Relation::Equal}, classWord, graph_.addressConstant(each.klass)};
  };
  const auto exactly = [](const ReceiverCount& each) {
    return Type{const_cast<Class*>(each.klass), true, true};
  };
  List<Path> results;
  const auto finish = [&](Node* result) { results.push_back(out_.leaveWith(result)); };

  double remaining = seen.siteCount + (seen.deoptimizesOnMiss ? 0 : 0.5);
  for (const Target& target : targets) {
    List<Path> matches;
    Node* checked = nullptr;
    for (const ReceiverCount& each : target.receivers) {
      out_.compilation.result->mention(*each.klass->loader);
      if (seen.deoptimizesOnMiss && &each == &targets.back().receivers.back()) {
        checked = guard(isClass(each), DeoptReason::UnseenReceiver, receiver, exactly(each));
        matches.push_back(out_.leave());
      } else {
        matches.push_back(out_.split(isClass(each).negated(), 1 - each.count / remaining));
      }
      remaining -= each.count;
    }
    const Path others = out_.leave();
    out_.join(matches);
    if (target.receivers.size() > 1) {
      checked = out_.refine(receiver, {target.method->holder});
    } else if (checked == nullptr) {
      checked = out_.refine(receiver, exactly(target.receivers[0]));
    }
    // With one class and no other way, the rest of the caller knows the type too.
    if (seen.deoptimizesOnMiss && targets.size() == 1) {
      substitute(receiver, checked);
    }
    InlineDecision decision = seen;
    decision.binding = Binding::Guard;
    decision.receivers = target.receivers;
    List<Node*> narrowedArguments(arguments.begin(), arguments.end());
    std::replace(narrowedArguments.begin(), narrowedArguments.end(), receiver, checked);
    finish(callTarget(target.method, narrowedArguments, target.context, std::move(decision)));
    out_.enter(others);
  }
  if (out_.isLive()) {
    if (remaining < kShareOfRareMisses * seen.siteCount || seen.siteCount == 0) {
      watchMisses(resolved, named, classWord, seen.siteCount);
    }
    finish(callThroughTable(resolved, named, arguments, std::move(seen)));
  }
  return joinResults(results, kindOf(resolved->signature().result));
}

void MethodBuilder::watchMisses(Method* resolved, Class* named, Node* classWord,
                                uint32_t profiledCalls) {
  if (out_.compilation.source.invalidations >= kInvalidationsToStopWatching ||
      flags.TypeProfileWidth == 0) {
    return;
  }
  MissCounter& counter = out_.compilation.result->missCounters.emplace_front(
      MissCounter{profile_, code_.at(index_).y, resolved, named, profiledCalls});
  Node* isRare =
      out_.callLeaf(reinterpret_cast<const void*>(runtime::countMiss), Kind::Int,
                    {graph_.longConstant(reinterpret_cast<int64_t>(&counter)), classWord});
  guard(out_.isZero(isRare).negated(), DeoptReason::StaleProfile);
}

Node* MethodBuilder::callThroughTable(Method* resolved, Class* named, Arguments arguments,
                                      InlineDecision decision) {
  const bool usesItable = resolved->holder->isInterface();
  decision.binding = usesItable ? Binding::Itable : Binding::Vtable;
  decision.reason = InlineReason::VirtualCall;
  record(std::move(decision), resolved);
  Node* receiver = arguments[0];
  // A hit in the itable proves only that the receiver has the interface that declares the method.
  if (named->isInterface() && named != resolved->holder) {
    guard(out_.isInstance(receiver, graph_.addressConstant(named), false), DeoptReason::FailedCast);
  }
  Node* classWord = out_.classOf(receiver);
  Node* address = nullptr;
  if (usesItable) {
    Node* lookup = graph_.newNode(Op::ItableLookup, Kind::Int, {classWord});
    lookup->immediate = lowAddress(resolved);
    lookup->method = resolved;
    address = out_.add(lookup);
    guard(out_.isZero(address).negated(), DeoptReason::FailedCast);
  } else {
    address = out_.loadMetadata(classWord, sizeof(Class) + resolved->vtableIndex * sizeof(Method*),
                                BasicType::Int);
  }
  return callAddress(address, resolved, arguments);
}

}  // namespace tazza::jit
