// Verification by type checking (JVMS 4.10.1), with the static constraints of 4.9.1. Both tiers
// trust whatever passes. The class must have passed the format checks.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "classfile/class_file.h"

namespace tazza::classfile {

struct MemberReference {
  std::string_view owner;
  std::string_view name;
  std::string_view descriptor;
};

// What the verifier asks about classes, which it knows only by their names in the loader of the
// class being verified. Programs can see which classes load and when, so it asks what HotSpot's
// verifier does, in the same order. An empty answer means that a class could not be loaded.
class Hierarchy {
 public:
  virtual std::optional<bool> isInterface(std::string_view name) = 0;
  virtual std::optional<bool> isSubclass(std::string_view name, std::string_view ancestor) = 0;
  // Whether the owner is a superclass of the class being verified, and the member is protected and
  // declared in another run-time package (JVMS 4.10.1.8).
  virtual std::optional<bool> isProtectedElsewhere(const MemberReference& member) = 0;

  // About the class being verified.
  virtual bool declaresField(const MemberReference& field) = 0;
  virtual bool isDirectSuperinterface(std::string_view name) = 0;

 protected:
  ~Hierarchy() = default;
};

struct ClassToVerify {
  ConstantPool pool;
  uint16_t majorVersion = 0;
  std::string_view name;
  std::string_view superName;  // Empty for java.lang.Object.
  // The one Class entry that stands for a hidden class, whatever its text says; else 0.
  uint16_t hiddenSelf = 0;
};

struct MethodToVerify {
  std::string_view name;
  std::string_view descriptor;
  bool isStatic;
  CodeAttribute code;
};

struct VerificationError {
  enum class Kind : uint8_t {
    Verify,
    ClassFormat,
    UnreadableStackMap,  // A fault of format too, but one that no other verifier may excuse.
    Loading              // `Hierarchy` gave an empty answer, and knows why.
  };
  Kind kind;
  std::string message;
};

// Empty if the method is type safe.
std::optional<VerificationError> verifyMethod(const ClassToVerify& owner,
                                              const MethodToVerify& method, Hierarchy& hierarchy);

}  // namespace tazza::classfile
