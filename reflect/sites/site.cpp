#include "reflect/sites/site.h"

#include "reflect/linker.h"
#include "vm/core/classes/loader.h"
#include "vm/core/classes/resolution.h"

namespace tazza::reflect {
namespace {

using classfile::Tag;

struct KnownBootstrap {
  std::string_view owner;
  std::string_view name;
  std::string_view descriptorEnd;  // What follows the lookup and the name.
  LinkedCall* (*link)(const Site& site);
};

constexpr std::string_view kDescriptorStart =
    "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;";

constexpr KnownBootstrap kKnownBootstraps[] = {
    {"java/lang/invoke/LambdaMetafactory", "metafactory",
     "Ljava/lang/invoke/MethodType;Ljava/lang/invoke/MethodType;Ljava/lang/invoke/MethodHandle;"
     "Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/CallSite;",
     linkLambda},
    {"java/lang/invoke/LambdaMetafactory", "altMetafactory",
     "Ljava/lang/invoke/MethodType;[Ljava/lang/Object;)Ljava/lang/invoke/CallSite;",
     linkAlternativeLambda},
    {"java/lang/invoke/StringConcatFactory", "makeConcatWithConstants",
     "Ljava/lang/invoke/MethodType;Ljava/lang/String;[Ljava/lang/Object;)"
     "Ljava/lang/invoke/CallSite;",
     linkConcatenation},
    {"java/lang/runtime/ObjectMethods", "bootstrap",
     "Ljava/lang/invoke/TypeDescriptor;Ljava/lang/Class;Ljava/lang/String;"
     "[Ljava/lang/invoke/MethodHandle;)Ljava/lang/Object;",
     linkRecordMethod},
};

// By name alone, since only the JDK defines classes under java/.
const KnownBootstrap* recognize(const classfile::ConstantPool& pool, uint16_t handle) {
  const uint16_t method = pool.referenceIndex(handle);
  const std::string_view descriptor = pool.utf8(pool.descriptorIndex(method));
  if (pool.referenceKind(handle) != classfile::ReferenceKind::InvokeStatic ||
      pool.tag(method) != Tag::Methodref || !descriptor.starts_with(kDescriptorStart)) {
    return nullptr;
  }
  for (const KnownBootstrap& known : kKnownBootstraps) {
    if (pool.utf8(pool.nameIndex(method)) == known.name &&
        pool.className(pool.first(method)) == known.owner &&
        descriptor.substr(kDescriptorStart.size()) == known.descriptorEnd) {
      return &known;
    }
  }
  return nullptr;
}

}  // namespace

std::optional<MethodShape> Site::resolveShape(std::string_view descriptor) const {
  const classfile::MethodDescriptor parts = classfile::splitMethodDescriptor(descriptor);
  MethodShape shape{descriptor, {}, nullptr};
  for (const std::string_view parameter : parts.parameters) {
    shape.parameters.push_back(resolveDescriptor(thread, caller, parameter));
    if (shape.parameters.back() == nullptr) return std::nullopt;
  }
  shape.result = resolveDescriptor(thread, caller, parts.result);
  if (shape.result == nullptr) return std::nullopt;
  return shape;
}

uint16_t Site::argument(size_t position, Tag tag) const {
  const bool isPresent =
      position < arguments.size() && caller->pool.tag(arguments[position]) == tag;
  return isPresent && !thread.hasException() ? arguments[position] : 0;
}

std::optional<int32_t> Site::intArgument(size_t position) const {
  const uint16_t index = argument(position, Tag::Integer);
  if (index == 0) return std::nullopt;
  return static_cast<int32_t>(caller->pool.bits32(index));
}

std::optional<std::string_view> Site::stringArgument(size_t position) const {
  const uint16_t index = argument(position, Tag::String);
  if (index == 0) return std::nullopt;
  return caller->pool.utf8(caller->pool.first(index));
}

std::optional<MethodShape> Site::shapeArgument(size_t position) const {
  const uint16_t index = argument(position, Tag::MethodType);
  return index != 0 ? resolveShape(caller->pool.utf8(caller->pool.first(index))) : std::nullopt;
}

Class* Site::classArgument(size_t position) const {
  const uint16_t index = argument(position, Tag::Class);
  return index != 0 ? resolveClass(thread, caller, index) : nullptr;
}

LinkedCall* linkWithoutBootstrap(Thread& thread, Class* caller, uint16_t index) {
  const classfile::ConstantPool& pool = caller->pool;
  const classfile::BootstrapMethod bootstrap = classfile::bootstrapMethod(
      *caller->attributes.find(pool, "BootstrapMethods"), pool.first(index));
  const KnownBootstrap* known = recognize(pool, bootstrap.handle);
  if (known == nullptr) return nullptr;
  // A program's own loader may hide the bootstrap method's class.
  const uint16_t owner = pool.first(pool.referenceIndex(bootstrap.handle));
  if (caller->loader->kind == LoaderKind::Custom && !resolveClass(thread, caller, owner)) {
    return nullptr;
  }
  Site site{thread, caller, pool.utf8(pool.nameIndex(index)), {}, bootstrap.arguments};
  std::optional<MethodShape> type = site.resolveShape(pool.utf8(pool.descriptorIndex(index)));
  if (!type) return nullptr;
  site.type = std::move(*type);
  const HandleScope scope(thread);
  return known->link(site);
}

}  // namespace tazza::reflect
