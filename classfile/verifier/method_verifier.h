// Checks one method in a single pass. The StackMapTable declares a frame of types for each branch
// target and handler; the verifier carries the current frame from one instruction to the next, and
// checks that it is assignable to every declared frame that it can flow into.
//
// The first fault sticks. After it, each operation is harmless and loads no class, so a rule reads
// like the specification's and only the main loop asks whether to go on.
#pragma once

#include <boost/container/small_vector.hpp>
#include <span>

#include "classfile/bytecodes.h"
#include "classfile/reader.h"
#include "classfile/verifier/type.h"
#include "classfile/verifier/verifier.h"

namespace tazza::classfile::verifier {

constexpr bool isStore(Bytecode bytecode) {
  return bytecode >= Bytecode::istore && bytecode <= Bytecode::astore_3;
}

class MethodVerifier {
 public:
  MethodVerifier(const ClassToVerify& owner, const MethodToVerify& method, Hierarchy& hierarchy);

  std::optional<VerificationError> run();

 private:
  // With room enough that most methods allocate nothing.
  template <typename T, size_t size = 32>
  using List = boost::container::small_vector<T, size>;

  // A run of `declaredTypes_`. Frames with the same locals share one.
  struct Slice {
    uint32_t start = 0;
    uint32_t size = 0;
  };
  struct DeclaredFrame {
    int bci = -1;
    Slice locals;  // Those beyond it are top.
    Slice stack;
    bool thisIsUninitialized = false;
  };
  struct Handler {
    ExceptionHandler range;
    Type caught;
    // The value of `localsEpoch_` when it was last checked: most instructions leave locals alone.
    uint32_t checkedEpoch = 0;
  };
  enum class Mark : uint8_t { Operand, Instruction, New };
  // For a protected member, an Object must not pass as an instance of an interface.
  enum class Use : uint8_t { Ordinary, ProtectedAccess };

  // method_verifier.cpp: the pass, the tables that it needs, and its errors.
  void enterArguments();
  void markInstructions();
  void readHandlers();
  void checkLocalVariableTables();
  void checkInstructions();
  bool startsInstruction(int64_t bci) const;
  bool isBoundary(int bci) const;
  Type classAt(int index);
  bool expectConstant(int index, std::initializer_list<Tag> tags);
  bool failed() const { return error_.has_value(); }
  [[gnu::cold]] void reject(std::string_view headline, std::string_view reason = {});
  [[gnu::cold]] void reject(std::string_view headline, int64_t number,
                            std::string_view reason = {});
  [[gnu::cold]] void rejectType(std::string_view headline, Type found, std::string_view wanted);
  [[gnu::cold]] void rejectFormat(
      std::string_view complaint,
      VerificationError::Kind kind = VerificationError::Kind::ClassFormat);

  // stack_map.cpp: the declared frames.
  void readStackMap();
  [[gnu::cold]] void rejectEncoding(const char* fault);
  DeclaredFrame readFrame(Reader& reader, const DeclaredFrame& previous);
  void readTypes(Reader& reader, int count, Slice& slice, size_t limit, DeclaredFrame& frame);
  Type readType(Reader& reader);
  void chopLocals(DeclaredFrame& frame, int count);
  std::span<const Type> typesIn(Slice slice) const;
  void adopt(const DeclaredFrame& frame);
  std::optional<std::string> obstacleTo(const DeclaredFrame& frame, std::span<const Type> stack);
  void flowTo(int64_t target, std::span<const Type> stack, std::string_view headline);
  void branch(int32_t offset);
  void flowToHandlers();

  // frame.cpp: the current frame, and assignability.
  bool isAssignable(Type from, Type to, Use use = Use::Ordinary) {
    return from == to || to.is(Type::Kind::Top) || isSubtype(from, to, use);
  }
  bool isSubtype(Type from, Type to, Use use);
  bool ask(std::optional<bool> answer);
  std::span<const Type> stack() const { return {stack_.data(), depth_}; }
  void push(Type type);
  Type popAny();
  Type pop(Type wanted);
  Type popReference();
  void shuffle(size_t moved, size_t passed, std::string_view result);
  bool hasLocal(int index, Type type);
  void expectLocal(int index, Type wanted);
  void loadReference(int index);
  void setLocal(int index, Type type);
  void initialize(Type uninitialized, Type initialized);

  // instructions.cpp: the rule for each instruction (JVMS 4.10.1.9).
  void checkInstruction();
  void apply(std::string_view effect);
  void accessLocal(Bytecode bytecode, int index);
  void loadConstant(int index, bool wide);
  Type popArray(std::string_view componentCodes);
  void loadElement(std::string_view componentCodes);
  void storeElement(std::string_view componentCodes);
  void checkSwitch();
  void rejectSubroutine();
  void returnValue(Type type);
  void returnVoid();
  void newInstance();
  void newPrimitiveArray();
  void newReferenceArray();
  void newMultiArray();
  Bytecode bytecode() const { return Bytecode{code_[bci_]}; }
  uint8_t u1(int offset = 1) const { return code_[bci_ + offset]; }
  uint16_t u2(int offset = 1) const { return readU2(&code_[bci_ + offset]); }
  int32_t s4() const { return static_cast<int32_t>(readU4(&code_[bci_ + 1])); }

  // members.cpp: the rules for fields and calls.
  MemberReference memberAt(uint16_t index) const;
  void accessField();
  void invoke();
  bool checkInvokeOperands(size_t argumentSlots);
  void checkSpecialOwner(Type owner);
  void construct(const MemberReference& constructor);
  void checkProtectedAccess(const MemberReference& member, Type receiver);

  const ClassToVerify& owner_;
  const MethodToVerify& method_;
  Hierarchy& hierarchy_;
  const ConstantPool& pool_;
  const Bytes code_;
  const Type self_;
  std::optional<Type> result_;  // Empty for void.

  List<Mark, 512> marks_;  // One for each byte of code.
  List<Handler, 8> handlers_;
  List<DeclaredFrame> frames_;  // By rising bci.
  List<Type, 128> declaredTypes_;
  DeclaredFrame entryFrame_;

  int bci_ = 0;
  bool fallsThrough_ = true;
  bool thisIsUninitialized_ = false;
  List<Type> locals_;
  List<Type> stack_;
  size_t depth_ = 0;
  uint32_t localsEpoch_ = 1;

  std::optional<VerificationError> error_;
};

}  // namespace tazza::classfile::verifier
