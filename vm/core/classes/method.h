// Methods and fields as the VM holds them.
#pragma once

#include <atomic>
#include <optional>
#include <string>

#include "classfile/class_file.h"
#include "vm/core/address_space.h"
#include "vm/core/classes/symbol.h"

namespace tazza {

struct Class;
struct Code;
struct CompiledCode;
enum class Intrinsic : uint8_t;

// The stub by which compiled code calls a method that has no compiled code.
constexpr uintptr_t kInterpreterEntry = kCodeStart;

// The library's annotations that speak to the VM, where the VM trusts them.
enum Annotation : uint8_t {
  kHidden = 1,
  kLambdaFormCompiled = 2,
  kCallerSensitive = 4,
  kForceInline = 8,
  kDontInline = 16,
  kStable = 32,
  kWrittenLate = 64  // Not from the library: see final_fields.h.
};

struct Method {
  static constexpr int32_t kNoVtableIndex = -1;

  // Compiled code calls through this, with the Method in a register.
  std::atomic<uintptr_t> entry = kInterpreterEntry;
  std::atomic<Code*> code = nullptr;  // The register form, made on first use: see code/code.h.
  Class* holder = nullptr;
  const Symbol* name = nullptr;
  const Symbol* descriptor = nullptr;
  classfile::Attributes attributes;
  // A method of a class that can be selected has a slot. An interface's methods have none.
  int32_t vtableIndex = kNoVtableIndex;
  std::atomic<uint32_t> nativeBinding = 0;  // For vm/jdk: 0 until a native method is bound.
  uint16_t access = 0;
  uint8_t annotations = 0;
  uint8_t argumentCount = 0;  // With the receiver; a long or a double counts once.
  Intrinsic intrinsic = {};   // See intrinsics.h.
  // By a method of a loaded class. An interface's methods that can be overridden always count as
  // such: only the hierarchy can tell.
  std::atomic<bool> overridden = false;

  bool is(AccessFlag flag) const { return (access & flag) != 0; }
  bool has(Annotation annotation) const { return (annotations & annotation) != 0; }
  bool isConstructor() const { return name->text() == "<init>"; }
  // It takes part in overriding and selection: it is not static, private or a constructor.
  bool isVirtual() const { return !is(kStatic) && !is(kPrivate) && !isConstructor(); }
  // No override is possible: it is static, private, final, a constructor, or in a final class.
  bool isStaticallyBound() const;
  // Left out of stack traces: annotated so, or in a hidden class.
  bool isHidden() const;

  const Signature& signature() const { return descriptor->signature(); }
  // Sets the descriptor, and with it the count of arguments. `access` must be set.
  void setDescriptor(const Symbol* methodDescriptor);
  // Argument 0 is the receiver, if there is one.
  Kind argumentKind(int index) const {
    const int parameter = is(kStatic) ? index : index - 1;
    return parameter < 0 ? Kind::Reference : kindOf(signature().parameters[parameter]);
  }
  std::optional<classfile::CodeAttribute> codeAttribute() const;
  // The source line; -1 if unknown, -2 in a native method.
  int lineNumber(int bci) const;

  // "java.lang.String::length", as in logs.
  std::string logName() const;
  // "int java.lang.String.indexOf(int, int)", as in error messages.
  std::string sourceName() const;
};

// A method as source code spells it, given a name with or without its class: "int f(int, long)".
std::string spellMethod(std::string_view name, const Symbol* descriptor);

struct Field {
  Class* holder = nullptr;
  const Symbol* name = nullptr;
  const Symbol* descriptor = nullptr;
  classfile::Attributes attributes;
  uint32_t offset = 0;  // In the instance or, for a static field, in the holder's mirror.
  uint16_t access = 0;
  uint8_t annotations = 0;
  BasicType type = BasicType::Void;

  bool is(AccessFlag flag) const { return (access & flag) != 0; }
  bool has(Annotation annotation) const { return (annotations & annotation) != 0; }
  // Final, and static or in a record or a hidden class: reflection cannot change it.
  bool isTrustedFinal() const;
};

}  // namespace tazza
