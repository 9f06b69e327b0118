// Every -XX: flag, under HotSpot's name where it has one. The parser and --help both read this
// table.
#pragma once

#include <cstdint>

namespace tazza {

// clang-format off
//  SWITCH(name, default, help)   NUMBER(name, default, least, most, help)
#define TAZZA_FLAGS(SWITCH, NUMBER)                                                                  \
  SWITCH(UseCompiler, true, "compile hot code (-Xint turns it off)")                                 \
  SWITCH(BackgroundCompilation, true, "go on interpreting during a compile (-Xbatch turns it off)")  \
  NUMBER(CompileThreshold, 2000, 0, INT32_MAX, "calls before a method is compiled (-Xcomp: 0)")      \
  SWITCH(UseOnStackReplacement, true, "compile hot loops and enter them while they run")             \
  SWITCH(Inline, true, "inline calls")                                                               \
  NUMBER(MaxInlineLevel, 15, 0, INT32_MAX, "levels of calls that are inlined")                       \
  NUMBER(MaxRecursiveInlineLevel, 1, 0, INT32_MAX, "copies of a method inlined into itself")         \
  NUMBER(MaxInlineSize, 35, 0, INT32_MAX, "bytes of bytecode inlined at a call that is not hot")     \
  NUMBER(FreqInlineSize, 325, 0, INT32_MAX, "bytes of bytecode inlined at a hot call")               \
  SWITCH(UseCHA, true, "devirtualise calls that have one target among the loaded classes")           \
  SWITCH(UseTypeProfile, true, "devirtualise calls behind guards on the receivers seen so far")      \
  NUMBER(TypeProfileWidth, 8, 0, 8, "receiver classes recorded, and guarded for, at a call")         \
  SWITCH(UseCallerProfiles, true, "keep a type profile for each hot caller of shared code")          \
  SWITCH(UseInlineCaches, true, "try a call's recent receivers before the vtable or itable")         \
  SWITCH(LinkCallSitesInVM, true, "link lambdas, concatenation and records without method handles")  \
  SWITCH(BytecodeVerificationRemote, true, "verify all but the boot loader's classes")               \
  SWITCH(BytecodeVerificationLocal, false, "verify the boot loader's classes (-Xverify:all)")        \
  SWITCH(DoEscapeAnalysis, true, "remove the allocations and locks of objects that stay local")      \
  SWITCH(UseLoopPredicate, true, "move what a loop does not change, checks included, before it")     \
  SWITCH(RangeCheckElimination, true, "check the indices of a counted loop once, before it")         \
  NUMBER(LoopUnrollLimit, 60, 0, 1000, "nodes that a counted loop may grow to by unrolling")         \
  SWITCH(UseSuperWord, true, "use vector instructions for simple loops over arrays")                 \
  SWITCH(UseConditionalMoves, true, "replace small unpredictable branches with conditional moves")   \
  NUMBER(UseISALevel, 3, 1, 3, "x86-64 level to compile for: 1 SSE2, 2 SSE4 and POPCNT, 3 BMI, FMA") \
  NUMBER(ReservedCodeCacheSize, 240 << 20, 0, INT64_MAX, "limit on machine code, in bytes")          \
  SWITCH(RestrictReservedAnnotations, true, "obey @ForceInline and @DontInline only in the library") \
  SWITCH(ClosedWorldReflection, false, "allow reflection only on what is registered")                \
  SWITCH(PrintCompilation, false, "log each compile and deoptimisation")                             \
  SWITCH(PrintInlining, false, "log each compile's calls: what was inlined, and why or why not")     \
  SWITCH(TraceDeoptimization, false, "explain each deoptimisation")                                  \
  SWITCH(TraceICs, false, "log each change of an inline cache")                                      \
  SWITCH(TraceInvokeDynamic, false, "log how each invokedynamic is linked")                          \
  SWITCH(TraceInflation, false, "log each reflective accessor that is generated")                    \
  SWITCH(TraceClassLoadCause, false, "log each class that loads, with what caused that")             \
  SWITCH(PrintVtables, false, "list the vtables and itables of the program's classes")               \
  SWITCH(PrintMethodData, false, "at exit, show the profiles, for each caller")                      \
  SWITCH(PrintAssembly, false, "disassemble each compile's machine code")                            \
  SWITCH(LogCompilation, false, "write an XML log for JITWatch")                                     \
  SWITCH(PrintIR, false, "print each compile's graph after each pass")                               \
  SWITCH(VerifyIR, false, "check each compile's graph after each pass, and its register allocation") \
  SWITCH(DumpPerfMapAtExit, false, "name compiled methods for perf, in /tmp/perf-PID.map")           \
  SWITCH(PrintGC, false, "log each collection (-verbose:gc)")                                        \
  SWITCH(PrintVMStatistics, false, "at exit, show where the time and the memory have gone")          \
  SWITCH(PrintFlagsFinal, false, "list these flags with their values")                               \
  NUMBER(InitialHeapSize, 0, 0, INT64_MAX, "bytes that the old space may fill uncollected (-Xms)")   \
  NUMBER(MaxNewSize, 0, 0, INT64_MAX, "size of the nursery in bytes (-Xmn); 0 is automatic")         \
  SWITCH(StressRegisters, false, "allocate very few registers, to find faults in the compiler")      \
  SWITCH(StressDeopt, false, "make guards fail at random, to find faults in the compiler")           \
  NUMBER(StressSeed, 0, 0, INT64_MAX, "seed of the stress flags' random choices")                    \
  SWITCH(ClassUnloading, true, "free the classes of unreachable loaders (-Xnoclassgc: never)")       \
  SWITCH(StressGC, false, "collect very often and check the heap, to find faults in the VM")         \
  NUMBER(MaxHeapSize, 0, 0, INT64_MAX, "heap limit in bytes (-Xmx); 0 is by MaxRAMPercentage")       \
  NUMBER(MaxRAMPercentage, 25, 0, 100, "the heap limit's share of memory, unless -Xmx is given")     \
  NUMBER(MaxMetaspaceSize, 0, 0, INT64_MAX, "limit on class metadata in bytes; 0 is none")           \
  SWITCH(ExitOnOutOfMemoryError, false, "exit with 3 when the heap or the metadata is full")         \
  SWITCH(CrashOnOutOfMemoryError, false, "abort with a crash report at such a time")                 \
  SWITCH(DisableExplicitGC, false, "make System.gc do nothing")                                      \
  SWITCH(ShowCodeDetailsInExceptionMessages, true, "say what was null in a NullPointerException")    \
  NUMBER(MaxJavaStackTraceDepth, 1024, 0, INT32_MAX / 2, "frames in a stack trace; 0 is all")        \
  SWITCH(UseContainerSupport, true, "respect a container's limits on memory and processors")         \
  NUMBER(ActiveProcessorCount, -1, -1, INT32_MAX, "processors that Java sees; -1 is automatic")      \
  SWITCH(EnablePreview, false, "load classes that use preview features (--enable-preview)")          \
  NUMBER(ThreadStackSize, 1024, 0, 1048576, "stack for Java frames, in KiB (-Xss)")
// clang-format on

struct Flags {
#define TAZZA_SWITCH(name, initial, help) bool name = initial;
#define TAZZA_NUMBER(name, initial, least, most, help) int64_t name = initial;
  TAZZA_FLAGS(TAZZA_SWITCH, TAZZA_NUMBER)
#undef TAZZA_SWITCH
#undef TAZZA_NUMBER
};

// Set before the VM starts, and constant from then on.
inline Flags flags;

}  // namespace tazza
