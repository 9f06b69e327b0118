// Turns a method's stack code into register code, one basic block at a time.
//
// It also removes two things that neither tier then needs to know. A subroutine is copied for each
// jsr that leads to it. A synchronized method gets an explicit MonitorEnter, a MonitorExit before
// each return and a handler that unlocks. The bytecode is trusted: it is verified or the JDK's.
//
// translator.cpp deals with blocks, jumps and handlers, translate_subroutines.cpp with jsr and ret,
// and translate_bytecode.cpp with the rest.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "classfile/bytecodes.h"
#include "vm/core/code/code.h"
#include "vm/core/code/emitter.h"

namespace tazza {

class Translator {
 public:
  Translator(Method* method, const classfile::CodeAttribute& attribute);

  // Null if the method does not fit the register form.
  Code* run();

 private:
  // A bytecode index in one copy of the code. Copy 0 is the method itself.
  struct Label {
    uint32_t copy;
    uint32_t bci;
    // The values on the stack, as set by `reach`. Where a stack map gives up two slots as `top`,
    // one path may bring a long and another two ints, and what lies above is then in other
    // registers.
    size_t depth = 0;

    auto operator<=>(const Label&) const = default;
  };
  // For a local, the entry of the subroutine whose return address was last stored in it. The
  // verifier lets a ret use the local only if all paths agree, so the first path speaks for all.
  using ReturnAddresses = std::map<int, uint32_t>;
  struct Block {
    std::vector<Emitter::Entry> stack;
    ReturnAddresses returnAddresses;
    int64_t position = -1;
  };
  struct Subroutine {
    uint32_t caller;  // The copy that holds the jsr.
    uint32_t entry;
    uint32_t returnBci;
  };
  struct Jump {
    uint32_t position;
    Label target;
    SwitchTable::Case* switchCase;
  };
  struct Range {
    uint32_t start;
    uint32_t end;
    Label target;
  };
  enum Mark : uint8_t { kStartsBlock = 1, kStartsLoop = 2 };

  void mapLocals();
  void markBlocks();
  void translateBlock(Label label);
  void coverWithHandlers(uint32_t bci, uint32_t start);
  void resolveJumps();
  std::vector<Handler> finishHandlers(uint32_t bodyStart);

  Label reach(Label label, const std::vector<Emitter::Entry>& stack);
  void emitJump(const Instruction& instruction, Label target);
  void emitGoto(Label target);
  void emitSwitch();
  void enterSubroutine(uint32_t entry);
  void leaveSubroutine(int local);
  uint32_t copyAt(Label label, const std::vector<Emitter::Entry>& stack);
  bool reachesRet(uint32_t start, int local);
  void emitLock();
  void emitReturn(Kind kind);

  // Translates the bytecode at `bci_`. False if control does not go on to the next.
  bool translateBytecode();
  bool translateFamily(classfile::Bytecode bytecode);
  bool translateWide();
  void emitConstant(uint16_t index);
  void emitStore(int local);
  void emitIncrement(int local, int32_t amount);
  void emitOperation(Opcode opcode, int32_t x = 0);
  void emitArithmetic(Opcode opcode);
  void emitBranch(Opcode opcode);
  void emitIntBranch(int condition, bool withZero);
  void emitAccess(Opcode opcode, Kind kind, uint16_t poolIndex = 0);
  void emitCall(Opcode opcode, bool hasReceiver);

  uint8_t u1(int offset) const { return bytes_[bci_ + offset]; }
  uint16_t u2(int offset) const { return classfile::readU2(&bytes_[bci_ + offset]); }
  int32_t s4(int offset) const {
    return static_cast<int32_t>(classfile::readU4(&bytes_[bci_ + offset]));
  }
  Label nearTarget() const { return {copy_, bci_ + static_cast<int16_t>(u2(1))}; }
  template <typename Visit>
  void forEachSwitchCase(Visit visit) const;

  Method* method_;
  const classfile::ConstantPool& pool_;
  const classfile::CodeAttribute& attribute_;
  classfile::Bytes bytes_;
  uint16_t lockRegister_;
  Emitter out_;
  std::vector<uint16_t> locals_;  // The register of each local.
  std::vector<uint8_t> marks_;
  std::map<Label, Block> blocks_;
  std::set<Label> pending_;
  std::vector<Subroutine> subroutines_;
  std::vector<Jump> jumps_;
  std::vector<std::vector<Range>> ranges_;  // For each entry of the exception table.
  ReturnAddresses returnAddresses_;
  std::map<std::pair<uint32_t, int>, bool> reachesRet_;
  bool lostSubroutine_ = false;
  uint32_t copy_ = 0;
  uint32_t bci_ = 0;
  uint32_t siteCount_ = 0;
};

}  // namespace tazza
