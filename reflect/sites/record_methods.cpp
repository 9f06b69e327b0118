// A record's toString, hashCode and equals, as java.lang.runtime.ObjectMethods defines them. They
// read the fields, not the accessors.
#include <algorithm>

#include "reflect/boxing.h"
#include "reflect/linker.h"
#include "reflect/sites/concatenation.h"
#include "vm/core/classes/loader.h"
#include "vm/core/classes/resolution.h"
#include "vm/core/heap/strings.h"
#include "vm/core/known.h"
#include "vm/core/library.h"

namespace tazza::reflect {
namespace {

using classfile::Bytecode;

constexpr std::string_view kObjects = "java/util/Objects";
constexpr size_t kFirstGetter = 2;  // After the class and the names.
constexpr size_t kMostComponents = 255;
constexpr int16_t kHashMultiplier = 31;

struct Component {
  const Field* field;
  Class* type;
};
using Components = std::vector<Component>;

std::optional<Components> resolveComponents(const Site& site) {
  const classfile::ConstantPool& pool = site.caller->pool;
  if (site.arguments.size() > kFirstGetter + kMostComponents) return std::nullopt;
  Components components;
  for (size_t position = kFirstGetter; position < site.arguments.size(); ++position) {
    const uint16_t getter = site.argument(position, classfile::Tag::MethodHandle);
    if (getter == 0 || pool.referenceKind(getter) != classfile::ReferenceKind::GetField) {
      return std::nullopt;
    }
    const uint16_t member = pool.referenceIndex(getter);
    const Field* field = resolveField(site.thread, site.caller, member);
    if (field == nullptr || field->is(kStatic) || field->holder != site.caller ||
        resolvedClassOrNull(site.caller, pool.first(member)) != site.caller) {
      return std::nullopt;
    }
    Class* type = resolveDescriptor(site.thread, site.caller, field->descriptor->text());
    if (type == nullptr) return std::nullopt;
    components.push_back({field, type});
  }
  return components;
}

void assembleHashCode(SiteCode& code, Local self, const Components& components) {
  code.pushInt(0);
  for (const auto& [field, type] : components) {
    code.pushInt(kHashMultiplier);
    code.emit(Bytecode::imul, -1);
    code.load(self);
    code.getField(field);
    if (type->isPrimitive()) {
      code.callLibrary(wrapperName(type->type), "hashCode", "(" + type->descriptor() + ")I");
    } else {
      code.callLibrary(kObjects, "hashCode", "(Ljava/lang/Object;)I");
    }
    code.emit(Bytecode::iadd, -1);
  }
  code.returnValue(BasicType::Int);
}

// Pops two values.
void jumpIfDifferent(SiteCode& code, BasicType type, SiteCode::Label& label) {
  switch (type) {
    case BasicType::Reference:
      code.callLibrary(kObjects, "equals", "(Ljava/lang/Object;Ljava/lang/Object;)Z");
      return code.jump(Bytecode::ifeq, -1, label);
    case BasicType::Long: code.emit(Bytecode::lcmp, -3); break;
    case BasicType::Float: code.callLibrary(wrapperName(type), "compare", "(FF)I"); break;
    case BasicType::Double: code.callLibrary(wrapperName(type), "compare", "(DD)I"); break;
    default: return code.jump(Bytecode::if_icmpne, -2, label);
  }
  code.jump(Bytecode::ifne, -1, label);
}

void assembleEquals(SiteCode& code, Local self, const Components& components) {
  const Local other = code.declare(known::Object);
  SiteCode::Label equal;
  SiteCode::Label different;
  code.load(self);
  code.load(other);
  code.jump(Bytecode::if_acmpeq, -2, equal);
  code.load(other);
  code.emit(Bytecode::instanceof, 0, code.holder.entryFor(self.klass));
  code.jump(Bytecode::ifeq, -1, different);
  code.load(other);
  code.cast(other.klass, self.klass);
  const Local peer = code.save(self.klass);
  // Last to first, as the library happens to: a component's own `equals` can tell.
  std::for_each(components.rbegin(), components.rend(), [&](const Component& component) {
    for (const Local record : {self, peer}) {
      code.load(record);
      code.getField(component.field);
    }
    jumpIfDifferent(code, component.field->type, different);
  });
  for (const SiteCode::Label* outcome : {&equal, &different}) {
    code.place(*outcome);
    code.pushInt(outcome == &equal ? 1 : 0);
    code.returnValue(BasicType::Boolean);
  }
}

// `names` has semicolons between them. False if they do not match the components.
bool assembleToString(SiteCode& code, Local self, const Components& components,
                      std::string_view names) {
  Thread& thread = code.holder.thread;
  const Value simpleName =
      callJava(thread, libraryMethod(known::Class, "getSimpleName", "()Ljava/lang/String;"),
               self.klass->mirror.object);
  if (thread.hasException()) return false;
  std::string text = toUtf8(simpleName.asObject()) + "[";
  // The library makes a format string of these, without escaping them.
  if (const std::string all = text + std::string(names);
      all.contains('%') || all.size() >= UINT16_MAX) {
    return false;
  }
  std::vector<Piece> pieces;
  for (const auto& [field, type] : components) {
    const std::string_view name = names.substr(0, names.find(';'));
    if (name.empty()) return false;
    names.remove_prefix(std::min(name.size() + 1, names.size()));
    pieces.emplace_back(text.append(name).append("="));
    text = ", ";
    code.load(self);
    code.getField(field);
    const bool isObject = !type->isPrimitive() && type != known::String;
    if (isObject) code.callLibrary(kObjects, "toString", "(Ljava/lang/Object;)Ljava/lang/String;");
    pieces.emplace_back(code.save(isObject ? known::String : type));
  }
  pieces.emplace_back(components.empty() ? text + "]" : "]");
  concatenate(code, std::move(pieces));
  code.returnValue(BasicType::Reference);
  return names.empty();
}

}  // namespace

LinkedCall* linkRecordMethod(const Site& site) {
  Class* record = site.classArgument(0);
  const std::optional<std::string_view> names = site.stringArgument(1);
  if (record != site.caller || record->isInterface() || !names) return nullptr;
  const std::optional<Components> components = resolveComponents(site);
  if (!components) return nullptr;

  const auto is = [&](std::string_view name, const std::vector<Class*>& parameters,
                      const Class* result) {
    return site.name == name && site.type.parameters == parameters && site.type.result == result;
  };
  SiteClass holder(site, "Record");
  SiteCode code(holder);
  const Local self = code.declare(record);
  if (is("hashCode", {record}, primitiveClass(BasicType::Int))) {
    assembleHashCode(code, self, *components);
  } else if (is("equals", {record, known::Object}, primitiveClass(BasicType::Boolean))) {
    assembleEquals(code, self, *components);
  } else if (!is("toString", {record}, known::String) ||
             !assembleToString(code, self, *components, *names)) {
    return nullptr;
  }
  holder.addTarget(site.type.descriptor, code);
  return holder.define();
}

}  // namespace tazza::reflect
