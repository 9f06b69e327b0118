#include "vm/report/wording.h"

#include <fmt/core.h>

#include <algorithm>

#include "classfile/attributes.h"
#include "vm/core/classes/loader.h"
#include "vm/core/code/code.h"
#include "vm/core/compile_commands.h"
#include "vm/core/flags.h"
#include "vm/report/bytecode_text.h"
#include "vm/report/printable.h"

namespace tazza::report {
namespace {

#define TAZZA_FACTS(name, ...) {#name, __VA_ARGS__},
constexpr InlineReasonFacts kInlineReasons[] = {TAZZA_INLINE_REASONS(TAZZA_FACTS)};
constexpr DeoptReasonFacts kDeoptReasons[] = {TAZZA_DEOPT_REASONS(TAZZA_FACTS)};
#undef TAZZA_FACTS

bool followsGuards(std::span<const InlineDecision> decisions, size_t index) {
  const InlineDecision& call = decisions[index];
  const auto earlier = decisions.first(index);
  const auto sibling = std::find_if(earlier.rbegin(), earlier.rend(),
                                    [&](const auto& each) { return each.depth <= call.depth; });
  return sibling != earlier.rend() && sibling->depth == call.depth && sibling->bci == call.bci &&
         sibling->binding == Binding::Guard;
}

std::string obstacleToGuards(std::span<const InlineDecision> decisions, size_t index) {
  const InlineDecision& decision = decisions[index];
  if (!flags.UseTypeProfile) {
    return "-XX:-UseTypeProfile";
  }
  if (unrecordedCalls(decision) > 0) {
    return fmt::format("measured over {0} classes, limit -XX:TypeProfileWidth={0}",
                       flags.TypeProfileWidth);
  }
  if (decision.receivers.empty()) {
    return "no receiver was recorded";
  }
  return followsGuards(decisions, index) ? "for the receivers that no guard tests for"
                                         : "no target is both frequent and inlinable";
}

std::string describe(const SeenValue& value) {
  switch (value.sort) {
    case SeenValue::Integer: return std::to_string(value.integer);
    case SeenValue::Real: return fmt::format("{}", value.real);
    case SeenValue::Null: return "null";
    case SeenValue::Instance: return nameOf(value.klass);
    case SeenValue::Array:
      return fmt::format("{} of length {}",
                         printable(classfile::sourceTypeName(value.klass->name->text())),
                         value.integer);
  }
  return {};
}

classfile::BootstrapMethod bootstrapMethodOf(const events::CallSiteLinked& linked) {
  const Class& caller = *linked.site.method->holder;
  return classfile::bootstrapMethod(*caller.attributes.find(caller.pool, "BootstrapMethods"),
                                    caller.pool.first(linked.poolIndex));
}

}  // namespace

std::chrono::microseconds uptime() {
  using Clock = std::chrono::steady_clock;
  static const Clock::time_point start = Clock::now();
  return std::chrono::duration_cast<std::chrono::microseconds>(Clock::now() - start);
}

bool belongsToProgram(const Class& klass) {
  return !klass.loader->isPrivileged() && klass.loader->kind != LoaderKind::Reflection;
}

bool isGenerated(const Class& klass) {
  return klass.isHidden || klass.loader->kind == LoaderKind::Reflection ||
         (klass.super != nullptr && klass.super->name->text() == "java/lang/reflect/Proxy") ||
         klass.name->text().starts_with("java/lang/invoke/BoundMethodHandle$Species_");
}

std::string nameOf(const Class* klass) { return printable(klass->javaName()); }
std::string nameOf(const Method& method) { return printable(method.logName()); }

std::string_view nameOf(CacheState state) {
  constexpr std::string_view kNames[] = {"empty", "monomorphic", "polymorphic", "megamorphic"};
  return kNames[static_cast<size_t>(state)];
}

std::string_view sourceFileOf(const Class& klass) {
  const auto body = klass.attributes.find(klass.pool, "SourceFile");
  return body ? klass.pool.utf8(classfile::readU2(body->data())) : "";
}

std::string sourceLineOf(BytecodePlace place) {
  const std::string file = printable(sourceFileOf(*place.method->holder));
  const int line = place.method->lineNumber(place.bci);
  return file.empty() ? "no source" : line < 0 ? file : fmt::format("{}:{}", file, line);
}

std::string nameOf(BytecodePlace place) {
  return place.bci < 0
             ? nameOf(*place.method) + " (native)"
             : fmt::format("{} ({}) @ {}", nameOf(*place.method), sourceLineOf(place), place.bci);
}

size_t bytecodeSizeOf(const Method& method) {
  const auto code = method.codeAttribute();
  return code ? code->bytecode.size() : 0;
}

std::string counted(int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : noun.ends_with('s') ? "es" : "s");
}

const InlineReasonFacts& factsOf(InlineReason reason) {
  return kInlineReasons[static_cast<size_t>(reason)];
}

