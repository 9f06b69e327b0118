#include "vm/report/compile_lines.h"

#include <fmt/core.h>

#include "classfile/bytecodes.h"
#include "vm/core/classes/class.h"
#include "vm/report/printable.h"

namespace tazza::report {
namespace {

// HotSpot's number for optimised code, which is the only kind here.
constexpr int kTier = 4;
constexpr size_t kTreeColumn = 30;

struct ReasonText {
  std::string_view words;
  std::string_view flag;
};

#define TAZZA_TEXT(name, inlined, words, flag) {words, flag},
constexpr ReasonText kInlineReasons[] = {TAZZA_INLINE_REASONS(TAZZA_TEXT)};
#undef TAZZA_TEXT

#define TAZZA_TEXT(name, words) words,
constexpr std::string_view kDeoptReasons[] = {TAZZA_DEOPT_REASONS(TAZZA_TEXT)};
#undef TAZZA_TEXT

std::string nameOf(const Class* klass) { return printable(klass->javaName()); }
std::string nameOf(const Method& method) { return printable(method.logName()); }

std::string sizeOf(const Method& method) {
  if (method.is(kNative)) {
    return "(native)";
  }
  const auto code = method.codeAttribute();
  return fmt::format("({} bytes)", code ? code->bytecode.size() : 0);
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
  int64_t others = decision.siteCount;
  for (const ReceiverCount& receiver : decision.receivers) {
    text += fmt::format(", {}{} ({}/{})", text.empty() ? "receivers " : "", nameOf(receiver.klass),
                        receiver.count, decision.siteCount);
    others -= receiver.count;
  }
  if (!text.empty() && others > 0) {
    text += fmt::format(", others ({}/{})", others, decision.siteCount);
  }
  return text;
}

std::string bindingOf(const InlineDecision& decision) {
  const std::string context = decision.context != nullptr ? nameOf(decision.context) : "";
  switch (decision.binding) {
    case Binding::Static: return "static binding";
    case Binding::ExactType: return context.empty() ? "exact type" : "exact type " + context;
    case Binding::Hierarchy: return context.empty() ? "CHA" : "CHA, one target below " + context;
    case Binding::Guard:
      return decision.deoptimizesOnMiss ? "type guard, a miss deoptimises"
                                        : "type guard, a miss calls";
    case Binding::ConstantHandle: return "constant method handle";
    case Binding::Vtable: return "vtable" + receiversOf(decision);
    case Binding::Itable: return "itable" + receiversOf(decision);
    case Binding::Handle: return "method handle";
  }
  return {};
}

// What a refusal ran into, in the form that changes it on the command line.
std::string limitOf(const InlineDecision& decision, std::string_view flag) {
  if (decision.reason == InlineReason::Disabled) {
    return fmt::format("; -XX:-{}", flag);
  }
  if (!flag.empty()) {
    return fmt::format("; measured {}, limit -XX:{}={}", decision.measured, flag, decision.limit);
  }
  return decision.measured == 0 && decision.limit == 0
             ? ""
             : fmt::format("; measured {}, limit {}", decision.measured, decision.limit);
}

std::string decisionLines(const InlineDecision& decision) {
  const Method& callee = *decision.callee;
  const ReasonText& reason = kInlineReasons[static_cast<size_t>(decision.reason)];
  const size_t column = kTreeColumn + 2 * static_cast<size_t>(decision.depth);

  std::string lines = fmt::format("{:14}{}{}{}", "", synchronizedMark(callee), handlersMark(callee),
                                  monitorsMark(callee));
  lines.resize(column, ' ');
  lines += fmt::format("@ {}   {} {}   {}; {}{}\n", decision.bci, nameOf(callee), sizeOf(callee),
                       reason.words, bindingOf(decision), limitOf(decision, reason.flag));
  if (decision.binding == Binding::Guard) {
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
         (compiled.failure.empty() ? "" : "   COMPILE SKIPPED: " + printable(compiled.failure)) +
         '\n';
}

std::string inliningTree(std::span<const InlineDecision> decisions) {
  std::string tree;
  for (const InlineDecision& decision : decisions) {
    tree += decisionLines(decision);
  }
  return tree;
}

std::string invalidationLine(const events::Invalidated& invalidated,
                             std::chrono::milliseconds uptime) {
  std::string line = fmt::format("{}   made not entrant: {}",
                                 headOf(invalidated.compile, /*blocking=*/false, uptime),
                                 kDeoptReasons[static_cast<size_t>(invalidated.reason)]);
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
