#include "jit/pipeline.h"

#include "jit/builder/method_builder.h"
#include "jit/passes/passes.h"
#include "jit/runtime/code_cache.h"
#include "jit/runtime/perf_map.h"
#include "jit/size_limits.h"
#include "jit/x64/backend.h"
#include "jit/x64/lowering.h"
#include "vm/core/clock.h"
#include "vm/core/fatal.h"
#include "vm/core/flags.h"
#include "vm/core/threads/safepoint.h"

namespace tazza::jit {
namespace {

struct Pass {
  const char* name;
  void (*run)(Graph& graph);
  const bool* enabled = nullptr;
};

const Pass kPipeline[] = {
    {"build", [](Graph& graph) { graph.analyze(); }},
    {"simplify", simplifyControlFlow},
    {"selects", convertToSelects, &flags.UseConditionalMoves},
    {"value-numbering", numberValues},
    {"jump-threading", threadJumps},
    {"escape-analysis", replaceLocalObjects, &flags.DoEscapeAnalysis},
    {"hoisting", hoistInvariants, &flags.UseLoopPredicate},
    {"carried-fields", carryStoredFields, &flags.UseLoopPredicate},
    {"range-checks", eliminateRangeChecks, &flags.RangeCheckElimination},
    {"late-selects", convertToSelects, &flags.UseConditionalMoves},
    {"vectorization", vectorizeLoops, &flags.UseSuperWord},
    {"unrolling", unrollLoops},
    {"aliases", removeAliases},
    {"lowering", lower},
    {"dead-code", removeDeadCode},
};

void optimize(Compilation& compilation) {
  for (const Pass& pass : kPipeline) {
    if (pass.enabled != nullptr && !*pass.enabled) {
      continue;
    }
    pass.run(compilation.graph);
    const auto title = [&] { return compilation.source.method->logName() + " after " + pass.name; };
    if (flags.PrintIR) {
      events::publish(events::Listing{"== " + title() + "\n" + printGraph(compilation.graph),
                                      compilation.source.method});
    }
    if (flags.VerifyIR) {
      if (const std::string faults = verifyGraph(compilation.graph); !faults.empty()) {
        fatal("bad graph for " + title() + ":\n" + faults + printGraph(compilation.graph));
      }
    }
  }
}

void install(Thread& thread, Compilation& compilation) {
  CompiledCode* code = compilation.result.get();
  code->stops.shrink_to_fit();
  code->values.shrink_to_fit();
  code->referenceWords.shrink_to_fit();
  const RunningRegion running(thread);
  if (!installIfValid(code, compilation.assumptions)) {
    if (events::wanted()) {
      events::publish(
          events::Invalidated{code->identity, DeoptReason::Overtaken, nullptr, -1, nullptr});
    }
    return;
  }
  code->roots = compilation.broker.takeKeptRoots();
  claimCodeSpace(code->size);
  if (flags.DumpPerfMapAtExit) {
    addToPerfMap(*code);
  }
  static_cast<void>(compilation.result.release());  // A full collection will free it.
}

}  // namespace

void compile(Thread& thread, Code& source, int loopIndex) {
  static int lastId = 0;
  const int64_t start = events::wanted() ? monotonicNanos() : 0;
  Compilation compilation(thread, source, loopIndex);
  CompiledCode& result = *compilation.result;
  result.identity = {++lastId, source.method, loopIndex >= 0 ? source.bcis[loopIndex] : -1};
  result.source = &source;
  result.loopIndex = loopIndex;

  compilation.failure = whyTooBig(source);
  if (compilation.failure.empty()) {
    buildGraph(compilation);
    optimize(compilation);
    generateCode(compilation);
  }
  if (events::wanted()) {
    const CompiledCode* replaced = source.compiled;
    events::publish(events::Compiled{
        result.identity, !flags.BackgroundCompilation, std::move(compilation.decisions),
        compilation.failure, result.size, result.start, monotonicNanos() - start,
        result.callSiteTargets.size(), compilation.annotator.takeNotes(),
        loopIndex < 0 && replaced != nullptr ? replaced->identity.id : 0});
  }
  if (!compilation.failure.empty()) {
    source.uncompilable = !isCodeCacheFull();
    return;
  }
  install(thread, compilation);
}

}  // namespace tazza::jit
