// A view of a checked constant pool (JVMS 4.4). Entries are decoded from the class file's own bytes
// when asked for, so a pool costs four bytes an entry. Accessors trust the index and its tag.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace tazza::classfile {

using Bytes = std::span<const uint8_t>;

inline uint16_t readU2(const uint8_t* at) { return static_cast<uint16_t>(at[0] << 8 | at[1]); }
inline uint32_t readU4(const uint8_t* at) { return uint32_t{readU2(at)} << 16 | readU2(at + 2); }

enum class Tag : uint8_t {
  Invalid = 0,  // Entry 0, and the entry after a long or a double.
  Utf8 = 1,
  Integer = 3,
  Float,
  Long,
  Double,
  Class,
  String,
  Fieldref,
  Methodref,
  InterfaceMethodref,
  NameAndType,
  MethodHandle = 15,
  MethodType,
  Dynamic,
  InvokeDynamic,
  Module,
  Package
};

// What a MethodHandle entry does with its member (JVMS 5.4.3.5).
enum class ReferenceKind : uint8_t {
  GetField = 1,
  GetStatic,
  PutField,
  PutStatic,
  InvokeVirtual,
  InvokeStatic,
  InvokeSpecial,
  NewInvokeSpecial,
  InvokeInterface
};

struct ConstantPool {
  const uint8_t* bytes = nullptr;     // The whole class file.
  const uint32_t* offsets = nullptr;  // Where each entry's tag lies; 0 for an invalid entry.
  uint16_t count = 0;

  Tag tag(uint32_t index) const {
    return index < count && offsets[index] != 0 ? Tag{bytes[offsets[index]]} : Tag::Invalid;
  }
  const uint8_t* body(uint16_t index) const { return bytes + offsets[index] + 1; }
  // The first and second 16-bit operands of an entry.
  uint16_t first(uint16_t index) const { return readU2(body(index)); }
  uint16_t second(uint16_t index) const { return readU2(body(index) + 2); }

  // In modified UTF-8.
  std::string_view utf8(uint16_t index) const {
    return {reinterpret_cast<const char*>(body(index) + 2), first(index)};
  }
  std::string_view className(uint16_t index) const { return utf8(first(index)); }
  // The bits of an Integer or Float, and of a Long or Double.
  uint32_t bits32(uint16_t index) const { return readU4(body(index)); }
  uint64_t bits64(uint16_t index) const {
    return uint64_t{bits32(index)} << 32 | readU4(body(index) + 4);
  }
  // The Utf8 entries that name a field, method, Dynamic or InvokeDynamic entry.
  uint16_t nameIndex(uint16_t index) const { return first(second(index)); }
  uint16_t descriptorIndex(uint16_t index) const { return second(second(index)); }
  // The two parts of a MethodHandle entry.
  ReferenceKind referenceKind(uint16_t index) const { return ReferenceKind{*body(index)}; }
  uint16_t referenceIndex(uint16_t index) const { return readU2(body(index) + 1); }
};

}  // namespace tazza::classfile
