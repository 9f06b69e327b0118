// Turns bytes into a checked description of a class (JVMS 4.1, 4.8). Nothing is copied: the
// description points into the bytes, and attributes are found and decoded only when they are used.
#pragma once

#include <expected>
#include <optional>
#include <string>
#include <vector>

#include "classfile/constant_pool.h"

namespace tazza {

enum AccessFlag : uint16_t {
  kPublic = 0x1,
  kPrivate = 0x2,
  kProtected = 0x4,
  kStatic = 0x8,
  kFinal = 0x10,
  kSuper = 0x20,
  kSynchronized = 0x20,
  kVolatile = 0x40,
  kBridge = 0x40,
  kTransient = 0x80,
  kVarargs = 0x80,
  kNative = 0x100,
  kInterface = 0x200,
  kAbstract = 0x400,
  kStrict = 0x800,
  kSynthetic = 0x1000,
  kAnnotation = 0x2000,
  kEnum = 0x4000,
  kModule = 0x8000
};

namespace classfile {

// The major versions that changed the format.
enum Version : uint16_t {
  kJava1 = 45,
  kJava4 = 48,
  kJava5,
  kJava6,
  kJava7,
  kJava8,
  kJava9,
  kJava11 = 55,
  kJava12,
  kJava16 = 60,
  kJava17,
  kNewestVersion = kJava17
};

struct Attribute {
  uint16_t nameIndex;
  Bytes body;
};

// A table of attributes, in place.
struct Attributes {
  struct Iterator {
    const uint8_t* at;
    uint16_t remaining;

    Attribute operator*() const { return {readU2(at), {at + 6, readU4(at + 2)}}; }
    void operator++() {
      at += 6 + size_t{readU4(at + 2)};
      --remaining;
    }
    bool operator==(const Iterator& other) const { return remaining == other.remaining; }
  };

  const uint8_t* table = nullptr;  // At attributes_count; null stands for an empty table.

  Iterator begin() const { return table != nullptr ? Iterator{table + 2, readU2(table)} : end(); }
  static Iterator end() { return {nullptr, 0}; }

  // The body of the first attribute with this name. One that is newer than the class file's version
  // means nothing there and has not been checked, so it is not found.
  std::optional<Bytes> find(const ConstantPool& pool, std::string_view name) const;
};

struct Member {
  uint16_t access;
  uint16_t nameIndex;
  uint16_t descriptorIndex;
  Attributes attributes;
};

struct ClassFile {
  Bytes bytes;
  uint16_t minorVersion = 0;
  uint16_t majorVersion = 0;
  std::vector<uint32_t> constantOffsets;
  uint16_t access = 0;
  uint16_t thisClass = 0;
  uint16_t superClass = 0;  // 0 for java.lang.Object.
  std::vector<uint16_t> interfaces;
  std::vector<Member> fields;
  std::vector<Member> methods;
  Attributes attributes;

  ConstantPool pool() const {
    return {bytes.data(), constantOffsets.data(), static_cast<uint16_t>(constantOffsets.size())};
  }
  // From now on it points into that copy of its bytes.
  void moveTo(Bytes copy);
};

struct FormatError {
  enum class Kind : uint8_t { ClassFormat, UnsupportedVersion, NoClassDefFound };
  Kind kind;
  std::string message;
};

// Boot classes, and those that the VM or core reflection generates, are only split into their
// parts; all others get every format check.
enum class Trust : uint8_t { Untrusted, Trusted };

// `name` is the class that the caller expects, for messages; it may be empty. Access flags come
// back without the bits that the specification says to ignore.
std::expected<ClassFile, FormatError> parseClassFile(Bytes bytes, std::string_view name,
                                                     Trust trust, bool allowPreview = false);

struct ExceptionHandler {
  uint16_t start;
  uint16_t end;
  uint16_t handler;
  uint16_t catchType;  // 0 catches everything.
};

// The body of a Code attribute (JVMS 4.7.3).
struct CodeAttribute {
  explicit CodeAttribute(Bytes body);

  ExceptionHandler handler(int index) const;
  // The source line of the instruction at `bci`, or -1.
  int lineNumber(const ConstantPool& pool, int bci) const;

  uint16_t maxStack;
  uint16_t maxLocals;
  Bytes bytecode;
  uint16_t handlerCount;
  Attributes attributes;
};

}  // namespace classfile
}  // namespace tazza
