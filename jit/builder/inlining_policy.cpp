#include "jit/builder/inlining_policy.h"

#include <cmath>

#include "vm/core/compile_commands.h"
#include "vm/core/flags.h"

namespace tazza::jit {
namespace {

// A call is hot if it runs at least this often for each entry into the compiled code.
constexpr double kHotFrequency = 0.1;
// And in this share of the iterations of the loop around it.
constexpr double kHotShareOfLoop = 0.015;
// Outside loops, inlining saves little more than the call, and large graphs take long to compile.
// So there the budgets are smaller, until the code has proved very hot.
constexpr double kFrequencyOfLoop = 6;
constexpr int64_t kShareOfBudgetsOutsideLoops = 4;
constexpr double kColdFrequency = 0.005;
// Inlining a method this small makes the code no larger.
constexpr int64_t kTrivialSize = 10;
// Nodes in the graph. Past the first limit only trivial and forced methods are inlined.
constexpr int64_t kNodeBudget = 3000;
constexpr int64_t kNodeLimit = 12000;
// A callee with this much machine code of its own gains little from being compiled again.
constexpr int64_t kBigCompiledSize = 2500;
// The adapters of method handles count neither as levels nor as recursion, but must end somewhere.
constexpr int64_t kMaxAdapterDepth = 100;
// Deoptimisation rebuilds all the frames of a chain in the slack of the side stack: see frame.h.
constexpr int64_t kMaxRegistersInChain = 65'536;

struct Chain {
  int64_t levels = 0;
  int64_t adapters = 0;
  int64_t copies = 0;
  int64_t registers = 0;
};

Chain measureChain(const CallToInline& call) {
  Chain chain;
  for (const MethodBuilder* each = &call.caller; each != nullptr; each = each->caller()) {
    const bool isAdapter = each->method()->has(kLambdaFormCompiled);
    chain.registers += each->method()->code.load()->registerCount;
    chain.adapters += isAdapter ? 1 : 0;
    chain.levels += !isAdapter && each->caller() != nullptr ? 1 : 0;
    chain.copies += !isAdapter && each->method() == call.callee ? 1 : 0;
  }
  return chain;
}

// A fresh object may then need no allocation, and calls on it no dispatch.
bool passesFreshObject(const CallToInline& call) {
  return std::any_of(call.arguments.begin(), call.arguments.end(),
                     [](Node* argument) { return original(argument)->op == Op::New; });
}

// Calls are met in the program's order, so the budget rises with the benefit: each tenfold
// frequency has nodes of its own, which no rarer call can have spent.
int64_t budgetInLoop(double frequency) {
  constexpr int64_t kNodesForEachDecade = 750;
  const double decades = std::clamp(std::log10(frequency / kFrequencyOfLoop), 0.0, 5.0);
  return kNodeBudget + static_cast<int64_t>(decades) * kNodesForEachDecade;
}

bool isAccessor(Code& code) {
  const Opcode first = code.at(0).current();
  return code.length == 2 && first >= Opcode::LinkGetField && first <= Opcode::PutField;
}

}  // namespace

bool decideInlining(const CallToInline& call, InlineDecision& decision) {
  const auto conclude = [&](bool inlines, InlineReason reason, int64_t measured = 0,
                            int64_t limit = 0) {
    decision.reason = reason;
    decision.measured = measured;
    decision.limit = limit;
    return inlines;
  };
  Method* callee = call.callee;
  if (callee->is(kNative)) {
    return conclude(false, InlineReason::Native);
  }
  if (!flags.Inline) {
    return conclude(false, InlineReason::Disabled);
  }
  if (hasCompileCommand(CompileCommand::DontInline, callee) ||
      hasCompileCommand(CompileCommand::Exclude, callee)) {
    return conclude(false, InlineReason::RefusedByCommand);
  }
  if (callee->has(kDontInline)) {
    return conclude(false, InlineReason::RefusedByAnnotation);
  }
  Code* code = callee->is(kAbstract) ? nullptr : codeOf(callee);
  if (code == nullptr) {
    return conclude(false, InlineReason::NeverExecuted);
  }

  const Chain chain = measureChain(call);
  if (chain.levels >= flags.MaxInlineLevel || chain.adapters >= kMaxAdapterDepth) {
    return conclude(false, InlineReason::TooDeep, chain.levels + 1, flags.MaxInlineLevel);
  }
  if (const int64_t registers = chain.registers + code->registerCount;
      registers > kMaxRegistersInChain) {
    return conclude(false, InlineReason::TooManyLocals, registers, kMaxRegistersInChain);
  }
  if (chain.copies > flags.MaxRecursiveInlineLevel) {
    return conclude(false, InlineReason::RecursionTooDeep, chain.copies,
                    flags.MaxRecursiveInlineLevel);
  }
  const int64_t nodes = call.compilation.graph.nodeCount();
  if (nodes > kNodeLimit) {
    return conclude(false, InlineReason::OverBudget, nodes, kNodeLimit);
  }
  if (hasCompileCommand(CompileCommand::Inline, callee)) {
    return conclude(true, InlineReason::ForcedByCommand);
  }
  // Code that has never run is not linked, and would only deoptimise.
  if (code->calls == 0) {
    return conclude(false, InlineReason::NeverExecuted);
  }
  if (callee->has(kForceInline)) {
    return conclude(true, InlineReason::ForcedByAnnotation);
  }

  const int64_t size = code->bytecodeSize;
  const double shareOfLoop = call.frequency / std::max(1.0, call.caller.loopFrequency());
  const bool isHot = call.frequency >= kHotFrequency && shareOfLoop >= kHotShareOfLoop;
  if (const int64_t limit = isHot ? flags.FreqInlineSize : flags.MaxInlineSize; size > limit) {
    return conclude(false, isHot ? InlineReason::HotTooBig : InlineReason::TooBig, size, limit);
  }
  if (isAccessor(*code)) {
    return conclude(true, InlineReason::Accessor);
  }
  if (size <= kTrivialSize) {
    return conclude(true, InlineReason::Hot);
  }
  const bool isInLoop =
      call.frequency >= kFrequencyOfLoop || (call.compilation.source.isVeryHot && isHot);
  const int64_t budget =
      isInLoop ? budgetInLoop(call.frequency) : kNodeBudget / kShareOfBudgetsOutsideLoops;
  const auto holdBack = [&] {
    call.compilation.result->isProvisional |= !isInLoop && isHot && call.compilation.loopIndex < 0;
  };
  if (nodes > budget) {
    holdBack();
    return conclude(false, InlineReason::OverBudget, nodes, budget);
  }
  if (const double rate = std::min(call.frequency, shareOfLoop); rate < kColdFrequency) {
    const auto inAMillion = [](double part) { return static_cast<int64_t>(part * 1e6); };
    return conclude(false, InlineReason::TooCold, inAMillion(rate), inAMillion(kColdFrequency));
  }
  const CompiledCode* compiled = code->compiled;
  const auto compiledSize = static_cast<int64_t>(compiled != nullptr ? compiled->size : 0);
  const int64_t bigSize = isInLoop ? kBigCompiledSize : kBigCompiledSize / 2;
  if (compiledSize > bigSize && !(isInLoop && (call.hasContext || passesFreshObject(call)))) {
    holdBack();
    return conclude(false, InlineReason::CompiledTooBig, compiledSize, bigSize);
  }
  return conclude(true, InlineReason::Hot);
}

}  // namespace tazza::jit
