// Checks, and the ways of exceptions.
//
// Until an exception has come from an instruction, compiled code leaves it to the interpreter: a
// check is a guard, and a call deoptimises if it throws. Afterwards the instruction gets an edge to
// its handlers, in this method and in those that it is inlined into.

#include "jit/builder/method_builder.h"
#include "jit/ir/folding.h"
#include "vm/core/classes/resolution.h"

namespace tazza::jit {
namespace {

constexpr double kChanceOfException = 0.01;

}  // namespace

Node* MethodBuilder::guard(Condition condition, DeoptReason reason, Node* subject, Type type) {
  if (const auto outcome = decide(condition)) {
    if (!*outcome) {
      deoptimize(reason);
    }
    return subject;
  }
  Node* node = subject != nullptr ? graph_.newTest(Op::Guard, subject->kind, condition, {subject})
                                  : graph_.newTest(Op::Guard, Kind::Void, condition);
  node->type = type;
  node->reason = reason;
  node->state = stateBefore();
  return out_.add(node);
}

void MethodBuilder::deoptimize(DeoptReason reason) {
  Node* exit = graph_.newNode(Op::Deoptimize, Kind::Void);
  exit->reason = reason;
  exit->state = stateBefore();
  out_.end(exit);
}

Node* MethodBuilder::check(const Condition& condition, DeoptReason reason, Node* subject,
                           Type type) {
  if (!code_.hasNote(index_, kThrew)) {
    return guard(condition, reason, subject, type);
  }
  const Path passed = out_.split(condition.negated(), kChanceOfException);
  if (!out_.isLive()) {
    out_.enter(passed);
    return subject;
  }
  Node* call = graph_.newNode(
      Op::CallRuntime, Kind::Void,
      {graph_.intConstant(static_cast<int32_t>(reason)), condition.left, condition.right});
  call->immediate = reinterpret_cast<int64_t>(runtime::throwForFailedCheck);
  call->memory = kMutableMemory;
  call->state = stateBefore();
  call->onException = OnException::Continue;
  out_.add(call);
  throwPending();
  out_.enter(passed);
  return subject != nullptr ? out_.refine(subject, type) : nullptr;
}

Node* MethodBuilder::checkNonNull(Node* object) {
  return substitute(object, check(out_.isNull(object).negated(), DeoptReason::NullPointer, object,
                                  {.nonNull = true}));
}

// If the frame deoptimises during a repeatable call, the interpreter runs the instruction again.
Node* MethodBuilder::addCall(Node* call, bool repeatable) {
  // A constructor may write a final field that its caller, another constructor, has written
  // already.
  call->memory =
      call->op == Op::Call && call->method->isConstructor() ? kAllMemory : kMutableMemory;
  call->state = repeatable ? stateBefore() : stateUnderWay();
  call->reason = DeoptReason::Exception;
  call->onException = !hasHandlers()                  ? OnException::Unwind
                      : code_.hasNote(index_, kThrew) ? OnException::Continue
                                                      : OnException::Deoptimize;
  out_.add(call);
  if (call->onException == OnException::Continue) {
    Node* exception = out_.add(Op::LoadException, Kind::Reference);
    const Path returned = out_.split(out_.isNull(exception).negated(), kChanceOfException);
    throwPending();
    out_.enter(returned);
  }
  return call;
}

Node* MethodBuilder::callRuntime(RuntimeFunction function, Kind kind,
                                 std::span<Node* const> arguments, bool repeatable) {
  Node* call = graph_.newNode(Op::CallRuntime, kind, arguments);
  call->immediate = reinterpret_cast<int64_t>(function);
  return addCall(call, repeatable);
}

bool MethodBuilder::hasHandlers() const {
  bool found = false;
  forEachHandler(code_, index_, [&](const Handler&) { found = true; });
  return found || (caller_ != nullptr && caller_->hasHandlers());
}

void MethodBuilder::throwPending() {
  if (!hasHandlers()) {
    out_.end(graph_.newNode(Op::Unwind, Kind::Void));
    return;
  }
  Node* exception = out_.add(Op::LoadException, Kind::Reference);
  exception->type.nonNull = true;
  out_.add(Op::StoreException, Kind::Void, {graph_.null()});
  dispatchException(exception);
}

void MethodBuilder::dispatchException(Node* exception) {
  forEachHandler(code_, index_, [&](const Handler& handler) {
    Class* caught = handler.catchType != 0
                        ? resolvedClassOrNull(code_.method->holder, handler.catchType)
                        : nullptr;
    if (handler.catchType != 0 && caught == nullptr) {
      out_.add(Op::StoreException, Kind::Void, {exception});
      Node* exit = graph_.newNode(Op::Deoptimize, Kind::Void);
      exit->reason = DeoptReason::Exception;
      exit->state = stateUnderWay();
      out_.end(exit);
      return;
    }
    const Path uncaught =
        caught != nullptr
            ? out_.split(out_.isInstance(exception, graph_.addressConstant(caught), false), 0.5)
            : Path{};
    Node* const saved = std::exchange(at(code_.stackBase), out_.refine(exception, {caught}));
    jumpTo(handler.target);
    at(code_.stackBase) = saved;
    out_.enter(uncaught);
  });
  if (caller_ != nullptr) {
    caller_->dispatchException(exception);
    return;
  }
  out_.add(Op::StoreException, Kind::Void, {exception});
  out_.end(graph_.newNode(Op::Unwind, Kind::Void));
}

}  // namespace tazza::jit
