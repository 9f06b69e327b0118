// Any bytes as a class file. If they pass the format checks, every view that trusts those checks
// must stay within the bytes, and the verifier must reach a verdict on every method.
#include "classfile/class_file.h"

#include "classfile/attributes.h"
#include "classfile/descriptor.h"
#include "classfile/verifier/verifier.h"

using namespace tazza;
using namespace tazza::classfile;

namespace {

// Mostly agrees, so that the verifier goes on. The names alone decide, so a finding repeats.
class MadeUpHierarchy final : public Hierarchy {
 public:
  std::optional<bool> isInterface(std::string_view name) override {
    return answer(name, name.ends_with("able"));
  }
  std::optional<bool> isSubclass(std::string_view name, std::string_view /*ancestor*/) override {
    return answer(name, !name.ends_with('!'));
  }
  std::optional<bool> isProtectedElsewhere(const MemberReference& member) override {
    return answer(member.owner, member.name == "clone");
  }
  bool declaresField(const MemberReference& field) override { return !field.name.ends_with('!'); }
  bool isDirectSuperinterface(std::string_view name) override { return !name.ends_with('!'); }

 private:
  static std::optional<bool> answer(std::string_view name, bool ifLoaded) {
    return name.ends_with('?') ? std::nullopt : std::optional(ifLoaded);
  }
};

// Touches every byte, for the sanitizer to see.
void read(std::string_view text) {
  [[maybe_unused]] const volatile size_t hash = std::hash<std::string_view>()(text);
}

void readClassList(const ConstantPool& pool, Attributes attributes, std::string_view name) {
  if (const auto body = attributes.find(pool, name)) {
    const IndexList list{body->data()};
    for (size_t index = 0; index < list.size(); ++index) read(pool.className(list[index]));
  }
}

void readDeclarations(const ClassFile& file) {
  const ConstantPool pool = file.pool();
  for (const uint16_t interface : file.interfaces) read(pool.className(interface));
  for (const Member& field : file.fields) read(sourceTypeName(pool.utf8(field.descriptorIndex)));
  readClassList(pool, file.attributes, "NestMembers");
  readClassList(pool, file.attributes, "PermittedSubclasses");
  if (const auto body = file.attributes.find(pool, "InnerClasses")) {
    for (const InnerClass& entry : innerClasses(*body, file.majorVersion)) {
      read(pool.className(entry.inner));
    }
  }
  if (const auto body = file.attributes.find(pool, "Record")) {
    for (const Member& component : recordComponents(*body)) read(pool.utf8(component.nameIndex));
  }
  for (uint16_t index = 1; index < pool.count; ++index) {
    if (pool.tag(index) == Tag::Dynamic || pool.tag(index) == Tag::InvokeDynamic) {
      const Bytes body = file.attributes.find(pool, "BootstrapMethods").value();
      const uint16_t handle = bootstrapMethod(body, pool.first(index)).handle;
      read(pool.utf8(pool.nameIndex(pool.referenceIndex(handle))));
    }
  }
}

void verifyMethods(const ClassFile& file) {
  const ConstantPool pool = file.pool();
  const ClassToVerify owner{pool, file.majorVersion, pool.className(file.thisClass),
                            file.superClass != 0 ? pool.className(file.superClass) : ""};
  MadeUpHierarchy hierarchy;
  for (const Member& method : file.methods) {
    const std::string_view descriptor = pool.utf8(method.descriptorIndex);
    read(splitMethodDescriptor(descriptor).result);
    readClassList(pool, method.attributes, "Exceptions");
    if (const auto body = method.attributes.find(pool, "Code")) {
      const CodeAttribute code(*body);
      code.lineNumber(pool, INT32_MAX);
      if (file.majorVersion >= kJava6) {  // Older classes go to the JDK's verifier.
        const bool isStatic = (method.access & kStatic) != 0;
        verifyMethod(owner, {pool.utf8(method.nameIndex), descriptor, isStatic, code}, hierarchy);
      }
    }
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (const auto file = parseClassFile({data, size}, "", Trust::Untrusted)) {
    readDeclarations(*file);
    verifyMethods(*file);
  }
  return 0;
}
