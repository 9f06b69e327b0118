// The attributes that the VM and reflection understand (JVMS 4.7), and views of their bodies. A
// view trusts its bytes: the format checker has seen them, or they are the JDK's own.
#pragma once

#include <vector>

#include "classfile/class_file.h"

namespace tazza::classfile {

// Where a table of attributes stands.
enum Place : uint8_t { kInClass = 1, kInField = 2, kInMethod = 4, kInCode = 8, kInComponent = 16 };
constexpr uint8_t kInDeclaration = kInClass | kInField | kInMethod;
constexpr uint8_t kInAnnotatable = kInDeclaration | kInComponent;

// Anywhere else, or in an older file, an attribute of the same name is ignored.
// clang-format off
//  name                                    since    where           may repeat
#define TAZZA_ATTRIBUTES(X)                                                 \
  X(Code,                                   kJava1,  kInMethod,      false) \
  X(LineNumberTable,                        kJava1,  kInCode,        true)  \
  X(StackMapTable,                          kJava6,  kInCode,        false) \
  X(LocalVariableTable,                     kJava1,  kInCode,        true)  \
  X(LocalVariableTypeTable,                 kJava5,  kInCode,        true)  \
  X(Signature,                              kJava5,  kInAnnotatable, false) \
  X(Exceptions,                             kJava1,  kInMethod,      false) \
  X(ConstantValue,                          kJava1,  kInField,       false) \
  X(MethodParameters,                       kJava1,  kInMethod,      false) \
  X(Synthetic,                              kJava1,  kInDeclaration, true)  \
  X(Deprecated,                             kJava1,  kInDeclaration, true)  \
  X(SourceFile,                             kJava1,  kInClass,       false) \
  X(SourceDebugExtension,                   kJava1,  kInClass,       false) \
  X(InnerClasses,                           kJava1,  kInClass,       false) \
  X(EnclosingMethod,                        kJava5,  kInClass,       false) \
  X(BootstrapMethods,                       kJava7,  kInClass,       false) \
  X(NestHost,                               kJava11, kInClass,       false) \
  X(NestMembers,                            kJava11, kInClass,       false) \
  X(Record,                                 kJava16, kInClass,       false) \
  X(PermittedSubclasses,                    kJava17, kInClass,       false) \
  X(AnnotationDefault,                      kJava5,  kInMethod,      false) \
  X(RuntimeVisibleAnnotations,              kJava5,  kInAnnotatable, false) \
  X(RuntimeInvisibleAnnotations,            kJava5,  kInAnnotatable, false) \
  X(RuntimeVisibleTypeAnnotations,          kJava5,  kInAnnotatable, false) \
  X(RuntimeInvisibleTypeAnnotations,        kJava5,  kInAnnotatable, false) \
  X(RuntimeVisibleParameterAnnotations,     kJava5,  kInMethod,      false) \
  X(RuntimeInvisibleParameterAnnotations,   kJava5,  kInMethod,      false)

enum class AttributeKind : uint8_t {
#define TAZZA_ENUMERATOR(name, ...) name,
  TAZZA_ATTRIBUTES(TAZZA_ENUMERATOR)
#undef TAZZA_ENUMERATOR
};
// clang-format on

struct AttributeRule {
  std::string_view name;
  AttributeKind kind;
  uint16_t since;
  uint8_t places;
  bool mayRepeat;
};
// Null for a name that is not in the table.
const AttributeRule* findAttributeRule(std::string_view name);

// A count and that many pool indices, as in Exceptions, NestMembers and PermittedSubclasses.
struct IndexList {
  const uint8_t* at;

  uint16_t size() const { return readU2(at); }
  uint16_t operator[](size_t index) const { return readU2(at + 2 + 2 * index); }
};

// JVMS 4.7.6.
struct InnerClass {
  uint16_t inner;
  uint16_t outer;  // 0 for a local or anonymous class.
  uint16_t name;   // 0 for an anonymous class.
  uint16_t access;

  auto operator<=>(const InnerClass&) const = default;
};
std::vector<InnerClass> innerClasses(Bytes body, uint16_t majorVersion);

// A class's flags without the bits that mean nothing in this version. An entry of InnerClasses has
// a few more than the class's own header.
uint16_t meaningfulClassFlags(uint16_t access, uint16_t majorVersion, bool isNested);

// JVMS 4.7.23.
struct BootstrapMethod {
  uint16_t handle;
  IndexList arguments;
};
BootstrapMethod bootstrapMethod(Bytes body, uint16_t index);

// JVMS 4.7.30. A component has no access flags.
std::vector<Member> recordComponents(Bytes body);

}  // namespace tazza::classfile
