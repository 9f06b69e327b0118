#include "classfile/verifier/method_verifier.h"

#include <algorithm>

namespace tazza::classfile {
namespace verifier {

MethodVerifier::MethodVerifier(const ClassToVerify& owner, const MethodToVerify& method,
                               Hierarchy& hierarchy)
    : owner_(owner),
      method_(method),
      hierarchy_(hierarchy),
      pool_(owner.pool),
      code_(method.code.bytecode),
      self_(Type::named(owner.name)),
      marks_(code_.size()),
      locals_(method.code.maxLocals),
      stack_(method.code.maxStack) {}

std::optional<VerificationError> MethodVerifier::run() {
  for (const auto step : {&MethodVerifier::enterArguments, &MethodVerifier::markInstructions,
                          &MethodVerifier::readHandlers, &MethodVerifier::checkLocalVariableTables,
                          &MethodVerifier::readStackMap, &MethodVerifier::checkInstructions}) {
    (this->*step)();
    if (failed()) break;
  }
  return std::move(error_);
}

void MethodVerifier::enterArguments() {
  if (!method_.isStatic) {
    entryFrame_.thisIsUninitialized = method_.name == "<init>" && !owner_.superName.empty();
    declaredTypes_.push_back(entryFrame_.thisIsUninitialized ? kUninitializedThis : self_);
  }
  std::string_view rest = method_.descriptor.substr(1);
  while (rest.front() != ')') {
    declaredTypes_.push_back(Type::takeFrom(rest));
    if (declaredTypes_.back().isWide()) declaredTypes_.push_back(kSecondHalf);
  }
  if (rest != ")V") result_ = Type::ofDescriptor(rest.substr(1));
  entryFrame_.locals.size = declaredTypes_.size();
  if (declaredTypes_.size() > locals_.size()) return reject("Arguments can't fit into locals");
  adopt(entryFrame_);
}

void MethodVerifier::markInstructions() {
  for (bci_ = 0; bci_ < std::ssize(code_);) {
    const int length = instructionLength(code_, bci_);
    if (length == 0) return reject("Bad instruction", "Error exists in the bytecode");
    marks_[bci_] = bytecode() == Bytecode::new_ ? Mark::New : Mark::Instruction;
    bci_ += length;
  }
  bci_ = 0;
}

bool MethodVerifier::startsInstruction(int64_t bci) const {
  return bci >= 0 && bci < std::ssize(code_) && marks_[bci] != Mark::Operand;
}

bool MethodVerifier::isBoundary(int bci) const {
  return bci == std::ssize(code_) || startsInstruction(bci);
}

void MethodVerifier::readHandlers() {
  const auto illegal = [&](const char* item, int bci) {
    rejectFormat(std::string("Illegal exception table ") + item + " " + std::to_string(bci));
  };
  for (int index = 0; index < method_.code.handlerCount && !failed(); ++index) {
    const ExceptionHandler range = method_.code.handler(index);
    if (!startsInstruction(range.start)) return illegal("start_pc", range.start);
    if (!isBoundary(range.end)) return illegal("end_pc", range.end);
    if (!startsInstruction(range.handler)) return illegal("handler_pc", range.handler);
    const Type caught = range.catchType != 0 ? classAt(range.catchType) : kThrowable;
    // Any other catch type loads it too. Then catching needs no loader, even with a full heap.
    if (range.catchType != 0 && caught == kThrowable) ask(hierarchy_.isInterface(caught.name()));
    if (!isAssignable(caught, kThrowable)) {
      bci_ = range.handler;
      rejectType("Catch type is not a subclass of Throwable in exception handler " +
                     std::to_string(range.handler),
                 caught, kThrowable.text());
    }
    handlers_.push_back({range, caught});
  }
}

void MethodVerifier::checkLocalVariableTables() {
  for (const auto [nameIndex, body] : method_.code.attributes) {
    if (pool_.utf8(nameIndex) != "LocalVariableTable") continue;
    Reader reader(body);
    for (int count = reader.u2(); count > 0; --count) {
      const int start = reader.u2();
      const int length = reader.u2();
      reader.skip(3 * sizeof(uint16_t));  // Its name, descriptor and slot.
      if (!startsInstruction(start)) {
        return rejectFormat("Illegal local variable table start_pc " + std::to_string(start));
      }
      if (!isBoundary(start + length)) {
        return rejectFormat("Illegal local variable table length " + std::to_string(length));
      }
    }
  }
}

void MethodVerifier::checkInstructions() {
  auto nextFrame = frames_.begin();
  for (int next = 0; next < std::ssize(code_) && !failed();
       next += instructionLength(code_, next)) {
    bci_ = next;
    if (nextFrame != frames_.end() && nextFrame->bci == bci_) {
      if (const auto obstacle = fallsThrough_ ? obstacleTo(*nextFrame, stack()) : std::nullopt) {
        return reject("Instruction type does not match stack map", *obstacle);
      }
      adopt(*nextFrame++);
    } else if (!fallsThrough_) {
      return reject("Expecting a stack map frame", "Expected stackmap frame at this location.");
    }
    fallsThrough_ = true;
    checkInstruction();
  }
  if (fallsThrough_) reject("Control flow falls through code end", "Error exists in the bytecode");
}

bool MethodVerifier::expectConstant(int index, std::initializer_list<Tag> tags) {
  if (std::ranges::contains(tags, pool_.tag(index))) return true;
  std::string className(owner_.name);
  std::replace(className.begin(), className.end(), '/', '.');
  const bool exists = index > 0 && index < pool_.count;
  reject((exists ? "Illegal type at constant pool entry " : "Illegal constant pool index ") +
             std::to_string(index) + " in class " + className,
         "Constant pool index " + std::to_string(index) + " is invalid");
  return false;
}

Type MethodVerifier::classAt(int index) {
  if (!expectConstant(index, {Tag::Class})) return kObject;
  return index == owner_.hiddenSelf ? self_ : Type::named(pool_.className(index));
}

void MethodVerifier::reject(std::string_view headline, std::string_view reason) {
  if (failed()) return;
  const std::string_view mnemonic = bytecodeName(bytecode());
  std::string message(headline);
  message.append("\nException Details:\n  Location:\n    ").append(owner_.name).append(".");
  message.append(method_.name).append(method_.descriptor).append(" @").append(std::to_string(bci_));
  message.append(": ").append(mnemonic.empty() ? "<illegal>" : mnemonic);
  message.append("\n  Reason:\n    ").append(reason.empty() ? headline : reason).append("\n");
  error_ = {VerificationError::Kind::Verify, std::move(message)};
}

void MethodVerifier::reject(std::string_view headline, int64_t number, std::string_view reason) {
  reject(std::string(headline) + std::to_string(number), reason);
}

void MethodVerifier::rejectType(std::string_view headline, Type found, std::string_view wanted) {
  reject(headline, "Type " + found.text().append(" is not assignable to ").append(wanted));
}

void MethodVerifier::rejectFormat(std::string_view complaint, VerificationError::Kind kind) {
  if (failed()) return;
  std::string message(complaint);
  message.append(" in method ").append(owner_.name).append(".");
  message.append(method_.name).append(method_.descriptor);
  error_ = {kind, std::move(message)};
}

}  // namespace verifier

std::optional<VerificationError> verifyMethod(const ClassToVerify& owner,
                                              const MethodToVerify& method, Hierarchy& hierarchy) {
  return verifier::MethodVerifier(owner, method, hierarchy).run();
}

}  // namespace tazza::classfile
