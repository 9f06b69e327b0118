// Format checks of the constant pool (JVMS 4.4), in two rounds. The first makes sure that every
// operand leads to an entry of the right tag, so that the second can follow operands freely and
// judge the names and descriptors at their ends.
#include <algorithm>

#include "classfile/format_checker.h"

namespace tazza::classfile {

bool FormatChecker::checkConstantPool() {
  for (uint16_t index = 1; index < pool_.count; ++index) {
    if (!checkOperands(index)) return false;
  }
  for (uint16_t index = 1; index < pool_.count; ++index) {
    if (!checkMeaning(index)) return false;
  }
  return true;
}

bool FormatChecker::checkOperands(uint16_t index) {
  using enum Tag;
  switch (const Tag tag = pool_.tag(index)) {
    case Utf8:
      return syntax_.isModifiedUtf8(pool_.utf8(index)) ||
             complaint_.inFile("Illegal UTF8 string in constant pool");
    case Class:
    case String:
    case MethodType: return checkOperand(pool_.first(index), Utf8);
    case NameAndType:
      return checkOperand(pool_.first(index), Utf8) && checkOperand(pool_.second(index), Utf8);
    case Fieldref:
    case Methodref:
    case InterfaceMethodref:
      return checkOperand(pool_.first(index), Class) &&
             checkOperand(pool_.second(index), NameAndType);
    case Dynamic:
    case InvokeDynamic:
      bootstrapMethodsNeeded_ = std::max(bootstrapMethodsNeeded_, pool_.first(index) + 1);
      return checkOperand(pool_.second(index), NameAndType);
    case MethodHandle: return checkHandleOperand(index);
    case Module:
    case Package: return complaint_.inFile("Unknown constant tag ", static_cast<int>(tag));
    default: return true;
  }
}

bool FormatChecker::checkOperand(uint16_t operand, Tag wanted) {
  return has(operand, wanted) || complaint_.inFile("Invalid constant pool index ", operand);
}

bool FormatChecker::checkHandleOperand(uint16_t index) {
  const uint16_t member = pool_.referenceIndex(index);
  if (member == 0 || member >= pool_.count) {
    return complaint_.inFile("Invalid constant pool index ", member);
  }
  const auto need = [&](Tag tag, const char* what) {
    return has(member, tag) ||
           complaint_.malformed("Invalid constant pool index ", member, " in class file ",
                                complaint_.className, " (not ", what, ")");
  };
  using enum ReferenceKind;
  switch (pool_.referenceKind(index)) {
    case GetField:
    case GetStatic:
    case PutField:
    case PutStatic: return need(Tag::Fieldref, "a field");
    case InvokeStatic:
    case InvokeSpecial:
      if (since(kJava8) && has(member, Tag::InterfaceMethodref)) return true;
      [[fallthrough]];
    case InvokeVirtual:
    case NewInvokeSpecial: return need(Tag::Methodref, "a method");
    case InvokeInterface: return need(Tag::InterfaceMethodref, "an interface method");
  }
  return complaint_.inFile("Bad method handle kind at constant pool index ", index);
}

bool FormatChecker::checkMeaning(uint16_t index) {
  using enum Tag;
  switch (pool_.tag(index)) {
    case Class: {
      const std::string_view name = pool_.className(index);
      const Flaw flaw = syntax_.classNameFlaw(name);
      if (flaw == Flaw::Malformed) return complaint_.inFile("Illegal class name \"", name, "\"");
      return flaw == Flaw::None || rejectFlaw(flaw);
    }
    case NameAndType: return checkNameAndType(index);
    case Fieldref:
    case Methodref:
    case InterfaceMethodref:
    case Dynamic:
    case InvokeDynamic: return checkMemberReference(index);
    case MethodHandle: return checkHandleName(index);
    case MethodType: {
      int slots = 0;
      return checkMethodDescriptor("type", pool_.utf8(pool_.first(index)), slots);
    }
    default: return true;
  }
}

bool FormatChecker::checkNameAndType(uint16_t index) {
  const std::string_view name = pool_.utf8(pool_.first(index));
  const std::string_view descriptor = pool_.utf8(pool_.second(index));
  if (name.empty() || descriptor.empty()) {
    return complaint_.malformed("Illegal zero length constant pool entry at ",
                                descriptor.empty() ? pool_.second(index) : pool_.first(index),
                                " in class ", complaint_.className);
  }
  if (descriptor.front() != '(') {
    return checkFieldName(name) && checkFieldDescriptor(name, descriptor);
  }
  int slots = 0;
  return checkMethodName(name) && checkMethodDescriptor(name, descriptor, slots);
}

// The NameAndType is checked by itself; what is left is whether it suits this entry.
bool FormatChecker::checkMemberReference(uint16_t index) {
  const Tag tag = pool_.tag(index);
  const std::string_view name = pool_.utf8(pool_.nameIndex(index));
  const std::string_view descriptor = pool_.utf8(pool_.descriptorIndex(index));
  if (tag == Tag::Fieldref || tag == Tag::Dynamic) {
    return !descriptor.starts_with('(') ||
           rejectDescriptor(tag == Tag::Dynamic ? "CONSTANT_Dynamic" : "Field", name, descriptor);
  }
  if (!descriptor.starts_with('(')) return rejectDescriptor("Method", name, descriptor);
  return tag != Tag::Methodref || !name.starts_with('<') || name == "<init>" ||
         complaint_.inFile("Bad method name at constant pool index ", pool_.nameIndex(index));
}

bool FormatChecker::checkHandleName(uint16_t index) {
  const ReferenceKind kind = pool_.referenceKind(index);
  if (kind < ReferenceKind::InvokeVirtual || kind == ReferenceKind::InvokeInterface) return true;
  const uint16_t name = pool_.nameIndex(pool_.referenceIndex(index));
  const bool constructs = kind == ReferenceKind::NewInvokeSpecial;
  return constructs == (pool_.utf8(name) == "<init>") ||
         complaint_.inFile(constructs ? "Bad constructor" : "Bad method",
                           " name at constant pool index ", name);
}

bool FormatChecker::checkFieldName(std::string_view name) {
  return syntax_.isFieldName(name) ||
         complaint_.malformed("Illegal field name \"", name, "\" in class ", complaint_.className);
}

bool FormatChecker::checkMethodName(std::string_view name) {
  return syntax_.isMethodName(name) ||
         complaint_.malformed("Illegal method name \"", name, "\" in class ", complaint_.className);
}

bool FormatChecker::checkFieldDescriptor(std::string_view name, std::string_view descriptor) {
  const Flaw flaw = syntax_.fieldDescriptorFlaw(descriptor);
  if (flaw == Flaw::Malformed) return rejectDescriptor("Field", name, descriptor);
  return flaw == Flaw::None || rejectFlaw(flaw);
}

bool FormatChecker::checkMethodDescriptor(std::string_view name, std::string_view descriptor,
                                          int& slots) {
  const Flaw flaw = syntax_.methodDescriptorFlaw(descriptor, slots);
  if (flaw != Flaw::None && flaw != Flaw::Malformed) return rejectFlaw(flaw);
  const bool suitsName =
      !name.starts_with('<') ||
      (name == "<clinit>" && since(kJava7) ? descriptor == "()V" : descriptor.ends_with(")V"));
  return (flaw == Flaw::None && suitsName) || rejectDescriptor("Method", name, descriptor);
}

// The two flaws whose messages are the same wherever they are found.
bool FormatChecker::rejectFlaw(Flaw flaw) {
  return complaint_.inFile(flaw == Flaw::TooManyDimensions
                               ? "Array type descriptor has more than 255 dimensions"
                               : "Class name is empty or contains illegal character in descriptor");
}

bool FormatChecker::rejectDescriptor(const char* of, std::string_view name,
                                     std::string_view descriptor) {
  return complaint_.malformed(of, " \"", name, "\" in class ", complaint_.className,
                              " has illegal signature \"", descriptor, "\"");
}

}  // namespace tazza::classfile