const DeoptReasonFacts& factsOf(DeoptReason reason) {
  return kDeoptReasons[static_cast<size_t>(reason)];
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
    case Binding::Vtable: return "vtable";
    case Binding::Itable: return "itable";
    case Binding::Handle: return "method handle";
  }
  return {};
}

int64_t unrecordedCalls(const InlineDecision& decision) {
  int64_t others = decision.siteCount;
  for (const ReceiverCount& receiver : decision.receivers) {
    others -= receiver.count;
  }
  return others;
}

std::string obstacleOf(std::span<const InlineDecision> decisions, size_t index) {
  const InlineDecision& decision = decisions[index];
  const auto measure = [&](std::string_view unit) {
    return fmt::format("measured {}, limit {} {}", decision.measured, decision.limit, unit);
  };
  const std::string_view flag = factsOf(decision.reason).flag;
  switch (decision.reason) {
    case InlineReason::VirtualCall: return obstacleToGuards(decisions, index);
    case InlineReason::Disabled: return fmt::format("-XX:-{}", flag);
    case InlineReason::RefusedByCommand:
      return hasCompileCommand(CompileCommand::Exclude, decision.callee)
                 ? "-XX:CompileCommand=exclude"
                 : "-XX:CompileCommand=dontinline";
    case InlineReason::TooCold:
      return measure("calls in a million, unless -XX:CompileCommand=inline");
    case InlineReason::CompiledTooBig:
      return measure("bytes of machine code, unless -XX:CompileCommand=inline");
    case InlineReason::TooManyLocals: return measure("locals and stack slots with its callers");
    case InlineReason::OverBudget: return measure("nodes in the graph");
    default:
      return flag.empty() ? ""
                          : fmt::format("measured {}, limit -XX:{}={}", decision.measured, flag,
                                        decision.limit);
  }
}

std::string culpritOf(const events::Deoptimized& deoptimized) {
  std::span<const SeenValue> values = deoptimized.values;
  switch (deoptimized.reason) {
    case DeoptReason::NullPointer: return "null";
    case DeoptReason::Unlinked:
    case DeoptReason::Uninitialized: return "";
    case DeoptReason::UnseenReceiver:
    case DeoptReason::StaleProfile:
    case DeoptReason::FailedCast: values = values.first(std::min<size_t>(values.size(), 1)); break;
    case DeoptReason::OutOfBounds:
      if (values.size() >= 2) {  // An access, and not a new array.
        return fmt::format("index {} of {}", describe(values.back()), describe(values.rbegin()[1]));
      }
      break;
    default: break;
  }
  std::string text;
  for (const SeenValue& value : values) {
    text += (text.empty() ? "" : ", ") + describe(value);
  }
  return text;
}

int64_t callsUntilRecompile(const Method& method) {
  const Code& code = *method.code;
  return std::max<int64_t>(int64_t{code.compileAtHeat} - code.heat(), 0);
}

// The generator puts its target before any other method in the constant pool.
std::string targetOfAccessor(const Class& klass) {
  const bool isGenerated = klass.loader->kind == LoaderKind::Reflection;
  for (uint16_t index = 1; isGenerated && index < klass.pool.count; ++index) {
    const classfile::Tag tag = klass.pool.tag(index);
    if (tag == classfile::Tag::Methodref || tag == classfile::Tag::InterfaceMethodref) {
      return constantText(klass.pool, index);
    }
  }
  return {};
}

std::string causeOf(const events::ClassLoaded& load) {
  const auto& [reason, neededBy, place] = load.cause;
  if (reason != LoadCause::Instruction) {
    return (reason == LoadCause::Supertype ? "a supertype of " : "the verifier, to check ") +
           printable(withDots(neededBy));
  }
  if (place.method == nullptr) {
    return {};
  }
  const std::string target = targetOfAccessor(*load.klass);
  const std::string action = !target.empty() ? "inflation of " + target
                             : place.bci < 0 ? "native code"
                                             : instructionText(*place.method, place.bci);
  return action + " at " + nameOf(place);
}

std::string bootstrapOf(const events::CallSiteLinked& linked) {
  return constantText(linked.site.method->holder->pool, bootstrapMethodOf(linked).handle);
}

std::string bootstrapArgumentsOf(const events::CallSiteLinked& linked) {
  const classfile::IndexList arguments = bootstrapMethodOf(linked).arguments;
  std::string text;
  for (size_t index = 0; index < arguments.size(); ++index) {
    text +=
        (index > 0 ? ", " : "") + constantText(linked.site.method->holder->pool, arguments[index]);
  }
  return text;
}

std::string targetOf(const events::CallSiteLinked& linked) {
  if (linked.target == nullptr) {
    return "none: " + nameOf(linked.appendix);
  }
  return nameOf(*linked.target) +
         (linked.appendix != nullptr ? ", given a " + nameOf(linked.appendix) : "");
}

}  // namespace tazza::report
