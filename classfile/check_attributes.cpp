// Format checks of attributes (JVMS 4.7), other than Code and what it holds.
#include <bitset>

#include "classfile/descriptor.h"
#include "classfile/format_checker.h"
#include "classfile/reader.h"

namespace tazza::classfile {
namespace {

const char* placeName(Place place) {
  switch (place) {
    case kInClass: return "classfile";
    case kInField: return "field";
    case kInMethod: return "method";
    case kInCode: return "code";
    default: return "Record component";
  }
}

// JVMS 4.4, table C.
bool isLoadable(Tag tag) {
  return (tag >= Tag::Integer && tag <= Tag::String) ||
         (tag >= Tag::MethodHandle && tag <= Tag::Dynamic);
}

Tag constantTagOf(BasicType type) {
  switch (type) {
    case BasicType::Long: return Tag::Long;
    case BasicType::Float: return Tag::Float;
    case BasicType::Double: return Tag::Double;
    case BasicType::Reference: return Tag::String;
    default: return Tag::Integer;
  }
}

}  // namespace

bool FormatChecker::checkClassAttributes() {
  if (!checkAttributes(file_.attributes, {kInClass})) return false;
  const auto host = file_.attributes.find(pool_, "NestHost");
  const auto members = file_.attributes.find(pool_, "NestMembers");
  if (host && members) {
    return complaint_.inFile(host->data() < members->data()
                                 ? "Conflicting NestHost and NestMembers attributes"
                                 : "Conflicting NestMembers and NestHost attributes");
  }
  return bootstrapMethodsNeeded_ == 0 || file_.attributes.find(pool_, "BootstrapMethods") ||
         complaint_.inFile("Missing BootstrapMethods attribute");
}

bool FormatChecker::checkAttributes(Attributes attributes, const Owner& owner) {
  std::bitset<64> seen;
  for (const auto [nameIndex, body] : attributes) {
    if (!has(nameIndex, Tag::Utf8)) return rejectAttributeName(nameIndex, owner.place);
    const AttributeRule* rule = findAttributeRule(pool_.utf8(nameIndex));
    if (rule == nullptr || file_.majorVersion < rule->since || (rule->places & owner.place) == 0) {
      continue;
    }
    if (rule->kind == AttributeKind::ConstantValue && (owner.member->access & kStatic) == 0) {
      continue;  // JVMS 4.7.2.
    }
    const auto kind = static_cast<size_t>(rule->kind);
    if (seen[kind] && !rule->mayRepeat) return rejectRepeat(*rule, owner.place);
    seen[kind] = true;
    if (!checkAttribute(*rule, body, owner)) return false;
  }
  return true;
}

bool FormatChecker::rejectAttributeName(uint16_t index, Place place) {
  switch (place) {
    case kInClass: return complaint_.inFile("Attribute name has bad constant pool index ", index);
    case kInField: return complaint_.inFile("Invalid field attribute index ", index);
    case kInComponent: return complaint_.inFile("Invalid Record attribute name index ", index);
    default:
      return complaint_.inFile("Invalid ", placeName(place), " attribute name index ", index);
  }
}

bool FormatChecker::rejectRepeat(const AttributeRule& rule, Place place) {
  if (rule.kind == AttributeKind::ConstantValue) {
    return complaint_.inFile("Duplicate ConstantValue attribute");
  }
  if (place != kInClass &&
      (rule.kind == AttributeKind::Signature || rule.name.contains("Annotation"))) {
    return complaint_.inFile("Multiple ", rule.name, " attributes for ", placeName(place));
  }
  return complaint_.inFile("Multiple ", rule.name, " attributes");
}

bool FormatChecker::checkAttribute(const AttributeRule& rule, Bytes body, const Owner& owner) {
  using enum AttributeKind;
  switch (rule.kind) {
    case Code: return checkCode(body, owner);
    case LineNumberTable: return checkLineNumbers(body, *owner.code);
    case LocalVariableTable:
    case LocalVariableTypeTable: return checkLocalVariables(rule, body, *owner.code);
    case Signature: return checkSignature(body, owner.place);
    case ConstantValue: return checkConstantValue(body, *owner.member);
    case MethodParameters:
      return body.size() == 1 + 4 * size_t{Reader(body).u1()} ||
             complaint_.malformed("Invalid MethodParameters method attribute length ", body.size(),
                                  " in class file");
    case Synthetic:
    case Deprecated:
      return body.empty() || complaint_.inFile("Invalid ", rule.name, " ", placeName(owner.place),
                                               " attribute length ", body.size());
    case SourceFile:
      if (body.size() != 2) return rejectLength(rule);
      return has(readU2(body.data()), Tag::Utf8) ||
             complaint_.inFile("Invalid SourceFile attribute at constant pool index ",
                               readU2(body.data()));
    case NestHost:
      if (body.size() != 2) return rejectLength(rule);
      return checkTag(readU2(body.data()), Tag::Class, "Nest-host class_info_index");
    case Exceptions: return checkExceptions(body);
    case NestMembers: return checkClassList(rule, body, "Nest member class_info_index");
    case PermittedSubclasses:
      if ((file_.access & kFinal) != 0) {
        return complaint_.malformed("PermittedSubclasses attribute in final class file ",
                                    complaint_.className);
      }
      return checkClassList(rule, body, "Permitted subclass class_info_index");
    case InnerClasses: return checkInnerClasses(rule, body);
    case EnclosingMethod: return checkEnclosingMethod(body);
    case BootstrapMethods: return checkBootstrapMethods(body);
    case Record: return checkRecord(body);
    default: return true;
  }
}

bool FormatChecker::rejectLength(const AttributeRule& rule) {
  return complaint_.inFile("Wrong ", rule.name, " attribute length");
}

bool FormatChecker::checkTag(uint16_t index, Tag wanted, const char* item) {
  return has(index, wanted) || complaint_.inFile(item, " ", index, " has bad constant type");
}

// The text is for the library to parse, when it is asked for a generic type.
bool FormatChecker::checkSignature(Bytes body, Place place) {
  if (const size_t size = body.size(); size != 2) {
    if (place == kInClass) return complaint_.inFile("Wrong Signature attribute length ", size);
    if (place == kInField) {
      return complaint_.inFile("Wrong size ", size, " for field's Signature attribute");
    }
    return complaint_.inFile("Invalid Signature attribute length ", size,
                             place == kInComponent ? " in Record component" : "");
  }
  const uint16_t index = readU2(body.data());
  if (has(index, Tag::Utf8)) return true;
  return place == kInClass
             ? complaint_.inFile("Invalid constant pool index ", index, " in Signature attribute")
             : complaint_.inFile("Invalid Signature attribute at constant pool index ", index);
}

bool FormatChecker::checkConstantValue(Bytes body, const Member& field) {
  if (body.size() != 2) {
    return complaint_.inFile("Invalid ConstantValue field attribute length ", body.size());
  }
  const uint16_t index = readU2(body.data());
  if (index == 0 || index >= pool_.count) {
    return complaint_.inFile("Bad initial value index ", index, " in ConstantValue attribute");
  }
  const std::string_view descriptor = pool_.utf8(field.descriptorIndex);
  if (descriptor.front() == '[') return complaint_.inFile("Unable to set initial value ", index);
  const Tag wanted = constantTagOf(basicTypeOf(descriptor.front()));
  if (wanted != Tag::String) {
    return has(index, wanted) || complaint_.inFile("Inconsistent constant value type");
  }
  return (has(index, wanted) && descriptor == "Ljava/lang/String;") ||
         complaint_.inFile("Bad string initial value");
}

bool FormatChecker::checkExceptions(Bytes body) {
  if (!isTable(body, 2)) return complaint_.inFile("Exceptions attribute has wrong length");
  const IndexList classes{body.data()};
  for (size_t at = 0; at < classes.size(); ++at) {
    if (!has(classes[at], Tag::Class)) {
      return complaint_.inFile("Exception name has bad type at constant pool ", classes[at]);
    }
  }
  return true;
}

bool FormatChecker::checkClassList(const AttributeRule& rule, Bytes body, const char* item) {
  if (!isTable(body, 2)) return rejectLength(rule);
  const IndexList classes{body.data()};
  for (size_t at = 0; at < classes.size(); ++at) {
    if (!checkTag(classes[at], Tag::Class, item)) return false;
  }
  return true;
}

bool FormatChecker::checkInnerClasses(const AttributeRule& rule, Bytes body) {
  const size_t needed = 2 + 8 * size_t{Reader(body).u2()};
  if (body.size() < needed || (since(kJava5) && body.size() > needed)) return rejectLength(rule);
  std::vector<InnerClass> entries = innerClasses(body, file_.majorVersion);
  for (const auto [inner, outer, name, access] : entries) {
    if (!checkTag(inner, Tag::Class, "inner_class_info_index")) return false;
    if (outer != 0 && !checkTag(outer, Tag::Class, "outer_class_info_index")) return false;
    if (outer != 0 && namesArray(outer)) return complaint_.inFile("Outer class is an array class");
    if (name != 0 && !checkTag(name, Tag::Utf8, "inner_name_index")) return false;
    if (inner == outer) return complaint_.inFile("Class is both outer and inner class");
    if (!checkClassFlags(access)) return false;
  }
  return !since(kJava5) || findDuplicate(entries) == nullptr ||
         complaint_.inFile("Duplicate entry in InnerClasses attribute");
}

bool FormatChecker::checkEnclosingMethod(Bytes body) {
  if (body.size() != 4) {
    return complaint_.inFile("Wrong EnclosingMethod attribute length ", body.size());
  }
  const uint16_t klass = readU2(body.data());
  const uint16_t method = readU2(&body[2]);
  if (klass == 0) return complaint_.inFile("Invalid class index in EnclosingMethod attribute");
  if (!has(klass, Tag::Class)) {
    return complaint_.inFile("Invalid or out-of-bounds class index in EnclosingMethod attribute");
  }
  return method == 0 || has(method, Tag::NameAndType) ||
         complaint_.inFile("Invalid or out-of-bounds method index in EnclosingMethod attribute");
}

bool FormatChecker::checkBootstrapMethods(Bytes body) {
  if (body.size() < 2) {
    return complaint_.inFile("Invalid BootstrapMethods attribute length ", body.size());
  }
  Reader reader(body);
  int count = reader.u2();
  if (count < bootstrapMethodsNeeded_) return complaint_.inFile("Short length on BootstrapMethods");
  for (; count > 0; --count) {
    const uint16_t handle = reader.u2();
    size_t argumentCount = reader.u2();
    if (!checkTag(handle, Tag::MethodHandle, "bootstrap_method_index")) return false;
    if (2 * argumentCount > reader.remaining()) {
      return complaint_.inFile(
          "Invalid BootstrapMethods num_bootstrap_methods or num_bootstrap_arguments value");
    }
    for (; argumentCount > 0; --argumentCount) {
      if (const uint16_t argument = reader.u2(); !isLoadable(pool_.tag(argument))) {
        return complaint_.inFile("argument_index ", argument, " has bad constant type");
      }
    }
  }
  return reader.finished() || complaint_.inFile("Bad length on BootstrapMethods");
}

bool FormatChecker::checkRecord(Bytes body) {
  Reader reader(body);
  for (int count = reader.u2(); count > 0 && reader.skip(4); --count) reader.attributes();
  if (!reader.finished()) return complaint_.inFile("Record attribute has wrong length");
  for (const Member& component : recordComponents(body)) {
    if (!checkVariable(component, " for name in Record attribute",
                       " for descriptor in Record attribute") ||
        !checkAttributes(component.attributes, {kInComponent, &component})) {
      return false;
    }
  }
  return true;
}

}  // namespace tazza::classfile
