#include "classfile/class_file.h"

#include <doctest/doctest.h>

#include <functional>
#include <random>

#include "classfile/attributes.h"
#include "classfile/descriptor.h"
#include "classfile/syntax.h"

namespace tazza::classfile {
namespace {

std::string u2(size_t value) { return {static_cast<char>(value >> 8), static_cast<char>(value)}; }
std::string u4(size_t value) { return u2(value >> 16) + u2(value); }

std::string table(const std::vector<std::string>& entries) {
  std::string bytes = u2(entries.size());
  for (const std::string& entry : entries) bytes += entry;
  return bytes;
}

// A well-formed class, which each test spoils in one way. An index is held as its two bytes.
struct Sample {
  int poolCount = 1;
  std::string pool;
  int minor = 0;
  int major = 61;
  int access = kPublic | kSuper;
  std::string self = klass("p/A");
  std::string super = klass("java/lang/Object");
  std::vector<std::string> interfaces, fields, methods, attributes;

  std::string entry(Tag tag, const std::string& body) {
    const int index = poolCount;
    pool += static_cast<char>(tag) + body;
    poolCount += tag == Tag::Long || tag == Tag::Double ? 2 : 1;
    return u2(index);
  }
  std::string utf8(const std::string& text) { return entry(Tag::Utf8, u2(text.size()) + text); }
  std::string klass(const std::string& name) { return entry(Tag::Class, utf8(name)); }
  std::string pair(const std::string& name, const std::string& descriptor) {
    return entry(Tag::NameAndType, utf8(name) + utf8(descriptor));
  }
  std::string handle(ReferenceKind kind, Tag tag, const std::string& name,
                     const std::string& type) {
    return entry(Tag::MethodHandle, static_cast<char>(kind) + entry(tag, self + pair(name, type)));
  }
  std::string attribute(const std::string& name, const std::string& body) {
    return utf8(name) + u4(body.size()) + body;
  }
  // Two instructions and four locals.
  std::string code(const std::vector<std::string>& handlers = {},
                   const std::vector<std::string>& inner = {}) {
    return attribute("Code", u2(1) + u2(4) + u4(2) + "\x01\xbf" + table(handlers) + table(inner));
  }
  std::string component(const std::string& name, const std::string& descriptor,
                        const std::vector<std::string>& own) {
    return utf8(name) + utf8(descriptor) + table(own);
  }
  void field(int flags, const std::string& name, const std::string& descriptor,
             const std::vector<std::string>& own = {}) {
    fields.push_back(u2(flags) + component(name, descriptor, own));
  }
  void method(int flags, const std::string& name, const std::string& descriptor,
              const std::vector<std::string>& own = {}) {
    methods.push_back(u2(flags) + component(name, descriptor, own));
  }
  void add(const std::string& name, const std::string& body) {
    attributes.push_back(attribute(name, body));
  }

