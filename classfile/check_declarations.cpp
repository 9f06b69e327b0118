// Format checks of the class's header, its fields and its methods (JVMS 4.1, 4.5 and 4.6).
#include <algorithm>
#include <bit>
#include <cstdio>

#include "classfile/format_checker.h"

namespace tazza::classfile {
namespace {

constexpr int kMaxArgumentSlots = 255;
constexpr std::string_view kObject = "java/lang/Object";

struct FlagSet {
  unsigned bits;

  bool any(unsigned wanted) const { return (bits & wanted) != 0; }
  bool all(unsigned wanted) const { return (bits & wanted) == wanted; }
  bool hasOneVisibilityAtMost() const {
    return std::popcount(bits & (kPublic | kPrivate | kProtected)) <= 1;
  }
};

std::string hexadecimal(uint16_t flags) {
  char text[sizeof "0xFFFF"];
  std::snprintf(text, sizeof text, "0x%X", flags);
  return text;
}

bool areClassFlags(FlagSet flags, uint16_t version) {
  if (flags.all(kAbstract | kFinal)) return false;
  if (!flags.any(kInterface)) return version < kJava5 || !flags.any(kAnnotation);
  return flags.any(kAbstract) && (version < kJava5 || !flags.any(kSuper | kEnum));
}

bool areFieldFlags(FlagSet flags, bool inInterface, uint16_t version) {
  if (!flags.hasOneVisibilityAtMost() || flags.all(kFinal | kVolatile)) return false;
  return !inInterface || (flags.all(kPublic | kStatic | kFinal) && !flags.any(kTransient) &&
                          (version < kJava5 || !flags.any(kEnum)));
}

// What an abstract method cannot also be.
unsigned concreteFlags(uint16_t version) {
  unsigned flags = kPrivate | kStatic | kFinal | kNative;
  if (version >= kJava5) flags |= kSynchronized;
  if (version >= kJava5 && version < kJava17) flags |= kStrict;
  return flags;
}

bool areInterfaceMethodFlags(FlagSet flags, uint16_t version) {
  if (version < kJava5)
    return flags.all(kPublic | kAbstract) && !flags.any(kStatic | kFinal | kNative);
  if (flags.any(kProtected | kFinal | kSynchronized | kNative) ||
      flags.any(kPublic) == flags.any(kPrivate)) {
    return false;
  }
  return flags.any(kAbstract) ? !flags.any(concreteFlags(version)) : version >= kJava8;
}

bool areClassMethodFlags(FlagSet flags, bool isConstructor, uint16_t version) {
  if (!flags.hasOneVisibilityAtMost()) return false;
  if (!isConstructor) return !flags.any(kAbstract) || !flags.any(concreteFlags(version));
  return !flags.any(kStatic | kFinal | kSynchronized | kNative | kAbstract) &&
         (version < kJava5 || !flags.any(kBridge));
}

}  // namespace

bool FormatChecker::check() {
  // A module's pool holds tags that no class may, and being no class is the better complaint.
  if ((file_.access & kModule) != 0) return checkClassFlags(file_.access);
  const auto all = [this](auto& members, auto checkMember) {
    return std::all_of(members.begin(), members.end(),
                       [&](Member& member) { return (this->*checkMember)(member); });
  };
  return checkConstantPool() && checkClassFlags(file_.access) && checkThisClass() &&
         checkSuperclass() && checkInterfaces() &&  //
         all(file_.fields, &FormatChecker::checkField) && checkDistinct(file_.fields, "field") &&
         all(file_.methods, &FormatChecker::checkMethod) &&
         checkDistinct(file_.methods, "method") && checkClassAttributes();
}

bool FormatChecker::checkClassFlags(uint16_t access) {
  if ((access & kModule) != 0) {
    return complaint_.raise(FormatError::Kind::NoClassDefFound, complaint_.className,
                            " is not a class because access_flag ACC_MODULE is set");
  }
  return areClassFlags({access}, file_.majorVersion) ||
         complaint_.malformed("Illegal class modifiers in class ", complaint_.className, ": ",
                              hexadecimal(access));
}

bool FormatChecker::checkThisClass() {
  if (!has(file_.thisClass, Tag::Class)) {
    return complaint_.inFile("Invalid this class index ", file_.thisClass, " in constant pool");
  }
  if (namesArray(file_.thisClass)) return complaint_.inFile("Bad class name");
  if (complaint_.className == kUnknownClassName) {
    complaint_.className = pool_.className(file_.thisClass);
  }
  return true;
}

bool FormatChecker::checkSuperclass() {
  const uint16_t super = file_.superClass;
  if (super == 0 && pool_.className(file_.thisClass) == kObject) {
    return file_.interfaces.empty() ||
           complaint_.inFile("java.lang.Object cannot implement an interface");
  }
  if (!has(super, Tag::Class)) return complaint_.inFile("Invalid superclass index ", super);
  if (namesArray(super)) return complaint_.inFile("Bad superclass name");
  return (file_.access & kInterface) == 0 || pool_.className(super) == kObject ||
         complaint_.inFile("Interfaces must have java.lang.Object as superclass");
}

bool FormatChecker::checkInterfaces() {
  std::vector<std::string_view> names;
  for (const uint16_t interface : file_.interfaces) {
    if (!has(interface, Tag::Class)) {
      return complaint_.inFile("Interface name has bad constant pool index ", interface);
    }
    if (namesArray(interface)) return complaint_.inFile("Bad interface name");
    names.push_back(pool_.className(interface));
  }
  const std::string_view* duplicate = findDuplicate(names);
  return duplicate == nullptr || complaint_.inFile("Duplicate interface name \"", *duplicate, "\"");
}

// The name and descriptor of a field or a record component.
bool FormatChecker::checkVariable(const Member& variable, const char* forName,
                                  const char* forDescriptor) {
  if (!has(variable.nameIndex, Tag::Utf8)) {
    return complaint_.inFile("Invalid constant pool index ", variable.nameIndex, forName);
  }
  const std::string_view name = pool_.utf8(variable.nameIndex);
  if (!checkFieldName(name)) return false;
  if (!has(variable.descriptorIndex, Tag::Utf8)) {
    return complaint_.inFile("Invalid constant pool index ", variable.descriptorIndex,
                             forDescriptor);
  }
  return checkFieldDescriptor(name, pool_.utf8(variable.descriptorIndex));
}

bool FormatChecker::checkField(const Member& field) {
  if (!areFieldFlags({field.access}, (file_.access & kInterface) != 0, file_.majorVersion)) {
    return complaint_.malformed("Illegal field modifiers in class ", complaint_.className, ": ",
                                hexadecimal(field.access));
  }
  return checkVariable(field, " for field name", " for field signature") &&
         checkAttributes(field.attributes, {kInField, &field});
}

bool FormatChecker::checkMethod(Member& method) {
  if (!has(method.nameIndex, Tag::Utf8)) {
    return complaint_.inFile("Illegal constant pool index ", method.nameIndex, " for method name");
  }
  const std::string_view name = pool_.utf8(method.nameIndex);
  if (!checkMethodName(name)) return false;
  if (!has(method.descriptorIndex, Tag::Utf8)) {
    return complaint_.inFile("Illegal constant pool index ", method.descriptorIndex,
                             " for method signature");
  }
  int slots = 0;
  if (!checkMethodFlags(method, name) ||
      !checkMethodDescriptor(name, pool_.utf8(method.descriptorIndex), slots)) {
    return false;
  }
  if ((method.access & kStatic) == 0) ++slots;
  if (slots > kMaxArgumentSlots) return complaint_.inFile("Too many arguments in method signature");
  if (!checkAttributes(method.attributes, {kInMethod, &method, slots})) return false;
  return (method.access & (kNative | kAbstract)) != 0 || method.attributes.find(pool_, "Code") ||
         complaint_.inFile("Absent Code attribute in method that is not native or abstract");
}

bool FormatChecker::checkMethodFlags(Member& method, std::string_view name) {
  if (name == "<clinit>") {
    if (since(kJava7) && (method.access & kStatic) == 0) {
      return complaint_.inFile("Method <clinit> is not static");
    }
    method.access = kStatic;
    return true;
  }
  const bool inInterface = (file_.access & kInterface) != 0;
  const bool isConstructor = name == "<init>";
  const bool legal = inInterface
                         ? areInterfaceMethodFlags({method.access}, file_.majorVersion)
                         : areClassMethodFlags({method.access}, isConstructor, file_.majorVersion);
  if (!legal) {
    return complaint_.malformed("Method ", name, " in class ", complaint_.className,
                                " has illegal modifiers: ", hexadecimal(method.access));
  }
  return !inInterface || !isConstructor ||
         complaint_.malformed("Interface cannot have a method named <init>, class file ",
                              complaint_.className);
}

// By text, since a pool may hold the same text twice.
bool FormatChecker::checkDistinct(const std::vector<Member>& members, const char* what) {
  std::vector<std::pair<std::string_view, std::string_view>> keys;
  keys.reserve(members.size());
  for (const Member& member : members) {
    keys.emplace_back(pool_.utf8(member.nameIndex), pool_.utf8(member.descriptorIndex));
  }
  const auto* duplicate = findDuplicate(keys);
  return duplicate == nullptr || complaint_.inFile("Duplicate ", what, " name \"", duplicate->first,
                                                   "\" with signature \"", duplicate->second, "\"");
}

}  // namespace tazza::classfile
