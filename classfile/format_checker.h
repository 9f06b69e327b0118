// Format checking (JVMS 4.8) of a class file that has been split into its parts.
//
// The rest of the VM decodes pool entries and attributes without a check of its own, so whatever
// passes here must be safe to read that way. Three things are left to their readers: bytecode and
// stack maps to the verifier, and annotations and parameter names to reflection. Where HotSpot is
// more lenient than the specification, so is this, since class files in the wild rely on it.
#pragma once

#include <algorithm>

#include "classfile/attributes.h"
#include "classfile/complaint.h"
#include "classfile/syntax.h"

namespace tazza::classfile {

class FormatChecker {
 public:
  FormatChecker(ClassFile& file, Complaint& complaint)
      : file_(file), pool_(file.pool()), syntax_{file.majorVersion}, complaint_(complaint) {}

  // Also clears the flags that a class initialiser ignores.
  bool check();

 private:
  // What a table of attributes belongs to.
  struct Owner {
    Place place;
    const Member* member = nullptr;
    int argumentSlots = 0;                // Of a method.
    const CodeAttribute* code = nullptr;  // For the attributes inside a Code attribute.
  };

  // check_constant_pool.cpp
  bool checkConstantPool();
  bool checkOperands(uint16_t index);
  bool checkOperand(uint16_t operand, Tag wanted);
  bool checkHandleOperand(uint16_t index);
  bool checkMeaning(uint16_t index);
  bool checkNameAndType(uint16_t index);
  bool checkMemberReference(uint16_t index);
  bool checkHandleName(uint16_t index);
  bool checkFieldName(std::string_view name);
  bool checkMethodName(std::string_view name);
  bool checkFieldDescriptor(std::string_view name, std::string_view descriptor);
  bool checkMethodDescriptor(std::string_view name, std::string_view descriptor, int& slots);
  bool rejectFlaw(Flaw flaw);
  bool rejectDescriptor(const char* of, std::string_view name, std::string_view descriptor);

  // check_declarations.cpp
  bool checkClassFlags(uint16_t access);
  bool checkThisClass();
  bool checkSuperclass();
  bool checkInterfaces();
  bool checkVariable(const Member& variable, const char* forName, const char* forDescriptor);
  bool checkField(const Member& field);
  bool checkMethod(Member& method);
  bool checkMethodFlags(Member& method, std::string_view name);
  bool checkDistinct(const std::vector<Member>& members, const char* what);

  // check_attributes.cpp
  bool checkClassAttributes();
  bool checkAttributes(Attributes attributes, const Owner& owner);
  bool checkAttribute(const AttributeRule& rule, Bytes body, const Owner& owner);
  bool rejectAttributeName(uint16_t index, Place place);
  bool rejectRepeat(const AttributeRule& rule, Place place);
  bool rejectLength(const AttributeRule& rule);
  bool checkTag(uint16_t index, Tag wanted, const char* item);
  bool checkSignature(Bytes body, Place place);
  bool checkConstantValue(Bytes body, const Member& field);
  bool checkExceptions(Bytes body);
  bool checkClassList(const AttributeRule& rule, Bytes body, const char* item);
  bool checkInnerClasses(const AttributeRule& rule, Bytes body);
  bool checkEnclosingMethod(Bytes body);
  bool checkBootstrapMethods(Bytes body);
  bool checkRecord(Bytes body);

  // check_code.cpp
  bool checkCode(Bytes body, const Owner& method);
  bool checkHandlers(const CodeAttribute& code);
  bool checkLineNumbers(Bytes body, const CodeAttribute& code);
  bool checkLocalVariables(const AttributeRule& rule, Bytes body, const CodeAttribute& code);
  bool checkLocalVariablesAgree(const CodeAttribute& code);

  bool has(uint16_t index, Tag tag) const { return pool_.tag(index) == tag; }
  bool namesArray(uint16_t index) const { return pool_.className(index).starts_with('['); }
  bool since(Version version) const { return file_.majorVersion >= version; }

  // Whether `body` is a count and exactly that many entries.
  static bool isTable(Bytes body, size_t entrySize) {
    return body.size() >= 2 && body.size() == 2 + entrySize * readU2(body.data());
  }
  // Leaves the items sorted.
  template <typename T>
  static const T* findDuplicate(std::vector<T>& items) {
    std::sort(items.begin(), items.end());
    const auto found = std::adjacent_find(items.begin(), items.end());
    return found != items.end() ? &*found : nullptr;
  }

  ClassFile& file_;
  const ConstantPool pool_;
  const Syntax syntax_;
  Complaint& complaint_;
  int bootstrapMethodsNeeded_ = 0;
};

}  // namespace tazza::classfile
