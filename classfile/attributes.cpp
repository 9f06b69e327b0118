#include "classfile/attributes.h"

#include "classfile/reader.h"

namespace tazza::classfile {
namespace {

#define TAZZA_RULE(name, since, places, mayRepeat) \
  {#name, AttributeKind::name, since, places, mayRepeat},
constexpr AttributeRule kRules[] = {TAZZA_ATTRIBUTES(TAZZA_RULE)};
#undef TAZZA_RULE

bool isNewerThanFile(std::string_view attribute, const ConstantPool& pool) {
  const uint16_t majorVersion = readU2(pool.bytes + 6);
  if (majorVersion == kNewestVersion) return false;
  const AttributeRule* rule = findAttributeRule(attribute);
  return rule != nullptr && rule->since > majorVersion;
}

}  // namespace

const AttributeRule* findAttributeRule(std::string_view name) {
  for (const AttributeRule& rule : kRules) {
    if (rule.name == name) return &rule;
  }
  return nullptr;
}

std::optional<Bytes> Attributes::find(const ConstantPool& pool, std::string_view name) const {
  for (const Attribute attribute : *this) {
    if (pool.utf8(attribute.nameIndex) != name) continue;
    if (isNewerThanFile(name, pool)) break;
    return attribute.body;
  }
  return std::nullopt;
}

CodeAttribute::CodeAttribute(Bytes body)
    : maxStack(readU2(body.data())),
      maxLocals(readU2(&body[2])),
      bytecode(body.subspan(8, readU4(&body[4]))),
      handlerCount(readU2(bytecode.data() + bytecode.size())),
      attributes{bytecode.data() + bytecode.size() + 2 + handlerCount * sizeof(ExceptionHandler)} {}

ExceptionHandler CodeAttribute::handler(int index) const {
  const uint8_t* at = bytecode.data() + bytecode.size() + 2 + index * sizeof(ExceptionHandler);
  return {readU2(at), readU2(at + 2), readU2(at + 4), readU2(at + 6)};
}

// There may be several tables, and their entries are in no order.
int CodeAttribute::lineNumber(const ConstantPool& pool, int bci) const {
  int nearestStart = 0;
  int nearestLine = -1;
  for (const Attribute attribute : attributes) {
    if (pool.utf8(attribute.nameIndex) != "LineNumberTable") continue;
    Reader reader(attribute.body);
    for (int count = reader.u2(); count > 0; --count) {
      const int start = reader.u2();
      const int line = reader.u2();
      if (start == bci) return line;
      if (start < bci && start >= nearestStart) {
        nearestStart = start;
        nearestLine = line;
      }
    }
  }
  return nearestLine;
}

uint16_t meaningfulClassFlags(uint16_t access, uint16_t majorVersion, bool isNested) {
  uint16_t meaningful =
      kPublic | kFinal | kSuper | kInterface | kAbstract | kSynthetic | kAnnotation | kEnum;
  if (isNested) meaningful |= kPrivate | kProtected | kStatic;
  if (majorVersion >= kJava9) meaningful |= kModule;
  // Old compilers did not mark interfaces as abstract.
  if (majorVersion < kJava6 && (access & kInterface) != 0) access |= kAbstract;
  return access & meaningful;
}

std::vector<InnerClass> innerClasses(Bytes body, uint16_t majorVersion) {
  Reader reader(body);
  std::vector<InnerClass> entries(reader.u2());
  for (InnerClass& entry : entries) {
    entry = {reader.u2(), reader.u2(), reader.u2(),
             meaningfulClassFlags(reader.u2(), majorVersion, /*isNested=*/true)};
  }
  return entries;
}

BootstrapMethod bootstrapMethod(Bytes body, uint16_t index) {
  const uint8_t* at = &body[2];
  for (; index > 0; --index) at += 4 + 2 * size_t{readU2(at + 2)};
  return {readU2(at), {at + 2}};
}

std::vector<Member> recordComponents(Bytes body) {
  Reader reader(body);
  std::vector<Member> components(reader.u2());
  for (Member& component : components) {
    component = {0, reader.u2(), reader.u2(), reader.attributes()};
  }
  return components;
}

}  // namespace tazza::classfile
