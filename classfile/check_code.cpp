// Format checks of a Code attribute (JVMS 4.7.3) and of the tables that describe its bytecode.
// Whether an index into the bytecode falls on an instruction is the verifier's question.
#include "classfile/format_checker.h"
#include "classfile/reader.h"

namespace tazza::classfile {
namespace {

constexpr uint32_t kMaxCodeLength = 65535;
constexpr size_t kLocalVariableSize = 10;

// An entry of LocalVariableTable or LocalVariableTypeTable (JVMS 4.7.13 and 4.7.14).
struct LocalVariable {
  uint16_t start;
  uint16_t length;
  uint16_t name;
  uint16_t type;
  uint16_t slot;

  static LocalVariable read(Reader& reader) {
    return {reader.u2(), reader.u2(), reader.u2(), reader.u2(), reader.u2()};
  }
  // Everything but the type, in which the two tables differ. The name is the lowest part.
  uint64_t identity() const {
    return uint64_t{start} << 48 | uint64_t{length} << 32 | uint64_t{slot} << 16 | name;
  }
};

std::vector<uint64_t> variablesIn(std::string_view table, const CodeAttribute& code,
                                  const ConstantPool& pool) {
  std::vector<uint64_t> identities;
  for (const auto [nameIndex, body] : code.attributes) {
    if (pool.utf8(nameIndex) != table) continue;
    Reader reader(body);
    for (int count = reader.u2(); count > 0; --count) {
      identities.push_back(LocalVariable::read(reader).identity());
    }
  }
  return identities;
}

}  // namespace

bool FormatChecker::checkCode(Bytes body, const Owner& method) {
  if ((method.member->access & (kNative | kAbstract)) != 0) {
    return complaint_.inFile("Code attribute in native or abstract methods");
  }
  Reader reader(body);
  reader.skip(2);
  if (reader.u2() < method.argumentSlots) {
    return complaint_.inFile("Arguments can't fit into locals");
  }
  const uint32_t length = reader.u4();
  if (length == 0 || length > kMaxCodeLength) {
    return complaint_.inFile("Invalid method Code length ", length);
  }
  reader.skip(length);
  reader.skip(reader.u2() * sizeof(ExceptionHandler));
  reader.attributes();
  if (!reader.finished()) return complaint_.inFile("Code segment has wrong length");

  const CodeAttribute code(body);
  return checkHandlers(code) &&
         checkAttributes(code.attributes, {.place = kInCode, .code = &code}) &&
         (!since(kJava5) || checkLocalVariablesAgree(code));
}

bool FormatChecker::checkHandlers(const CodeAttribute& code) {
  for (int index = 0; index < code.handlerCount; ++index) {
    const auto [start, end, handler, catchType] = code.handler(index);
    if (start >= end || end > code.bytecode.size()) {
      return complaint_.inFile("Illegal exception table range");
    }
    if (handler >= code.bytecode.size())
      return complaint_.inFile("Illegal exception table handler");
    if (catchType != 0 && !has(catchType, Tag::Class)) {
      return complaint_.inFile("Catch type in exception table has bad constant type");
    }
  }
  return true;
}

bool FormatChecker::checkLineNumbers(Bytes body, const CodeAttribute& code) {
  if (!isTable(body, 4)) return complaint_.inFile("LineNumberTable attribute has wrong length");
  for (size_t at = 2; at < body.size(); at += 4) {
    if (readU2(&body[at]) >= code.bytecode.size()) {
      return complaint_.inFile("Invalid pc in LineNumberTable");
    }
  }
  return true;
}

bool FormatChecker::checkLocalVariables(const AttributeRule& rule, Bytes body,
                                        const CodeAttribute& code) {
  if (!isTable(body, kLocalVariableSize)) return complaint_.inFile(rule.name, " has wrong length");
  const auto checkText = [&](const char* item, uint16_t index) {
    return has(index, Tag::Utf8) ||
           complaint_.inFile(item, index, " in ", rule.name, " has bad constant type");
  };
  Reader reader(body);
  for (int count = reader.u2(); count > 0; --count) {
    const auto [start, length, name, type, slot] = LocalVariable::read(reader);
    if (start >= code.bytecode.size()) {
      return complaint_.inFile("Invalid start_pc ", start, " in ", rule.name);
    }
    if (length > code.bytecode.size() - start) {
      return complaint_.inFile("Invalid length ", length, " in ", rule.name);
    }
    if (!checkText("Name index ", name) || !checkText("Signature index ", type) ||
        !checkFieldName(pool_.utf8(name))) {
      return false;
    }
    int width = 1;
    if (rule.kind == AttributeKind::LocalVariableTable) {
      const std::string_view descriptor = pool_.utf8(type);
      if (!checkFieldDescriptor(pool_.utf8(name), descriptor)) return false;
      if (descriptor == "J" || descriptor == "D") width = 2;
    }
    if (slot + width > code.maxLocals) {
      return complaint_.inFile("Invalid index ", slot, " in ", rule.name);
    }
  }
  return true;
}

// No variable is described twice, and one that has a generic type has a plain one too.
bool FormatChecker::checkLocalVariablesAgree(const CodeAttribute& code) {
  const auto nameOf = [&](uint64_t identity) {
    return pool_.utf8(static_cast<uint16_t>(identity));
  };
  const auto checkDistinctIn = [&](const char* table, std::vector<uint64_t>& variables) {
    variables = variablesIn(table, code, pool_);
    const uint64_t* duplicate = findDuplicate(variables);
    return duplicate == nullptr || complaint_.inFile("Duplicated ", table, " attribute entry for '",
                                                     nameOf(*duplicate), "'");
  };
  std::vector<uint64_t> plain;
  std::vector<uint64_t> generic;
  if (!checkDistinctIn("LocalVariableTable", plain)) return false;
  if (plain.empty()) return true;
  if (!checkDistinctIn("LocalVariableTypeTable", generic)) return false;
  for (const uint64_t variable : generic) {
    if (!std::binary_search(plain.begin(), plain.end(), variable)) {
      return complaint_.malformed("LVTT entry for '", nameOf(variable), "' in class file ",
                                  complaint_.className, " does not match any LVT entry");
    }
  }
  return true;
}

}  // namespace tazza::classfile