  std::vector<uint8_t> bytes() const {
    const std::string all = u4(0xcafebabe) + u2(minor) + u2(major) + u2(poolCount) + pool +
                            u2(access) + self + super + table(interfaces) + table(fields) +
                            table(methods) + table(attributes);
    return {all.begin(), all.end()};
  }
};

// Has every tag, and every attribute whose contents the VM reads.
std::vector<uint8_t> richClass() {
  Sample s;
  const std::string other = s.klass("p/A$B");
  const std::string signature = s.attribute("Signature", s.utf8("TT;"));
  s.interfaces = {s.klass("java/lang/Runnable")};
  s.field(kStatic, "big", "J", {s.attribute("ConstantValue", s.entry(Tag::Long, u4(1) + u4(2)))});
  s.field(kPrivate, "item", "[Ljava/lang/Object;", {signature});
  const std::string variable = u2(0) + u2(2) + s.utf8("this") + s.utf8("Lp/A;") + u2(0);
  s.method(kPublic, "run", "(DI)V",
           {s.code({u2(0) + u2(1) + u2(1) + other},
                   {s.attribute("LineNumberTable", table({u2(1) + u2(20), u2(0) + u2(10)})),
                    s.attribute("LocalVariableTable", table({variable})),
                    s.attribute("LocalVariableTypeTable", table({variable}))}),
            s.attribute("Exceptions", table({other})),
            s.attribute("MethodParameters", "\x01" + s.utf8("x") + u2(0))});
  const std::string bootstrap =
      s.handle(ReferenceKind::InvokeStatic, Tag::InterfaceMethodref, "boot", "()V");
  s.entry(Tag::InvokeDynamic, u2(1) + s.pair("call", "()I"));
  s.add("BootstrapMethods",
        table({bootstrap + table({}),
               bootstrap + table({s.entry(Tag::Integer, u4(7)), s.entry(Tag::Float, u4(0)),
                                  s.entry(Tag::Double, u4(0) + u4(0)),
                                  s.entry(Tag::String, s.utf8("\xc3\xa9\xe2\x82\xac")),
                                  s.entry(Tag::MethodType, s.utf8("()V")),
                                  s.entry(Tag::Dynamic, u2(0) + s.pair("constant", "I")),
                                  s.handle(ReferenceKind::GetField, Tag::Fieldref, "f", "I"),
                                  s.handle(ReferenceKind::NewInvokeSpecial, Tag::Methodref,
                                           "<init>", "()V")})}));
  s.add("SourceFile", s.utf8("A.java"));
  s.add("InnerClasses", table({other + s.self + s.utf8("B") + u2(kStatic | 0x100)}));
  s.add("EnclosingMethod", other + s.pair("outer", "()V"));
  s.add("NestMembers", table({other}));
  s.add("PermittedSubclasses", table({other}));
  s.add("Record", table({s.component("item", "I", {signature})}));
  return s.bytes();
}

std::string complaintAbout(Bytes bytes, Trust trust = Trust::Untrusted) {
  const auto outcome = parseClassFile(bytes, "p/A", trust);
  return outcome ? "accepted" : outcome.error().message;
}

// Reads all that the VM would, the way it would. Returns whether each index had its promised tag.
bool readsSafely(const ClassFile& file) {
  const ConstantPool pool = file.pool();
  bool sound = true;
  const auto expect = [&](uint16_t index, Tag tag) { sound = sound && pool.tag(index) == tag; };
  const auto expectClasses = [&](Attributes attributes, const char* name) {
    const auto body = attributes.find(pool, name);
    for (size_t at = 0; body && at < IndexList{body->data()}.size(); ++at) {
      expect(IndexList{body->data()}[at], Tag::Class);
    }
  };
  expect(file.thisClass, Tag::Class);
  for (uint16_t index = 1; index < pool.count; ++index) {
    if (pool.tag(index) == Tag::InvokeDynamic || pool.tag(index) == Tag::Dynamic) {
      expect(pool.descriptorIndex(index), Tag::Utf8);
      const Bytes bootstraps = file.attributes.find(pool, "BootstrapMethods").value();
      expect(bootstrapMethod(bootstraps, pool.first(index)).handle, Tag::MethodHandle);
    }
  }
  for (const Member& method : file.methods) {
    sound = sound && !splitMethodDescriptor(pool.utf8(method.descriptorIndex)).result.empty();
    expectClasses(method.attributes, "Exceptions");
    if (const auto body = method.attributes.find(pool, "Code")) {
      const CodeAttribute code(*body);
      sound = sound && code.lineNumber(pool, 1) >= -1;
      for (int index = 0; index < code.handlerCount; ++index) {
        sound = sound && code.handler(index).end <= code.bytecode.size();
      }
    }
  }
  expectClasses(file.attributes, "NestMembers");
  expectClasses(file.attributes, "PermittedSubclasses");
  if (const auto body = file.attributes.find(pool, "InnerClasses")) {
    for (const InnerClass& entry : innerClasses(*body, file.majorVersion)) {
      expect(entry.inner, Tag::Class);
    }
  }
  if (const auto body = file.attributes.find(pool, "Record")) {
    for (const Member& component : recordComponents(*body)) expect(component.nameIndex, Tag::Utf8);
  }
  return sound;
}

TEST_CASE("a class file is split alike whether or not it is trusted") {
  const std::vector<uint8_t> bytes = richClass();
  for (const Trust trust : {Trust::Trusted, Trust::Untrusted}) {
    REQUIRE(complaintAbout(bytes, trust) == "accepted");
    const auto file = parseClassFile(bytes, "", trust).value();
    const ConstantPool pool = file.pool();
    CHECK(pool.className(file.thisClass) == "p/A");
    CHECK(pool.className(file.interfaces.at(0)) == "java/lang/Runnable");

    const uint16_t big = readU2(file.fields.at(0).attributes.find(pool, "ConstantValue")->data());
    CHECK(pool.bits64(big) == 0x1'0000'0002);
    CHECK(pool.tag(big + 1) == Tag::Invalid);

    const CodeAttribute code(*file.methods.at(0).attributes.find(pool, "Code"));
    CHECK(code.maxLocals == 4);
    CHECK(pool.className(code.handler(0).catchType) == "p/A$B");
    CHECK(code.lineNumber(pool, 0) == 10);
    CHECK(code.lineNumber(pool, 1) == 20);

    CHECK(bootstrapMethod(*file.attributes.find(pool, "BootstrapMethods"), 1).arguments.size() ==
          8);
    CHECK(innerClasses(*file.attributes.find(pool, "InnerClasses"), 61).at(0).access == kStatic);
    CHECK_FALSE(file.attributes.find(pool, "NestHost"));
  }
}

TEST_CASE("each fault in a class file is named") {
  using enum ReferenceKind;
  const std::pair<const char*, std::function<void(Sample&)>> faults[] = {
      {"(class file version 44.0) was compiled with an invalid major",
       [](Sample& s) { s.major = 44; }},
      {"(class file version 62.0), this version", [](Sample& s) { s.major = 62; }},
      {"invalid non-zero minor version", [](Sample& s) { s.minor = 1; }},
      {"Preview features are not enabled for p/A", [](Sample& s) { s.minor = 0xffff; }},
      {"Unknown constant tag 2 in class file p/A", [](Sample& s) { s.entry(Tag{2}, u2(0)); }},
      {"Unknown constant tag 19", [](Sample& s) { s.entry(Tag::Module, s.utf8("m")); }},
      {"does not support constant tag 17",
       [](Sample& s) { s.major = 54, s.entry(Tag::Dynamic, u4(0)); }},
      {"Invalid constant pool entry 5",
       [](Sample& s) { s.entry(Tag::Long, u4(0) + u4(0)), --s.poolCount; }},
      {"Invalid constant pool index 2", [](Sample& s) { s.entry(Tag::String, s.self); }},
      {"Illegal UTF8 string", [](Sample& s) { s.utf8("\xff"); }},
      {"Illegal class name \"a.b\"", [](Sample& s) { s.klass("a.b"); }},
      {"more than 255 dimensions", [](Sample& s) { s.klass(std::string(256, '[') + "I"); }},
      {"(not a field)", [](Sample& s) { s.handle(GetField, Tag::Methodref, "m", "()V"); }},
      {"Bad constructor name",
       [](Sample& s) { s.handle(NewInvokeSpecial, Tag::Methodref, "m", "()V"); }},
      {"Missing BootstrapMethods",
       [](Sample& s) { s.entry(Tag::Dynamic, u2(0) + s.pair("c", "I")); }},
      {"access_flag ACC_MODULE is set", [](Sample& s) { s.access = kModule; }},
      {"Illegal class modifiers in class p/A: 0x410",
       [](Sample& s) { s.access = kFinal | kAbstract; }},
      {"Invalid superclass index 0", [](Sample& s) { s.super = u2(0); }},
      {"Duplicate interface name \"I\"",
       [](Sample& s) { s.interfaces = {s.klass("I"), s.klass("I")}; }},
      {"Illegal field modifiers", [](Sample& s) { s.field(kFinal | kVolatile, "f", "I"); }},
      {"has illegal signature \"V\"", [](Sample& s) { s.field(0, "f", "V"); }},
      {"Duplicate field name \"f\"",
       [](Sample& s) { s.field(0, "f", "I"), s.field(kStatic, "f", "I"); }},
      {"Inconsistent constant value type",
       [](Sample& s) { s.field(kStatic, "f", "I", {s.attribute("ConstantValue", s.self)}); }},
      {"Illegal method name \"<m>\"", [](Sample& s) { s.method(kNative, "<m>", "()V"); }},
      {"has illegal signature \"()I\"", [](Sample& s) { s.method(0, "<init>", "()I"); }},
      {"has illegal modifiers: 0x402",
       [](Sample& s) { s.method(kAbstract | kPrivate, "m", "()V"); }},
      {"<clinit> is not static", [](Sample& s) { s.method(0, "<clinit>", "()V"); }},
      {"Too many arguments",
       [](Sample& s) { s.method(kNative, "m", "(I" + std::string(127, 'J') + ")V"); }},
      {"Absent Code attribute", [](Sample& s) { s.method(0, "m", "()V"); }},
      {"Code attribute in native", [](Sample& s) { s.method(kNative, "m", "()V", {s.code()}); }},
      {"Multiple Code attributes",
       [](Sample& s) { s.method(0, "m", "()V", {s.code(), s.code()}); }},
      {"can't fit into locals", [](Sample& s) { s.method(0, "m", "(JJ)V", {s.code()}); }},
      {"Illegal exception table range",
       [](Sample& s) { s.method(0, "m", "()V", {s.code({u2(0) + u2(3) + u4(0)})}); }},
      {"Wrong NestHost attribute length", [](Sample& s) { s.add("NestHost", ""); }},
      {"Conflicting NestHost and NestMembers",
       [](Sample& s) { s.add("NestHost", s.super), s.add("NestMembers", table({})); }},
      {"both outer and inner",
       [](Sample& s) { s.add("InnerClasses", table({s.self + s.self + u4(0)})); }},
      {"Record attribute has wrong length", [](Sample& s) { s.add("Record", u2(1)); }},
  };
  REQUIRE(complaintAbout(Sample().bytes()) == "accepted");
  for (const auto& fault : faults) {
    Sample sample;
    fault.second(sample);
    CHECK(doctest::String(complaintAbout(sample.bytes()).c_str()) ==
          doctest::Contains(fault.first));
  }
}

TEST_CASE("an old class file keeps its old rules") {
  Sample s;
  s.major = 45;
  s.access = kInterface;
  s.method(kNative, "<clinit>", "()V", {s.code()});
  s.add("NestHost", "not checked");
  const std::vector<uint8_t> bytes = s.bytes();
  REQUIRE(complaintAbout(bytes) == "accepted");
  const auto file = parseClassFile(bytes, "", Trust::Untrusted).value();
  CHECK(file.access == (kInterface | kAbstract));
  CHECK(file.methods.at(0).access == kStatic);
  CHECK_FALSE(file.attributes.find(file.pool(), "NestHost"));
}

TEST_CASE("a class file that is cut short or too long is refused, even if trusted") {
  std::vector<uint8_t> bytes = richClass();
  for (auto end = bytes.begin(); end != bytes.end(); ++end) {
    const std::vector<uint8_t> cut(bytes.begin(), end);
    REQUIRE(complaintAbout(cut, Trust::Trusted) == "Truncated class file");
  }
  bytes.push_back(0);
  CHECK(complaintAbout(bytes, Trust::Trusted) == "Extra bytes at the end of class file p/A");
}

TEST_CASE("a mutated class file is refused, or is safe to read") {
  const std::vector<uint8_t> original = richClass();
  std::mt19937 random(1);
  constexpr int kMutants = 50'000;
  int accepted = 0;
  for (int mutant = 0; mutant < kMutants; ++mutant) {
    std::vector<uint8_t> bytes = original;
    for (int changes = 1 + mutant % 3; changes > 0; --changes) {
      const uint32_t change = random() % 2 == 0 ? 1U << random() % 8 : random();
      bytes[random() % bytes.size()] ^= change;
    }
    if (const auto file = parseClassFile(bytes, "", Trust::Untrusted)) {
      ++accepted;
      REQUIRE_MESSAGE(readsSafely(*file), "mutant ", mutant);
    }
  }
  CHECK(accepted > kMutants / 20);
  CHECK(accepted < kMutants / 2);
}

TEST_CASE("modified UTF-8 has no zero bytes, and no long or overlong forms") {
  const Syntax syntax{kJava17};
  for (const char* text : {"", "plain text, longer than a word", "\xc0\x80", "\xed\xa0\x80"}) {
    CHECK(syntax.isModifiedUtf8(text));
  }
  for (const char* text : {"\x80", "12345678\xc3", "\xe2\x82", "\xf0\x9f\x98\x80", "\xc1\x81"}) {
    CHECK_FALSE(syntax.isModifiedUtf8(text));
  }
  CHECK_FALSE(
      syntax.isModifiedUtf8({"1234\0"
                             "5678",
                             9}));
  CHECK(Syntax{kJava1}.isModifiedUtf8("\xc1\x81"));
}

TEST_CASE("names had to be identifiers before Java 5") {
  CHECK(Syntax{kJava5}.isMethodName("1 + 1"));
  CHECK_FALSE(Syntax{kJava4}.isMethodName("a-b"));
  CHECK_FALSE(Syntax{kJava4}.isFieldName("1st"));
  CHECK(Syntax{kJava5}.isFieldName("<f>"));
  for (const char* name : {"", "/a", "a/", "a//b", "a;", "[", "[V", "[La"}) {
    CHECK(Syntax{kJava5}.classNameFlaw(name) == Flaw::Malformed);
  }
}

TEST_CASE("descriptors split, and read as source code") {
  const MethodDescriptor parts = splitMethodDescriptor("(I[[JLa)b;[La;)[Z");
  CHECK(parts.parameters == std::vector<std::string_view>{"I", "[[J", "La)b;", "[La;"});
  CHECK(parts.result == "[Z");
  CHECK(sourceTypeName("[[Ljava/lang/String;") == "java.lang.String[][]");
  CHECK(sourceTypeName("V") == "void");
  for (const char first : std::string_view("ZCFDBSIJV")) {
    CHECK(primitiveDescriptor(basicTypeOf(first)) == first);
  }
}

}  // namespace
}  // namespace tazza::classfile
