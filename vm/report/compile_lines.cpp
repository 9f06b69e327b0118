#include "vm/report/compile_lines.h"

#include <fmt/core.h>

#include "classfile/bytecodes.h"
#include "vm/core/classes/class.h"
#include "vm/report/printable.h"
#include "vm/report/wording.h"

namespace tazza::report {
namespace {

// HotSpot's number for optimised code, which is the only kind here.
constexpr int kTier = 4;
constexpr size_t kTreeColumn = 30;

std::string sizeOf(const Method& method) {
  return method.is(kNative) ? "(native)" : fmt::format("({} bytes)", bytecodeSizeOf(method));
}

char synchronizedMark(const Method& method) { return method.is(kSynchronized) ? 's' : ' '; }

char handlersMark(const Method& method) {
  const auto code = method.codeAttribute();
  return code && code->handlerCount > 0 ? '!' : ' ';
}

char monitorsMark(const Method& method) {
  const auto code = method.codeAttribute();
  const classfile::Bytes bytecode = code ? code->bytecode : classfile::Bytes();
  for (int bci = 0, length = 1; length > 0 && bci < std::ssize(bytecode); bci += length) {
    if (classfile::Bytecode{bytecode[bci]} == classfile::Bytecode::monitorenter) {
      return 'm';
    }
    length = classfile::instructionLength(bytecode, bci);
  }
  return ' ';
}

std::string headOf(const CompileIdentity& compile, bool blocking,
                   std::chrono::milliseconds uptime) {
  const Method& method = *compile.method;
  const bool isOsr = compile.osrBci >= 0;
  return fmt::format("{:7} {:4} {}{}{}{}{} {}       {}{} {}", uptime.count(), compile.id,
                     isOsr ? '%' : ' ', synchronizedMark(method), handlersMark(method),
                     blocking ? 'b' : ' ', method.is(kNative) ? 'n' : ' ', kTier, nameOf(method),
                     isOsr ? fmt::format(" @ {}", compile.osrBci) : "", sizeOf(method));
}

// ", receivers A (60/100), B (30/100), others (10/100)".
std::string receiversOf(const InlineDecision& decision) {
  std::string text;
  for (const ReceiverCount& receiver : decision.receivers) {
    text += fmt::format(", {}{} ({}/{})", text.empty() ? "receivers " : "", nameOf(receiver.klass),
                        receiver.count, decision.siteCount);
  }
  if (const int64_t others = unrecordedCalls(decision); !text.empty() && others > 0) {
    text += fmt::format(", others ({}/{})", others, decision.siteCount);
  }
  return text;
}

std::string decisionLines(std::span<const InlineDecision> decisions, size_t index) {
  const InlineDecision& decision = decisions[index];
  const Method& callee = *decision.callee;
  const std::string obstacle = obstacleOf(decisions, index);
  const bool isGuarded = decision.binding == Binding::Guard;
  const size_t column = kTreeColumn + 2 * static_cast<size_t>(decision.depth);

  std::string lines = fmt::format("{:14}{}{}{}", "", synchronizedMark(callee), handlersMark(callee),
                                  monitorsMark(callee));
  lines.resize(column, ' ');
  lines +=
      fmt::format("@ {}   {} {}   {}; {}{}{}{}\n", decision.bci, nameOf(callee), sizeOf(callee),
                  factsOf(decision.reason).words, bindingOf(decision),
                  isGuarded ? "" : receiversOf(decision), obstacle.empty() ? "" : "; ", obstacle);
  if (isGuarded) {
    for (const ReceiverCount& receiver : decision.receivers) {
      lines +=
          fmt::format("{:{}} \\-> TypeProfile ({}/{} counts) = {}\n", "", column, receiver.count,
                      decision.siteCount, printable(receiver.klass->name->text()));
    }
  }
  return lines;
}

}  // namespace

std::string compileLine(const events::Compiled& compiled, std::chrono::milliseconds uptime) {
  return headOf(compiled.compile, compiled.blocking, uptime) +
         (compiled.replaces != 0
              ? fmt::format("   replaces {}: very hot, so more is inlined", compiled.replaces)
              : "") +
         (compiled.failure.empty() ? "" : "   COMPILE SKIPPED: " + printable(compiled.failure)) +
         '\n';
}

std::string inliningTree(std::span<const InlineDecision> decisions) {
  std::string tree;
  for (size_t index = 0; index < decisions.size(); ++index) {
    tree += decisionLines(decisions, index);
  }
  return tree;
}

std::string invalidationLine(const events::Invalidated& invalidated,
                             std::chrono::milliseconds uptime) {
  std::string line = fmt::format("{}   made not entrant: {}",
                                 headOf(invalidated.compile, /*blocking=*/false, uptime),
                                 factsOf(invalidated.reason).words);
  if (invalidated.culprit != nullptr) {
    line += " (" + nameOf(invalidated.culprit) + ")";
  }
  if (invalidated.method != nullptr) {
    const std::string method = nameOf(*invalidated.method);
    line += invalidated.bci >= 0 ? fmt::format(" at {} @ {}", method, invalidated.bci)
                                 : fmt::format("; {} was the only target", method);
  }
  return line + '\n';
}

std::string exclusionLines(const Method& method) {
  return fmt::format(
      "### Excluding compile: {0}{1}\n"
      "made not compilable on level {2}  {1} {3}   excluded by CompileCommand\n",
      method.is(kStatic) ? "static " : "", nameOf(method), kTier, sizeOf(method));
}

}  // namespace tazza::report
