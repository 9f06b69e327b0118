#include "classfile/verifier/verifier.h"

#include <doctest/doctest.h>

#include "classfile/assembler.h"

namespace tazza::classfile {
namespace {

using Code = std::vector<uint8_t>;

// Every class is its own island, except that "Derived" extends "Base" and "Absent" does not exist.
struct TinyHierarchy final : Hierarchy {
  std::optional<bool> isInterface(std::string_view name) override {
    questions.append(name).append("? ");
    return name == "Absent" ? std::nullopt : std::optional(name == "Face");
  }
  std::optional<bool> isSubclass(std::string_view name, std::string_view ancestor) override {
    questions.append(name).append("<").append(ancestor).append("? ");
    return name == "Derived" && ancestor == "Base";
  }
  std::optional<bool> isProtectedElsewhere(const MemberReference& /*member*/) override {
    return false;
  }
  bool declaresField(const MemberReference& /*field*/) override { return false; }
  bool isDirectSuperinterface(std::string_view /*name*/) override { return false; }

  std::string questions;
};

// A static method with four slots of stack and of locals.
struct Subject {
  ClassAssembler file{kSuper, "A", "java/lang/Object"};
  TinyHierarchy hierarchy;
  Table handlers;

  std::string headline(const ClassFile& parsed) {
    const ConstantPool pool = parsed.pool();
    const Member& method = parsed.methods.front();
    const auto error = verifyMethod({pool, parsed.majorVersion, "A", "java/lang/Object"},
                                    {"f", pool.utf8(method.descriptorIndex), true,
                                     CodeAttribute(*method.attributes.find(pool, "Code"))},
                                    hierarchy);
    if (!error) return "safe";
    return error->message.substr(
        0, std::min(error->message.find('\n'), error->message.find(" in method")));
  }

  std::string verify(std::string_view descriptor, const CodeAssembler& code) {
    file.addMethod(kStatic, "f", descriptor, code);
    const std::vector<uint8_t> bytes = file.finish();
    return headline(parseClassFile(bytes, "A", Trust::Untrusted).value());
  }

