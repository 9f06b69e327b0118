// Signature-polymorphic methods (JVMS 2.9.3). The library builds all of java.lang.invoke on five of
// them, the linkers, which call their target with no check of types. Each descriptor that one is
// called with gets a Method, so that both tiers treat the call like any other.
#include <algorithm>

#include "vm/core/classes/class_lock.h"
#include "vm/core/classes/metadata.h"
#include "vm/core/classes/resolution.h"
#include "vm/core/intrinsics.h"
#include "vm/core/known.h"

namespace tazza {
namespace {

constexpr std::pair<std::string_view, Intrinsic> kLinkers[] = {
    {"invokeBasic", Intrinsic::InvokeBasic},         {"linkToStatic", Intrinsic::LinkToStatic},
    {"linkToSpecial", Intrinsic::LinkToSpecial},     {"linkToVirtual", Intrinsic::LinkToVirtual},
    {"linkToInterface", Intrinsic::LinkToInterface},
};

const Symbol* nameOfLinker(Intrinsic intrinsic) {
  return intern(std::find_if(std::begin(kLinkers), std::end(kLinkers), [&](const auto& linker) {
                  return linker.second == intrinsic;
                })->first);
}

std::string erasedType(BasicType type) {
  if (type == BasicType::Reference) {
    return "Ljava/lang/Object;";
  }
  return {classfile::primitiveDescriptor(kindOf(type) == Kind::Int ? BasicType::Int : type)};
}

const Symbol* erasedDescriptor(const Signature& signature) {
  std::string text = "(";
  for (const BasicType parameter : signature.parameters) {
    text += erasedType(parameter);
  }
  return intern(text + ")" + erasedType(signature.result));
}

Method* newLinkerMethod(Intrinsic intrinsic, const Symbol* name, const Symbol* descriptor) {
  auto* method = bootLoader().arena.make<Method>();
  method->holder = known::MethodHandle;
  method->name = name;
  method->access = kFinal | kSynthetic | (intrinsic == Intrinsic::InvokeBasic ? 0 : kStatic);
  method->annotations = kHidden | kLambdaFormCompiled;
  method->intrinsic = intrinsic;
  method->setDescriptor(descriptor);
  return method;
}

}  // namespace

bool isSignaturePolymorphic(const Method* method) {
  return (method->holder == known::MethodHandle || method->holder == known::VarHandle) &&
         method->is(kNative) && method->is(kVarargs) &&
         method->descriptor->text().starts_with("([Ljava/lang/Object;)");
}

Intrinsic linkerNamed(std::string_view name) {
  for (const auto& [linkerName, intrinsic] : kLinkers) {
    if (linkerName == name) {
      return intrinsic;
    }
  }
  return Intrinsic::None;
}

Method* linkerMethod(Intrinsic intrinsic, std::string_view descriptor) {
  const Symbol* name = nameOfLinker(intrinsic);
  const Symbol* erased = erasedDescriptor(intern(descriptor)->signature());
  const uint32_t hash = memberHash(name, erased);
  HashTable<Method>& table = metadata().linkerMethods;

  const std::lock_guard lock(classLock);
  Method* method = table.find(hash, [=](const Method* other) {
    return other->name == name && other->descriptor == erased;
  });
  if (method == nullptr) {
    method = newLinkerMethod(intrinsic, name, erased);
    table.insert(bootLoader().arena, hash, method);
  }
  return method;
}

}  // namespace tazza
