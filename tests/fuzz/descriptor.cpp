// Any text as a name or a descriptor. What the syntax accepts, the code that trusts it must split
// into the same parts.
#include "classfile/descriptor.h"

#include <cassert>

#include "classfile/class_file.h"
#include "classfile/syntax.h"

using namespace tazza::classfile;

namespace {

void checkType(const Syntax& syntax, std::string_view type) {
  assert(syntax.fieldDescriptorFlaw(type) == Flaw::None);
  assert(sourceTypeName(type).ends_with("[]") || !type.starts_with('['));
}

void checkMethod(const Syntax& syntax, std::string_view descriptor, int slots) {
  const MethodDescriptor parts = splitMethodDescriptor(descriptor);
  std::string joined = "(";
  for (const std::string_view parameter : parts.parameters) {
    checkType(syntax, parameter);
    slots -= slotsOf(basicTypeOf(parameter.front()));
    joined += parameter;
  }
  assert(slots == 0 && joined + ')' + std::string(parts.result) == descriptor);
  if (parts.result != "V") checkType(syntax, parts.result);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  for (const Syntax syntax : {Syntax{kJava1}, Syntax{kJava4}, Syntax{kNewestVersion}}) {
    if (!syntax.isModifiedUtf8(text)) continue;
    assert(!syntax.isMethodName(text) || text.starts_with('<') || syntax.isFieldName(text));
    const bool isArray = syntax.classNameFlaw(text) == Flaw::None && text.starts_with('[');
    if (isArray || syntax.fieldDescriptorFlaw(text) == Flaw::None) checkType(syntax, text);
    if (int slots = 0; syntax.methodDescriptorFlaw(text, slots) == Flaw::None) {
      checkMethod(syntax, text, slots);
    }
  }
  return 0;
}
