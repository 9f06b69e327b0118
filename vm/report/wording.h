// The words for the VM's decisions, which the logs and the report share. Names come out printable.
#pragma once

#include <chrono>
#include <span>
#include <string>
#include <string_view>

#include "vm/core/events.h"

namespace tazza::report {

// Since the first call, which comes before the VM starts.
std::chrono::microseconds uptime();

// Whether the class is the program's, rather than one that the JDK's loaders or reflection define.
bool belongsToProgram(const Class& klass);
// Whether it has no class file: a hidden class, an accessor, a proxy, or a kind of method handle.
bool isGenerated(const Class& klass);

std::string nameOf(const Class* klass);
std::string nameOf(const Method& method);
std::string_view nameOf(CacheState state);
// As the class file has it; empty if it has none.
std::string_view sourceFileOf(const Class& klass);
// "Game.java:12", or as much of it as is known.
std::string sourceLineOf(BytecodePlace place);
// "p.Game::play (Game.java:12) @ 2".
std::string nameOf(BytecodePlace place);
size_t bytecodeSizeOf(const Method& method);
// "1 frame", "2 frames".
std::string counted(int64_t count, std::string_view noun);

struct InlineReasonFacts {
  std::string_view name;
  bool isInlined;
  std::string_view words;
  std::string_view flag;
};
const InlineReasonFacts& factsOf(InlineReason reason);

struct DeoptReasonFacts {
  std::string_view name;
  std::string_view words;
  std::string_view assumption;
};
const DeoptReasonFacts& factsOf(DeoptReason reason);

// How the target was found, or which table the call takes.
std::string bindingOf(const InlineDecision& decision);
// The calls whose receivers the profile had no room for.
int64_t unrecordedCalls(const InlineDecision& decision);
// The rule or limit that a refusal ran into, in the form that changes it on the command line. Empty
// if the decision's own words say it all.
std::string obstacleOf(std::span<const InlineDecision> decisions, size_t index);

// The class or values that broke an assumption; empty if there are none to show.
std::string culpritOf(const events::Deoptimized& deoptimized);
// The calls after which a method whose code has just been dropped is compiled again.
int64_t callsUntilRecompile(const Method& method);

// What a class that core reflection has generated calls, as "p.A::m"; empty for any other class.
std::string targetOfAccessor(const Class& klass);
// Empty if nothing is known of it.
std::string causeOf(const events::ClassLoaded& load);

std::string bootstrapOf(const events::CallSiteLinked& linked);
std::string bootstrapArgumentsOf(const events::CallSiteLinked& linked);
std::string targetOf(const events::CallSiteLinked& linked);

}  // namespace tazza::report
