// The five invokes. Each comes down to `callTarget` if its target is known, or `callAddress`.

#include "jit/builder/inlining_policy.h"
#include "jit/builder/intrinsics.h"
#include "jit/builder/method_builder.h"
#include "jit/ir/types.h"
#include "vm/core/classes/resolution.h"
#include "vm/core/engine.h"
#include "vm/core/flags.h"
#include "vm/core/intrinsics.h"
#include "vm/core/known.h"

namespace tazza::jit {
namespace {

InlineDecision boundBy(Binding binding) {
  InlineDecision decision;
  decision.binding = binding;
  return decision;
}

}  // namespace

void MethodBuilder::buildCall(const Instruction& instruction, Opcode opcode) {
  instructionBlock_ = out_.currentBlock();
  const CallShape shape = shapeOf(code_, instruction);
  if (shape.hasReceiver) {
    checkNonNull(at(instruction.b));
  }
  if (!out_.isLive()) {
    return;
  }
  List<Node*> arguments(&at(instruction.b), &at(instruction.b) + shape.count());
  const bool mayBeSampled =
      opcode == Opcode::CallHandle ||
      (opcode == Opcode::CallDirect && instruction.linked<Method>()->has(kCallerSensitive));
  Node* result = mayBeSampled ? callOnSampledReceivers(instruction, opcode, arguments)
                              : call(instruction, opcode, arguments);
  if (instruction.kind != Kind::Void) {
    at(instruction.a) = result;
  }
}

Node* MethodBuilder::call(const Instruction& instruction, Opcode opcode, List<Node*> arguments) {
  CallSite& site = profile_->site(instruction.y);
  auto* context = fromLowAddress<Profile>(site.first.context);
  auto* method = instruction.linked<Method>();
  switch (opcode) {
    case Opcode::CallVirtual:
    case Opcode::CallInterface: {
      const Class* holder = code_.method->holder;
      return callVirtual(method, resolvedClassOrNull(holder, holder->pool.first(instruction.c)),
                         arguments, &site);
    }
    case Opcode::CallDynamic:
    case Opcode::CallHandle: {
      const auto* linked = instruction.linked<LinkedCall>();
      if (linked->appendix != nullptr) {
        arguments.push_back(out_.broker.constant(*linked->appendix));
      }
      return callTarget(linked->target, arguments, context, boundBy(Binding::Static));
    }
    case Opcode::CallLinker: return callLinker(method, arguments);
    case Opcode::CallStaticEarly: requireInitialized(method->holder); [[fallthrough]];
    default: return callTarget(method, arguments, context, boundBy(Binding::Static));
  }
}

// See receiver_samples.h. A site with just one object deoptimises for another, and any other calls.
Node* MethodBuilder::callOnSampledReceivers(const Instruction& instruction, Opcode opcode,
                                            List<Node*> arguments) {
  constexpr double kWeightOfUnsampled = 0.01;
  const CallSite& site = profile_->site(instruction.y);
  Node* receiver = arguments[0];
  const bool isWanted = flags.UseTypeProfile && original(receiver)->effect() != Effect::Floating;
  const List<Node*> samples = isWanted ? out_.broker.sampledReceivers(site) : List<Node*>();
  if (samples.size() == 1 && !site.guardFailed && mayPrune(site.first.count)) {
    guard({{Relation::Equal}, receiver, samples[0]}, DeoptReason::UnseenReceiver);
    arguments[0] = substitute(receiver, samples[0]);
    return call(instruction, opcode, arguments);
  }
  List<Path> results;
  for (size_t index = 0; index <= samples.size() && out_.isLive(); ++index) {
    const bool isSampled = index < samples.size();
    arguments[0] = isSampled ? samples[index] : receiver;
    const double weightLeft = static_cast<double>(samples.size() - index) + kWeightOfUnsampled;
    const Path others =
        isSampled ? out_.split({{Relation::Equal}, receiver, samples[index]}, 1 / weightLeft)
                  : Path{};
    results.push_back(out_.leaveWith(call(instruction, opcode, arguments)));
    out_.enter(others);
  }
  return joinResults(results, instruction.kind);
}

// invokeBasic and linkTo*. With a constant handle or member name they are ordinary calls.
Node* MethodBuilder::callLinker(Method* linker, Arguments arguments) {
  const Intrinsic intrinsic = linker->intrinsic;
  Node* member = arguments.back();
  if (intrinsic == Intrinsic::InvokeBasic) {
    // A handle may get another form later, but always one that does the same.
    Node* form = out_.loadAt(arguments[0], offsets::MethodHandle_form, BasicType::Reference, true);
    member = out_.loadAt(form, offsets::LambdaForm_vmentry, BasicType::Reference, true);
  } else {
    arguments = arguments.first(arguments.size() - 1);
    member = checkNonNull(member);
    if (intrinsic != Intrinsic::LinkToStatic) {
      arguments[0] = checkNonNull(arguments[0]);
    }
  }
  // Only the object keeps its method loaded, so the address must not be kept across a safepoint.
  Node* address = out_.loadAt(member, offsets::MemberName_vmTarget, BasicType::Int,
                              original(member)->op == Op::ObjectConstant);
  const bool dispatches =
      intrinsic == Intrinsic::LinkToVirtual || intrinsic == Intrinsic::LinkToInterface;
  if (!address->isConstant()) {
    InlineDecision decision = boundBy(Binding::Handle);
    decision.reason = InlineReason::HandleNotConstant;
    record(decision, linker);
    if (dispatches) {
      address = callRuntime(runtime::selectForHandle, Kind::Int, List<Node*>{arguments[0], address},
                            true);
    }
    return callAddress(address, linker, arguments);
  }

  auto* target = address->metadata<Method>();
  // The adapters pass values under erased types, having checked or converted them.
  bool sameKinds = target->argumentCount == arguments.size() &&
                   kindOf(target->signature().result) == kindOf(linker->signature().result);
  for (int index = 0; sameKinds && index < target->argumentCount; ++index) {
    sameKinds = target->argumentKind(index) == arguments[index]->kind;
  }
  if (!sameKinds && !dispatches) {
    return callAddress(address, linker, arguments);
  }
  return dispatches ? callVirtual(target, target->holder, arguments, nullptr)
                    : callTarget(target, arguments, nullptr, boundBy(Binding::ConstantHandle));
}

Node* MethodBuilder::callTarget(Method* target, Arguments arguments, Profile* context,
                                InlineDecision decision) {
  if (target->intrinsic != Intrinsic::None && out_.isLive()) {
    if (const auto result = Intrinsics(*this, target, arguments).build()) {
      decision.reason = InlineReason::Intrinsic;
      record(std::move(decision), target);
      return *result;
    }
  }
  const bool inlines = out_.isLive() && decideInlining({*this, target, arguments, out_.frequency(),
                                                        context != nullptr, out_.compilation},
                                                       decision);
  record(std::move(decision), target);
  if (!inlines) {
    return callAddress(graph_.addressConstant(target), target, arguments);
  }
  Code& code = *codeOf(target);
  const size_t nodesBefore = instructionBlock_->nodes.size();
  Node* result = MethodBuilder(out_, code, context != nullptr ? context : code.profile, this, 0)
                     .build(arguments);
  out_.compilation.annotator.enter(depth_, code_.bcis[index_]);
  // What a callee without branches has checked, its caller knows too.
  if (out_.currentBlock() == instructionBlock_) {
    for (Node* node : std::span(instructionBlock_->nodes).subspan(nodesBefore)) {
      if (node->isAlias() && node->kind == Kind::Reference) {
        substitute(node->aliased(), node);
      }
    }
  }
  return result;
}

Node* MethodBuilder::callAddress(Node* address, Method* declared, Arguments arguments) {
  List<Node*> inputs{address};
  inputs.insert(inputs.end(), arguments.begin(), arguments.end());
  Node* call = graph_.newNode(Op::Call, kindOf(declared->signature().result), inputs);
  call->method = declared;
  addCall(call);
  return call->kind != Kind::Void ? call : nullptr;
}

void MethodBuilder::record(InlineDecision decision, const Method* callee) {
  if (events::wanted() && out_.isLive()) {
    decision.depth = depth_;
    decision.bci = code_.bcis[index_];
    decision.callee = callee;
    out_.compilation.decisions.push_back(std::move(decision));
    out_.compilation.annotator.enterDecision();
  }
}

}  // namespace tazza::jit
