// Writes small class files. It checks nothing, merges no equal constants, and computes no stack
// maps: its users are the VM, which trusts its own code, and tests, which want the faults.
#pragma once

#include <string_view>
#include <vector>

#include "classfile/bytecodes.h"
#include "classfile/class_file.h"
#include "classfile/descriptor.h"

namespace tazza::classfile {

// Big-endian bytes.
struct Writer {
  void u1(uint32_t value) { bytes.push_back(static_cast<uint8_t>(value)); }
  void u2(uint32_t value);
  void u4(uint32_t value);
  void append(Bytes more) { bytes.insert(bytes.end(), more.begin(), more.end()); }

  std::vector<uint8_t> bytes;
};

// A count of entries, and the entries.
struct Table {
  Writer& add() {
    ++count;
    return entries;
  }
  void writeTo(Writer& out) const;

  uint16_t count = 0;
  Writer entries;
};

// The code of one method. It works out how much stack and how many locals the code needs.
class CodeAssembler {
 public:
  // The forward jumps to one place.
  struct Label {
    std::vector<size_t> jumps;
    int depth = 0;
  };

  // `stackChange` is in slots.
  void emit(Bytecode bytecode, int stackChange);
  void emit(Bytecode bytecode, int stackChange, uint16_t entry);

  void pushInt(int16_t value);
  void load(BasicType type, int slot);
  void store(BasicType type, int slot);
  // Pops a value, or nothing for void.
  void discard(BasicType type);
  void returnValue(BasicType type);
  void invoke(Bytecode kind, uint16_t entry, std::string_view descriptor);
  void jump(Bytecode bytecode, int stackChange, Label& label);
  void place(const Label& label);

  // The first slot of a new local variable. Parameters must be declared first, and in order.
  int newLocal(BasicType type);
  int localSlots() const { return maxLocals_; }

  // The body of a Code attribute.
  Writer finish() const;

  Table handlers;
  Table attributes;

 private:
  void accessLocal(Bytecode intForm, BasicType type, int slot, int stackChange);

  Writer code_;
  int depth_ = 0;
  int maxStack_ = 0;
  int maxLocals_ = 0;
};

class ClassAssembler {
 public:
  ClassAssembler(uint16_t access, std::string_view name, std::string_view superName,
                 uint16_t majorVersion = kNewestVersion);

  // Each of these adds an entry to the constant pool, and returns its index.
  uint16_t utf8(std::string_view text);
  uint16_t classEntry(std::string_view name) { return entry(Tag::Class, {utf8(name)}); }
  uint16_t stringEntry(std::string_view text) { return entry(Tag::String, {utf8(text)}); }
  uint16_t longEntry(int64_t value);
  uint16_t memberEntry(Tag tag, uint16_t owner, std::string_view name, std::string_view descriptor);

  uint16_t thisClass() const { return thisClass_; }

  void addInterface(std::string_view name);
  void addField(uint16_t access, std::string_view name, std::string_view descriptor);
  void addMethod(uint16_t access, std::string_view name, std::string_view descriptor,
                 const CodeAssembler& code);
  void addAttribute(Table& table, std::string_view name, Bytes body);

  std::vector<uint8_t> finish() const;

 private:
  uint16_t entry(Tag tag, std::initializer_list<uint16_t> operands);
  void addMember(Table& members, uint16_t access, std::string_view name,
                 std::string_view descriptor, const Table& attributes);

  Table pool_{1, {}};  // It counts entry 0, which it does not hold.
  uint16_t majorVersion_;
  uint16_t access_;
  uint16_t thisClass_;
  uint16_t superClass_;
  Table interfaces_;
  Table fields_;
  Table methods_;
};

}  // namespace tazza::classfile
