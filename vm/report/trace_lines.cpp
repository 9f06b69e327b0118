#include "vm/report/trace_lines.h"

#include <fmt/core.h>

#include "vm/core/classes/class.h"
#include "vm/core/flags.h"
#include "vm/report/bytecode_text.h"
#include "vm/report/wording.h"

namespace tazza::report {
namespace {

// Nothing, if there is no text.
std::string detail(std::string_view label, std::string_view text) {
  return text.empty() ? "" : fmt::format("\n    {:10}{}", label, text);
}

std::string headOf(const CompileIdentity& compile, std::string_view what) {
  return fmt::format("{}, compile {}{}: {}", nameOf(*compile.method), compile.id,
                     compile.osrBci >= 0 ? " (OSR)" : "", what);
}

std::string droppedCodeOf(const CompileIdentity& compile) {
  return "the code is dropped; the method is compiled again after " +
         counted(callsUntilRecompile(*compile.method), "more call") + ", or loops as hot";
}

}  // namespace

std::string deoptimizationMessage(const events::Deoptimized& deoptimized) {
  const DeoptReasonFacts& reason = factsOf(deoptimized.reason);
  const BytecodePlace& innermost = deoptimized.frames.front();
  std::string text =
      headOf(deoptimized.compile,
             deoptimized.wasInvalidated ? "return to invalidated code" : reason.words);
  for (const BytecodePlace& frame : deoptimized.frames) {
    text += detail(&frame == &innermost ? "at" : "within", nameOf(frame));
  }
  text += detail("running", instructionText(*innermost.method, innermost.bci));
  if (!deoptimized.wasInvalidated) {
    text += detail("assumed", reason.assumption) + detail("found", culpritOf(deoptimized));
  }
  text += detail("next",
                 "the interpreter takes over " + counted(std::ssize(deoptimized.frames), "frame"));
  if (deoptimized.objectsMade > 0) {
    text += ", and makes " + counted(deoptimized.objectsMade, "removed object");
  }
  return deoptimized.wasInvalidated
             ? text
             : text + detail("", deoptimized.codeIsKept ? "the code stays in use"
                                                        : droppedCodeOf(deoptimized.compile));
}

std::string invalidationMessage(const events::Invalidated& invalidated) {
  const DeoptReasonFacts& reason = factsOf(invalidated.reason);
  std::string text = headOf(invalidated.compile, reason.words);
  if (invalidated.culprit != nullptr) {
    text += detail("assumed", nameOf(*invalidated.method) + " is the only target of a call") +
            detail("found", nameOf(invalidated.culprit) + ", which selects another");
  } else {
    text += detail("assumed", reason.assumption);
  }
  return text + detail("next", droppedCodeOf(invalidated.compile));
}

std::string cacheMessage(const events::CacheChanged& changed) {
  const std::string caller =
      changed.caller.method != nullptr ? ", called from " + nameOf(changed.caller) : "";
  const std::string contents =
      changed.to == CacheState::Megamorphic
          ? fmt::format("over -XX:TypeProfileWidth={}", flags.TypeProfileWidth)
          : counted(changed.classCount, "class");
  return fmt::format("{}{}: {} -> {} ({}); {} selects {}", nameOf(changed.site), caller,
                     nameOf(changed.from), nameOf(changed.to), contents, nameOf(changed.receiver),
                     nameOf(*changed.target));
}

std::string linkMessage(const events::CallSiteLinked& linked) {
  return nameOf(linked.site) + ": " +
         constantText(linked.site.method->holder->pool, linked.poolIndex) +
         detail("bootstrap", bootstrapOf(linked)) +
         detail("arguments", bootstrapArgumentsOf(linked)) + detail("target", targetOf(linked)) +
         detail("linked by", linked.byVm ? "the VM, without running the bootstrap method"
                                         : "java.lang.invoke, which ran the bootstrap method");
}

std::string inflationMessage(const events::Inflated& inflated) {
  return fmt::format("{} after {}: {}", nameOf(*inflated.target), counted(inflated.calls, "call"),
                     nameOf(inflated.accessor));
}

}  // namespace tazza::report
