// Builds SSA from one method's register code, by running it with nodes in place of values. An
// inlined callee gets a MethodBuilder of its own, which appends to the same graph.
//
//   method_builder.cpp   blocks, loops and frame states
//   instructions.cpp     ordinary instructions
//   branches.cpp         branches and switches, pruned by their profiles
//   exceptions.cpp       checks, throws and handlers
//   calls.cpp            the five invokes, and inlining
//   devirtualization.cpp finding the targets of a virtual call
//   intrinsics.cpp       calls that become a few nodes
#pragma once

#include "jit/builder/control_flow.h"
#include "jit/builder/graph_builder.h"
#include "jit/runtime/entry_points.h"
#include "vm/core/code/profile.h"

namespace tazza::jit {

// Fills in the compilation's graph.
void buildGraph(Compilation& compilation);

class MethodBuilder {
 public:
  MethodBuilder(GraphBuilder& out, Code& code, Profile* profile, MethodBuilder* caller,
                uint32_t entry);

  // Builds the method with these values in its first registers. Its callers go on where it returns.
  Node* build(std::span<Node* const> registers);

  // The chain of inlined methods, for the inlining policy.
  const MethodBuilder* caller() const { return caller_; }
  const Method* method() const { return code_.method; }

  // How often the innermost loop around the current instruction goes round, for each entry into the
  // compiled code; 1 if there is none.
  double loopFrequency() const;
  // Here a bolder speculation pays for the recompile that its failure would cost.
  bool isInHotLoop() const;

  // The frame before the current instruction, or while it is under way.
  FrameState* stateBefore();
  FrameState* stateUnderWay();

 private:
  friend class Intrinsics;
  using Arguments = std::span<Node*>;

  // What has reached one block of the register code.
  struct Arrivals {
    List<Path> paths;
    Block* loopHeader = nullptr;  // Once it is built; later paths add inputs to its phis.
    std::span<Node*> phis;
    bool wasPeeled = false;
  };

  // A target of a virtual call, and the profiled classes that select it.
  struct Target {
    Method* method;
    Profile* context;
    std::vector<ReceiverCount> receivers;
    uint64_t count;
  };

  void buildBlock(uint32_t number);
  bool mayHoistGuards() const;
  bool shouldPeel(uint32_t header) const;
  void openLoop(uint32_t number);
  void jumpTo(uint32_t index);
  void returnValue(Node* value);
  FrameState* captureState(bool underWay);
  Node*& at(uint16_t number) { return registers_[number]; }
  // Lets the registers that hold a value use a better alias of it.
  Node* substitute(Node* value, Node* alias);

  void buildInstruction(Instruction& instruction);
  Node* buildOperation(const Instruction& instruction, Opcode opcode);
  Node* buildDivision(const Instruction& instruction, Op op);
  void buildElementAccess(const Instruction& instruction, BasicType type);
  void buildFieldAccess(const Instruction& instruction);
  void buildTypeCheck(const Instruction& instruction, bool isLinked);
  void buildMonitor(Op op, uint16_t number);
  bool holdsLockOn(const Node* object) const;
  void buildFinalizerRegistration(Node* object);
  Node* newInstance(Class* klass);
  Node* newArray(Class* klass, Node* length);
  void requireInitialized(Class* klass);

  void buildBranch(Instruction& instruction, Opcode opcode);
  void buildSwitch(const Instruction& instruction);
  void buildCases(Node* key, std::span<const SwitchTable::Case> cases, List<Path>& otherwise,
                  uint64_t otherCount);
  void buildJumpTable(Node* key, std::span<const SwitchTable::Case> cases, List<Path>& otherwise,
                      double probability);
  void forgetTestedValue(const Instruction& branch, Opcode opcode, bool jumps);
  void assume(const Condition& condition);
  bool mayPrune(uint64_t samples) const;
  bool isLeftOut(uint64_t count, uint64_t samples, uint32_t target) const;
  bool wasOnlyWarmUp(uint64_t count, uint64_t samples) const;

  // Deoptimises unless the condition holds. Returns an alias of `subject`, if there is one.
  Node* guard(Condition condition, DeoptReason reason, Node* subject = nullptr, Type type = {});
  void deoptimize(DeoptReason reason);
  // The same for a condition that Java demands: once it has failed here, the code throws instead.
  Node* check(const Condition& condition, DeoptReason reason, Node* subject, Type type = {});
  Node* checkNonNull(Node* object);
  Node* addCall(Node* call, bool repeatable = false);
  Node* callRuntime(RuntimeFunction function, Kind kind, std::span<Node* const> arguments,
                    bool repeatable = false);
  bool hasHandlers() const;
  void throwPending();
  void dispatchException(Node* exception);

  void buildCall(const Instruction& instruction, Opcode opcode);
  Node* call(const Instruction& instruction, Opcode opcode, List<Node*> arguments);
  Node* callOnSampledReceivers(const Instruction& instruction, Opcode opcode,
                               List<Node*> arguments);
  Node* callLinker(Method* linker, Arguments arguments);
  Node* callTarget(Method* target, Arguments arguments, Profile* context, InlineDecision decision);
  Node* callAddress(Node* address, Method* declared, Arguments arguments);
  void record(InlineDecision decision, const Method* callee);
  Node* joinResults(std::span<const Path> paths, Kind kind);

  Node* callVirtual(Method* resolved, Class* named, Arguments arguments, CallSite* site);
  Method* bindByHierarchy(Method* resolved, Class* context, bool isProved, Arguments arguments);
  std::vector<Target> profiledTargets(CallSite& site, Arguments arguments,
                                      InlineDecision& decision);
  bool trustsProfile(const CallSite& site) const;
  Node* callGuarded(Method* resolved, Class* named, Arguments arguments, CallSite& site,
                    bool trusted);
  void watchMisses(Method* resolved, Class* named, Node* classWord, uint32_t profiledCalls);
  Node* callThroughTable(Method* resolved, Class* named, Arguments arguments,
                         InlineDecision decision);

  GraphBuilder& out_;
  Graph& graph_;
  Code& code_;
  Profile* profile_;
  MethodBuilder* caller_;
  int depth_;
  double entryFrequency_;
  ControlFlow flow_;
  List<Arrivals> arrivals_;
  uint32_t block_ = 0;
  uint32_t nextBlock_ = 0;
  std::optional<uint32_t> peeled_;  // The header of the loop whose first iteration is being built.
  List<Path> returns_;
  bool lockIsNested_ = false;  // The method is synchronized on what a caller has locked already.

  std::span<Node*> registers_;
  uint32_t index_;
  FrameState* states_[2] = {};  // Of the current instruction: before it, and under way.
  // Where the current call began, before any type guards split the way.
  const Block* instructionBlock_ = nullptr;
};

}  // namespace tazza::jit