  // `frames` is the body of a StackMapTable.
  std::string verify(std::string_view descriptor, const Code& bytes, const Code& frames = {}) {
    CodeAssembler code;
    for (size_t at = 0; at < bytes.size(); ++at) code.emit(Bytecode{bytes[at]}, at == 0 ? 4 : 0);
    code.newLocal(BasicType::Long);
    code.newLocal(BasicType::Long);
    code.handlers = handlers;
    if (!frames.empty()) file.addAttribute(code.attributes, "StackMapTable", frames);
    return verify(descriptor, code);
  }
};

template <typename... Parts>
Code bytes(Parts... parts) {
  return {static_cast<uint8_t>(parts)...};
}

using enum Bytecode;
constexpr uint8_t kIntItem = 1, kFloatItem = 2, kObjectItem = 7, kUninitializedItem = 8;
constexpr uint8_t kOneItemFrame = 64, kChopOneFrame = 250, kAppendOneFrame = 252, kFullFrame = 255;

TEST_CASE("verifier: a long or a double is never split") {
  const std::string bad = "Bad type on operand stack";
  CHECK(Subject().verify("()V", bytes(lconst_0, iconst_0, swap, return_)) == bad);
  CHECK(Subject().verify("()V", bytes(lconst_0, iconst_0, pop2, return_)) == bad);
  CHECK(Subject().verify("()V", bytes(lconst_0, iconst_0, dup_x1, return_)) == bad);
  CHECK(Subject().verify("()I", bytes(lconst_0, iconst_0, dup_x2, pop, pop2, ireturn)) == "safe");
  CHECK(Subject().verify("(J)J", bytes(iconst_0, istore_1, lload_0, lreturn)) ==
        "Bad local variable type");
  CHECK(Subject().verify("(IJ)J", bytes(lconst_0, lstore_0, lload_1, lreturn)) ==
        "Bad local variable type");
  CHECK(Subject().verify("()V", bytes(lconst_0, lstore_3, return_)) ==
        "Local variable table overflow");
}

TEST_CASE("verifier: control flows only into frames that accept it") {
  const Code code = bytes(iconst_0, istore_0, goto_, 0, 3, return_);
  CHECK(Subject().verify("()V", code, {0, 1, kAppendOneFrame, 0, 5, kIntItem}) == "safe");
  CHECK(Subject().verify("()V", code, {0, 1, kAppendOneFrame, 0, 5, kFloatItem}) ==
        "Inconsistent stackmap frames at branch target 5");
  CHECK(Subject().verify("()V", code) == "Expecting a stackmap frame at branch target 5");
  CHECK(Subject().verify("()V", code, {0, 1, 3}) == "StackMapTable error: bad offset");
  CHECK(Subject().verify("()V", code, {0, 1, kChopOneFrame, 0, 5}) ==
        "StackMapTable format error: bad chop");
  CHECK(Subject().verify("()V", code, {0, 2, 5}) ==
        "StackMapTable format error: access beyond the end of attribute");
  CHECK(Subject().verify("()V", bytes(nop, return_), {0, 1, kOneItemFrame + 1, kIntItem}) ==
        "Instruction type does not match stack map");
}

TEST_CASE("verifier: a handler sees every state of the locals in its range") {
  const auto withRangeTo = [](int end) {
    Subject subject;
    Writer& handler = subject.handlers.add();
    for (const int part : {0, end, 3, 0}) handler.u2(part);
    const uint16_t throwable = subject.file.classEntry("java/lang/Throwable");
    return subject.verify("(I)V", bytes(fconst_0, fstore_0, return_, athrow),
                          bytes(0, 1, kOneItemFrame + 3, kObjectItem, 0, throwable));
  };
  CHECK(withRangeTo(2) == "safe");
  CHECK(withRangeTo(3) == "Stack map does not match the one at exception handler 3");
}

TEST_CASE(
    "verifier: an object from an earlier turn of a loop is not initialised with the new one") {
  Subject subject;
  const uint16_t self = subject.file.thisClass();
  const uint16_t constructor = subject.file.memberEntry(Tag::Methodref, self, "<init>", "()V");
  CHECK(subject.verify(
            "()V", bytes(return_, new_, 0, self, invokespecial, 0, constructor, aload_0, athrow),
            bytes(0, 1, kFullFrame, 0, 1, 0, 1, kUninitializedItem, 0, 1, 0, 0)) ==
        "Bad local variable type");
}

TEST_CASE("verifier: static constraints") {
  CHECK(Subject().verify("()V", bytes(0xee)) == "Bad instruction");
  CHECK(Subject().verify("()V", bytes(sipush, 0)) == "Bad instruction");
  CHECK(Subject().verify("()V", bytes(ldc, 1, return_)) ==
        "Illegal type at constant pool entry 1 in class A");
  CHECK(Subject().verify("()V", bytes(ldc, 99, return_)) ==
        "Illegal constant pool index 99 in class A");
  CHECK(Subject().verify("()V", bytes(iconst_0, newarray, 3, return_)) ==
        "Illegal newarray instruction");
  CHECK(Subject().verify("()V", bytes(iconst_0, multianewarray, 0, 2, 1, return_)) ==
        "Illegal dimension in multianewarray instruction: 1");
}

TEST_CASE("verifier: it asks about classes only when their names do not decide") {
  const auto questionsFor = [](std::string_view descriptor) {
    Subject subject;
    const std::string outcome = subject.verify(descriptor, bytes(aload_0, areturn));
    return subject.hierarchy.questions + outcome;
  };
  CHECK(questionsFor("(LBase;)LBase;") == "safe");
  CHECK(questionsFor("([[I)[Ljava/lang/Object;") == "safe");
  CHECK(questionsFor("([I)[Ljava/lang/Object;") == "Bad return type");
  CHECK(questionsFor("([B)[Z") == "Bad return type");
  CHECK(questionsFor("(LBase;)LFace;") == "Face? safe");
  CHECK(questionsFor("([LDerived;)[LBase;") == "Base? Derived<Base? safe");
  CHECK(questionsFor("(LBase;)LAbsent;") == "Absent? ");
}

TEST_CASE("assembler: its code verifies, with the stack and the locals that it worked out") {
  Subject subject;
  CodeAssembler code;
  const int first = code.newLocal(BasicType::Double);
  while (code.localSlots() <= UINT8_MAX) code.newLocal(BasicType::Int);
  const int far = code.newLocal(BasicType::Long);
  code.emit(ldc2_w, 2, subject.file.longEntry(-1));
  code.store(BasicType::Long, far);
  code.emit(aconst_null, 1);
  code.load(BasicType::Double, first);
  code.load(BasicType::Long, far);
  code.invoke(invokeinterface,
              subject.file.memberEntry(Tag::InterfaceMethodref, subject.file.classEntry("Face"),
                                       "g", "(DJ)S"),
              "(DJ)S");
  CodeAssembler::Label end;
  code.jump(ifeq, -1, end);
  code.place(end);
  code.returnValue(BasicType::Void);
  const Writer body = code.finish();
  const CodeAttribute attribute(body.bytes);
  CHECK(attribute.maxStack == 5);
  CHECK(attribute.maxLocals == 258);
  subject.file.addAttribute(code.attributes, "StackMapTable",
                            bytes(0, 1, attribute.bytecode.size() - 1));
  CHECK(subject.verify("(D)V", code) == "safe");
}

}  // namespace
}  // namespace tazza::classfile
