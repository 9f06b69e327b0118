// Machine code for an allocated graph. Each node reads all its inputs before it writes its result,
// which may share a register with one of them. What is rare goes out of line, after the blocks.
//
//   code_generator.cpp  the frame, blocks, moves and calls
//   emit_tests.cpp      branches, guards, selects and switches
//   emit_arithmetic.cpp numbers
//   emit_memory.cpp     loads, stores and atomics
//   emit_objects.cpp    allocation, locks and the itable
#pragma once

#include <functional>

#include "jit/x64/assembler.h"
#include "jit/x64/frame_recorder.h"
#include "jit/x64/stubs.h"

namespace tazza::jit {

class CodeGenerator : public Assembler {
 public:
  CodeGenerator(Compilation& compilation, const Allocation& allocation, const CodeSpace& space);

  void run();

 private:
  using Reg = Xbyak::Reg32e;

  // Code that is written later, as if it were part of the current node.
  struct OutOfLine {
    Target entry;
    Target back;
    Node* node;
    Position position;
    std::function<void(OutOfLine&)> emit;
  };

  void emitPrologue();
  void emitBlock(const Block* block);
  void emitNode(Node* node);
  void goOnAt(const Block* block);
  void emitCall(const Node* node);
  void emitPoll(const Node* node);
  void countEntry();
  void emitReturn(bool withException);
  Block* skipEmptyBlocks(Block* block) const;
  const Block* destinationOf(const Block* block) const { return destinations_[block->id]; }
  Target& labelOf(const Block* block) { return labels_[destinationOf(block)->id]; }
  bool fallsInto(const Block* block) const { return destinationOf(block) == next_; }
  OutOfLine& outOfLine(std::function<void(OutOfLine&)> emit);
  // Calls a stub from the current node, which may then stop or throw.
  void callSlowPath(SlowPath path);
  void handleException(OnException action);
  void countStressStep(Target& ifDue);
  void recordStop() { recorder_.record(node_, position_, here()); }

  // None of these changes the flags. They may use rax, and a cycle of moves xmm15.
  void emitMoves(std::span<const Move> moves);
  void emitMove(const Location& from, const Location& to);
  void emitConstant(Node* constant, const Location& to);
  Xbyak::Address literal(uint64_t bits);
  void fillSlot(Node* value, Position position);
  Xbyak::Address memoryAt(const Location& location);

  void emitBranch(const Node* node);
  void emitGuard(const Node* node);
  void emitSelect(const Node* node);
  void emitSwitch(const Node* node);
  void emitThreeWay(const Node* node);
  void jumpIfHolds(const Node* node, Test test, Target& target);
  Flag compareIntegers(const Node* node, Relation relation);
  void jumpOnReals(const Node* node, Test test, Target& target);
  void jumpOnType(const Node* node, Test test, Target& target);
  Flag testSubtype();
  void loadClassWord();

  void emitArithmetic(const Node* node);
  void emitIntegerOperation(const Node* node);
  void multiplyByConstant(const Node* node);
  void emitShift(const Node* node);
  void emitDivision(const Node* node);
  void emitRealOperation(const Node* node);
  void emitSignChange(const Node* node);
  void emitConversion(const Node* node);
  void emitTruncation(const Node* node);
  void emitNarrowing(const Node* node);

  void emitLoad(const Node* node);
  void emitStore(const Node* node);
  void emitAtomic(const Node* node);
  Xbyak::RegExp addressedBy(const Node* node) const;
  void compressInto(const Xbyak::Reg64& target, const Xbyak::Reg64& object);
  void markCard(const Xbyak::RegExp& slot, const Xbyak::Reg64& scratch);

  void emitNew(const Node* node);
  void emitBox(const Node* node);
  void allocateInto(const Class* klass, OutOfLine& slow);
  void emitMonitor(const Node* node);
  void emitItableLookup(const Node* node);

  // The current node's operands.
  Location inputAt(size_t index) const {
    return allocation_.locationOf(node_->input(index), position_ + kReadOffset);
  }
  Location resultAt() const { return allocation_.locationOf(node_, position_ + kWriteOffset); }
  static Reg sized(int number, Kind kind) {
    return Reg(number, kind == Kind::Int || kind == Kind::Float ? 32 : 64);
  }
  Reg input(size_t index) const { return sized(inputAt(index).index, node_->input(index)->kind); }
  bool isInSlot(size_t index) const { return inputAt(index).place == Location::InSlot; }
  Xbyak::Address slotInput(size_t index) const {
    return Xbyak::AddressFrame(node_->input(index)->kind == Kind::Int
                                   ? 32
                                   : 64)[rsp + inputAt(index).index * sizeof(Value)];
  }
  Xbyak::Reg64 wideInput(size_t index) const { return Xbyak::Reg64(inputAt(index).index); }
  Xbyak::Xmm realInput(size_t index) const { return Xbyak::Xmm(inputAt(index).index - kXmm0); }
  bool isImmediate(size_t index) const { return node_->input(index)->isConstant(); }
  int32_t immediate(size_t index) const {
    return static_cast<int32_t>(node_->input(index)->immediate);
  }
  Reg result() const { return sized(resultAt().index, node_->kind); }
  Xbyak::Reg64 wideResult() const { return Xbyak::Reg64(resultAt().index); }
  Xbyak::Xmm realResult() const { return Xbyak::Xmm(resultAt().index - kXmm0); }
  void copy(const Reg& target, const Reg& source);
  void copy(const Xbyak::Xmm& target, const Xbyak::Xmm& source);

  Compilation& compilation_;
  const Allocation& allocation_;
  FrameRecorder recorder_;
  int32_t frameSize_;
  std::span<Target> labels_;
  List<Block*> destinations_;
  Target unwind_;
  std::deque<OutOfLine> outOfLine_;
  std::unordered_map<uint64_t, const uint64_t*> literals_;
  const Block* next_ = nullptr;
  size_t nodesToRepeat_ = 0;  // That the current block may still copy from those after it.
  Node* node_ = nullptr;
  Position position_ = 0;
  // Objects made since the last safepoint. They are young or their cards are dirty already, so a
  // store into one needs no card mark.
  List<const Node*> fresh_;
};

}  // namespace tazza::jit
