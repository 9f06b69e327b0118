#include "classfile/assembler.h"

#include <algorithm>

namespace tazza::classfile {
namespace {

// Loads, stores and returns each come in the same order of types, with int first.
Bytecode typedForm(Bytecode intForm, BasicType type) {
  constexpr BasicType kLater[] = {BasicType::Long, BasicType::Float, BasicType::Double,
                                  BasicType::Reference, BasicType::Void};
  const auto* found = std::find(std::begin(kLater), std::end(kLater), type);
  return advance(intForm, found != std::end(kLater) ? static_cast<int>(found - kLater) + 1 : 0);
}

}  // namespace

void Writer::u2(uint32_t value) {
  u1(value >> 8);
  u1(value);
}

void Writer::u4(uint32_t value) {
  u2(value >> 16);
  u2(value);
}

void Table::writeTo(Writer& out) const {
  out.u2(count);
  out.append(entries.bytes);
}

void CodeAssembler::emit(Bytecode bytecode, int stackChange) {
  code_.u1(static_cast<uint8_t>(bytecode));
  depth_ += stackChange;
  maxStack_ = std::max(maxStack_, depth_);
}

void CodeAssembler::emit(Bytecode bytecode, int stackChange, uint16_t entry) {
  emit(bytecode, stackChange);
  code_.u2(entry);
}

void CodeAssembler::pushInt(int16_t value) { emit(Bytecode::sipush, 1, value); }

void CodeAssembler::load(BasicType type, int slot) {
  accessLocal(Bytecode::iload, type, slot, slotsOf(type));
}

void CodeAssembler::store(BasicType type, int slot) {
  accessLocal(Bytecode::istore, type, slot, -slotsOf(type));
}

void CodeAssembler::accessLocal(Bytecode intForm, BasicType type, int slot, int stackChange) {
  const bool isFar = slot > UINT8_MAX;
  if (isFar) emit(Bytecode::wide, 0);
  emit(typedForm(intForm, type), stackChange);
  isFar ? code_.u2(slot) : code_.u1(slot);
}

void CodeAssembler::discard(BasicType type) {
  if (type != BasicType::Void) emit(isWide(type) ? Bytecode::pop2 : Bytecode::pop, -slotsOf(type));
}

void CodeAssembler::returnValue(BasicType type) {
  emit(typedForm(Bytecode::ireturn, type), -slotsOf(type));
}

void CodeAssembler::invoke(Bytecode kind, uint16_t entry, std::string_view descriptor) {
  const MethodDescriptor parts = splitMethodDescriptor(descriptor);
  int argumentSlots = kind == Bytecode::invokestatic ? 0 : 1;
  for (const std::string_view parameter : parts.parameters) {
    argumentSlots += slotsOf(basicTypeOf(parameter.front()));
  }
  emit(kind, slotsOf(basicTypeOf(parts.result.front())) - argumentSlots, entry);
  if (kind == Bytecode::invokeinterface) {
    code_.u1(argumentSlots);
    code_.u1(0);
  }
}

void CodeAssembler::jump(Bytecode bytecode, int stackChange, Label& label) {
  label.jumps.push_back(code_.bytes.size());
  emit(bytecode, stackChange, 0);
  label.depth = depth_;
}

void CodeAssembler::place(const Label& label) {
  for (const size_t jump : label.jumps) {
    const size_t offset = code_.bytes.size() - jump;
    code_.bytes[jump + 1] = static_cast<uint8_t>(offset >> 8);
    code_.bytes[jump + 2] = static_cast<uint8_t>(offset);
  }
  depth_ = label.depth;
}

int CodeAssembler::newLocal(BasicType type) {
  maxLocals_ += slotsOf(type);
  return maxLocals_ - slotsOf(type);
}

Writer CodeAssembler::finish() const {
  Writer body;
  body.u2(maxStack_);
  body.u2(maxLocals_);
  body.u4(code_.bytes.size());
  body.append(code_.bytes);
  handlers.writeTo(body);
  attributes.writeTo(body);
  return body;
}

ClassAssembler::ClassAssembler(uint16_t access, std::string_view name, std::string_view superName,
                               uint16_t majorVersion)
    : majorVersion_(majorVersion),
      access_(access),
      thisClass_(classEntry(name)),
      superClass_(classEntry(superName)) {}

uint16_t ClassAssembler::entry(Tag tag, std::initializer_list<uint16_t> operands) {
  Writer& out = pool_.add();
  out.u1(static_cast<uint8_t>(tag));
  for (const uint16_t operand : operands) out.u2(operand);
  return pool_.count - 1;
}

uint16_t ClassAssembler::utf8(std::string_view text) {
  const uint16_t index = entry(Tag::Utf8, {static_cast<uint16_t>(text.size())});
  pool_.entries.append({reinterpret_cast<const uint8_t*>(text.data()), text.size()});
  return index;
}

uint16_t ClassAssembler::longEntry(int64_t value) {
  const uint16_t index = entry(Tag::Long, {});
  Writer& out = pool_.add();  // It takes two indices.
  out.u4(static_cast<uint32_t>(value >> 32));
  out.u4(static_cast<uint32_t>(value));
  return index;
}

uint16_t ClassAssembler::memberEntry(Tag tag, uint16_t owner, std::string_view name,
                                     std::string_view descriptor) {
  return entry(tag, {owner, entry(Tag::NameAndType, {utf8(name), utf8(descriptor)})});
}

void ClassAssembler::addInterface(std::string_view name) { interfaces_.add().u2(classEntry(name)); }

void ClassAssembler::addField(uint16_t access, std::string_view name, std::string_view descriptor) {
  addMember(fields_, access, name, descriptor, {});
}

void ClassAssembler::addMethod(uint16_t access, std::string_view name, std::string_view descriptor,
                               const CodeAssembler& code) {
  Table attributes;
  addAttribute(attributes, "Code", code.finish().bytes);
  addMember(methods_, access, name, descriptor, attributes);
}

void ClassAssembler::addAttribute(Table& table, std::string_view name, Bytes body) {
  Writer& out = table.add();
  out.u2(utf8(name));
  out.u4(body.size());
  out.append(body);
}

void ClassAssembler::addMember(Table& members, uint16_t access, std::string_view name,
                               std::string_view descriptor, const Table& attributes) {
  Writer& out = members.add();
  for (const uint16_t part : {access, utf8(name), utf8(descriptor)}) out.u2(part);
  attributes.writeTo(out);
}

std::vector<uint8_t> ClassAssembler::finish() const {
  Writer out;
  out.u4(0xcafebabe);
  out.u2(0);
  out.u2(majorVersion_);
  pool_.writeTo(out);
  for (const uint16_t part : {access_, thisClass_, superClass_}) out.u2(part);
  for (const Table* table : {&interfaces_, &fields_, &methods_}) table->writeTo(out);
  Table().writeTo(out);  // The class has no attributes.
  return std::move(out.bytes);
}

}  // namespace tazza::classfile
