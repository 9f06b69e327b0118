// Every decision of the VM is a typed event with a named reason and its numbers. Logs and tests all
// listen to this one stream. Nothing builds an event unless `events::wanted()`.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace tazza {

struct Class;
struct Field;
struct Method;

// How the compiler found a call's target, or that it found none.
enum class Binding : uint8_t {
  Static,          // A static, private, final or super call, or a constructor.
  ExactType,       // The receiver's class is known.
  Hierarchy,       // Class hierarchy analysis.
  Guard,           // A test for profiled receiver classes.
  ConstantHandle,  // A method handle that is a constant.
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
  X(TooManyLocals,     false, "too many locals",                   "")                         \
  X(OverBudget,        false, "NodeCountInliningCutoff",           "")

//  name              what happened                       what the code had assumed
#define TAZZA_DEOPT_REASONS(X)                                                                               \
  X(ClassLoaded,      "class loaded",                     "a call has one possible target")                  \
  X(CallSiteChanged,  "call site relinked",               "a CallSite keeps its target")                     \
  X(Collected,        "class or constant collected",      "what the code names stays alive")                 \
  X(Overtaken,        "overtaken while compiling",        "what it relies on holds until it is installed")   \
  X(UnseenReceiver,   "unseen receiver",                  "only the receivers seen so far come")             \
  X(StaleProfile,     "receivers have changed",           "few calls get past the type guards")               \
  X(UntakenBranch,    "branch never taken before",        "the branch goes only the ways it has gone")       \
  X(Unlinked,         "code never run before",            "code that has never run stays unused")            \
  X(Uninitialized,    "class not initialised",            "the class is initialised")                        \
  X(NullPointer,      "null pointer",                     "the reference is not null")                       \
  X(OutOfBounds,      "index out of bounds",              "the index or length is in range")                 \
  X(DivisionByZero,   "division by zero",                 "the divisor is not zero")                         \
  X(FailedCast,       "failed cast",                      "the object has the type")                         \
  X(FailedArrayStore, "failed array store",               "the array can hold the object")                   \
  X(Exception,        "first exception here",             "no exception comes here")                         \
  X(Intrinsic,        "rare case of an intrinsic",        "the arguments suit the intrinsic")                \
  X(Stress,           "-XX:+StressDeopt",                 "nothing that turned out wrong")                    \
  X(LoopBounds,       "range check before a loop failed", "the first and the last index are in range")        \
  X(HoistedGuard,     "check moved out of a loop failed", "one check before the loop covers all its rounds")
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
  // Under Detail::CallCounts, for a call that is not inlined: how often compiled code has made it.
  // The counter outlives the code.
  const uint64_t* calls = nullptr;
};

struct BytecodePlace {
  const Method* method = nullptr;
  int bci = -1;
};

// What the machine code does from `offset` up to the next note, and what it was made from.
struct CodeNote {
  enum Purpose : uint8_t {
    Plain,
    Guard,
    ClassTest,
    Exit,  // To the interpreter.
    Call,
    RuntimeCall,
    ItableLookup,
    FieldRead,
    FieldWrite,
    Allocation,
    Lock,
    Unlock,
    Poll,
    StackCheck,
    SlowPath,
    Unwind,
    JumpTable  // Data: 32-bit addresses, after any padding.
  };

  uint32_t offset = 0;
  Purpose purpose = Plain;
  DeoptReason reason = {};  // Of a guard or an exit.
  // Indices of the compile's decisions, or -1: the inlined call that the code lies in, and the
  // call that it makes.
  int within = -1;
  int call = -1;
  int bci = 0;
  const Class* klass = nullptr;  // That it tests for or allocates.
  const Field* field = nullptr;
};

// An input of the instruction at which compiled code gave up.
struct SeenValue {
  enum Sort : uint8_t { Integer, Real, Null, Instance, Array };

  Sort sort = Null;
  int64_t integer = 0;  // Also an array's length.
  double real = 0;
  const Class* klass = nullptr;
};

// Why a class was loaded when it was.
struct LoadCause {
  enum Reason : uint8_t { Instruction, Supertype, Verification };

