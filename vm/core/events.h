// Every decision of the VM is a typed event with a named reason and its numbers. Logs and tests all
// listen to this one stream. Nothing builds an event unless `events::wanted()`.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace tazza {

struct Class;
struct Method;

// How the compiler found a call's target, or that it found none.
enum class Binding : uint8_t {
  Static,          // A static, private, final or super call, or a constructor.
  ExactType,       // The receiver's class is known.
  Hierarchy,       // Class hierarchy analysis.
  Guard,           // A test for profiled receiver classes.
  ConstantHandle,  // A method handle or linked call site that is a constant.
  Vtable,
  Itable,
  Handle  // A method handle that is not a constant.
};

// clang-format off
//  name               inlined  HotSpot's words                    the flag that sets the limit
#define TAZZA_INLINE_REASONS(X)                                                                \
  X(Hot,               true,  "inline (hot)",                      "")                         \
  X(Accessor,          true,  "accessor",                          "")                         \
  X(Intrinsic,         true,  "(intrinsic)",                       "")                         \
  X(ForcedByAnnotation, true, "force inline by annotation",        "")                         \
  X(ForcedByCommand,   true,  "force inline by CompileCommand",    "")                         \
  X(VirtualCall,       false, "virtual call",                      "")                         \
  X(HandleNotConstant, false, "receiver not constant",             "")                         \
  X(Disabled,          false, "inlining is disabled",              "Inline")                   \
  X(RefusedByCommand,  false, "disallowed by CompileCommand",      "")                         \
  X(RefusedByAnnotation, false, "don't inline by annotation",      "")                         \
  X(Native,            false, "native method",                     "")                         \
  X(NeverExecuted,     false, "never executed",                    "")                         \
  X(TooCold,           false, "too cold to inline",                "")                         \
  X(TooDeep,           false, "inlining too deep",                 "MaxInlineLevel")           \
  X(RecursionTooDeep,  false, "recursive inlining is too deep",    "MaxRecursiveInlineLevel")  \
  X(TooBig,            false, "too big",                           "MaxInlineSize")            \
  X(HotTooBig,         false, "hot method too big",                "FreqInlineSize")           \
  X(CompiledTooBig,    false, "already compiled into a big method", "")                        \
  X(OverBudget,        false, "NodeCountInliningCutoff",           "")

//  name              what happened
#define TAZZA_DEOPT_REASONS(X)                                       \
  X(ClassLoaded,      "class loaded")                                \
  X(CallSiteChanged,  "call site relinked")                          \
  X(Collected,        "class or constant collected")                 \
  X(UnseenReceiver,   "unseen receiver")                             \
  X(UntakenBranch,    "branch never taken before")                   \
  X(Unlinked,         "code never run before")                       \
  X(Uninitialized,    "class not initialised")                       \
  X(NullPointer,      "null pointer")                                \
  X(OutOfBounds,      "index out of bounds")                         \
  X(DivisionByZero,   "division by zero")                            \
  X(FailedCast,       "failed cast")                                 \
  X(FailedArrayStore, "failed array store")                          \
  X(Exception,        "first exception here")                        \
  X(Intrinsic,        "rare case of an intrinsic")                   \
  X(HoistedGuard,     "check moved out of a loop failed")
// clang-format on

#define TAZZA_NAME(name, ...) name,
enum class InlineReason : uint8_t { TAZZA_INLINE_REASONS(TAZZA_NAME) };
enum class DeoptReason : uint8_t { TAZZA_DEOPT_REASONS(TAZZA_NAME) };
#undef TAZZA_NAME

struct ReceiverCount {
  const Class* klass;
  uint32_t count;
};

// One target of one call. A guarded call has one for each target, and then a VirtualCall if
// other receivers take the vtable or itable.
struct InlineDecision {
  int depth = 0;  // 0 for a call in the compiled method itself.
  int bci = 0;
  const Method* callee = nullptr;
  Binding binding = Binding::Static;
  InlineReason reason = InlineReason::Hot;
  // For a refusal by a limit: what was measured, and the limit. Both are 0 otherwise.
  int64_t measured = 0;
  int64_t limit = 0;
  // For Guard, the classes that lead to this target; for Vtable and Itable, all that were recorded.
  std::vector<ReceiverCount> receivers;
  uint32_t siteCount = 0;          // All calls that the site's profile saw.
  bool deoptimizesOnMiss = false;  // For Guard: the profile was complete.
  const Class* context = nullptr;  // For ExactType and Hierarchy: the receiver's known class.
};

struct CompileIdentity {
  int id;
  const Method* method;
  int osrBci;  // -1 for a compile of the whole method.
};

namespace events {

struct ClassLoaded {
  const Class* klass;
  std::string_view source;
};

struct Compiled {
  CompileIdentity compile;
  bool blocking;
  std::vector<InlineDecision> decisions;  // In preorder.
  std::string failure;                    // Why the compile gave up; empty if it did not.
  size_t codeSize;
};

struct ExcludedFromCompilation {
  const Method* method;
};

// Compiled code is no longer entered, because something that it assumed is not so.
struct Invalidated {
  CompileIdentity compile;
  DeoptReason reason;
  const Method*
      method;  // Where a guard failed, perhaps in an inlined method; or the assumed target.
  int bci;     // -1 unless a guard failed.
  const Class* culprit;  // The class that loaded or was seen, if any.
};

// A listing that a flag asked for, such as the graph after a pass. It ends with a newline.
struct Listing {
  std::string text;
};

struct Collected {
  bool full;
  size_t usedBefore;
  size_t usedAfter;
  size_t committed;
  int64_t nanoseconds;
};

using Event =
    std::variant<ClassLoaded, Compiled, ExcludedFromCompilation, Invalidated, Listing, Collected>;

// Before the VM starts. Listeners are called one at a time, on the thread that made the decision,
// and must leave the heap alone.
void subscribe(std::function<void(const Event&)> listener);
bool wanted();
void publish(const Event& event);

}  // namespace events
}  // namespace tazza