  Reason reason = Instruction;
  std::string_view neededBy;  // The subtype, or the class that is being verified.
  BytecodePlace place;        // The instruction that led to it; none if no Java code is running.
};

enum class CacheState : uint8_t { Empty, Monomorphic, Polymorphic, Megamorphic };

struct CompileIdentity {
  int id;
  const Method* method;
  int osrBci;  // -1 for a compile of the whole method.
};

namespace events {

struct ClassLoaded {
  const Class* klass;
  std::string_view source;
  std::span<const uint8_t> bytes = {};  // Empty for a class of the start-up image.
  LoadCause cause = {};                 // Under Detail::LoadCauses.
};

struct Compiled {
  CompileIdentity compile;
  bool blocking;
  std::vector<InlineDecision> decisions;  // In preorder.
  std::string failure;                    // Why the compile gave up; empty if it did not.
  size_t codeSize;
  uintptr_t codeStart = 0;
  int64_t nanoseconds = 0;
  size_t constantCallSites = 0;      // The CallSite objects whose targets it relies on.
  std::vector<CodeNote> notes = {};  // Under Detail::CodeNotes, by offset.
  int replaces = 0;                  // The provisional compile that this one betters, if any.
};

struct ExcludedFromCompilation {
  const Method* method;
};

// Compiled code is no longer entered, because something that it assumed is not so.
struct Invalidated {
  CompileIdentity compile;
  DeoptReason reason;
  // Where a guard failed, perhaps in an inlined method; or the assumed target.
  const Method* method;
  int bci;               // -1 unless a guard failed.
  const Class* culprit;  // The class that loaded or was seen, if any.
};

// One frame of compiled code has been handed to the interpreter.
struct Deoptimized {
  CompileIdentity compile;
  // The code was invalidated while the frame waited in a call. Otherwise `reason` says what failed.
  bool wasInvalidated = false;
  DeoptReason reason = {};
  std::vector<BytecodePlace> frames = {};  // Innermost first.
  std::vector<SeenValue> values = {};      // The instruction's inputs, or the exception.
  int objectsMade = 0;                     // Allocations that the compiler had removed.
  bool codeIsKept = false;
};

// An inline cache has met a class that it did not hold.
struct CacheChanged {
  BytecodePlace site;
  BytecodePlace caller;  // If the cache is in that caller's own profile of the method.
  CacheState from;
  CacheState to;
  int classCount;  // That it holds now.
  const Class* receiver;
  const Method* target;
};

// The first run of an invokedynamic instruction.
struct CallSiteLinked {
  BytecodePlace site;
  uint16_t poolIndex;
  bool byVm;              // Without running the bootstrap method.
  const Method* target;   // Null if linking failed.
  const Class* appendix;  // Of the extra argument that the target gets, if any; or of the error.
};

// Core reflection has generated a class that calls `target`, in place of the VM.
struct Inflated {
  const Method* target;
  int32_t calls;  // That the VM has made for it.
  const Class* accessor;
};

// A listing that a flag asked for, such as the graph after a pass. It ends with a newline.
struct Listing {
  std::string text;
  const Method* method = nullptr;
};

struct Collected {
  bool full;
  size_t usedBefore;
  size_t usedAfter;
  size_t committed;
  int64_t nanoseconds;
};

// The process is about to end in an orderly way. Other threads may publish more until it has.
struct Exiting {};

using Event = std::variant<ClassLoaded, Compiled, ExcludedFromCompilation, Invalidated, Deoptimized,
                           CacheChanged, CallSiteLinked, Inflated, Listing, Collected, Exiting>;

// What costs enough to be gathered only for a listener that asks.
enum class Detail : uint8_t { LoadCauses, CacheChanges, CodeNotes, CallCounts };

// Both before the VM starts. Listeners are called one at a time, on the thread that made the
// decision, and must leave the heap alone. Classes can be unloaded, so they keep no pointer to one.
void subscribe(std::function<void(const Event&)> listener);
void askFor(Detail detail);

bool wanted();
bool wanted(Detail detail);
void publish(const Event& event);

}  // namespace events
}  // namespace tazza
