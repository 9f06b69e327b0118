#include "reflect/sites/site_class.h"

#include <algorithm>

#include "vm/core/classes/initialization.h"
#include "vm/core/classes/loader.h"
#include "vm/core/classes/resolution.h"
#include "vm/core/known.h"
#include "vm/core/library.h"

namespace tazza::reflect {
namespace {

using classfile::Bytecode;
using classfile::Tag;

constexpr std::string_view kTargetName = "<target>";  // No interface method can have this name.

std::string nameBeside(const Class* caller, std::string_view suffix) {
  constexpr size_t kLongestStem = UINT16_MAX - 64;
  std::string name(caller->name->text());
  if (caller->isHidden) name[name.rfind('+')] = '_';
  return name.substr(0, kLongestStem).append("$$").append(suffix);
}

}  // namespace

SiteClass::SiteClass(const Site& site, std::string_view suffix)
    : ClassAssembler(kFinal | kSuper | kSynthetic, nameBeside(site.caller, suffix),
                     "java/lang/Object"),
      thread(site.thread),
      caller_(site.caller) {}

template <typename MakeEntry>
uint16_t SiteClass::bind(const void* resolved, MakeEntry makeEntry) {
  for (const Binding& binding : bindings_) {
    if (binding.resolved == resolved) return binding.index;
  }
  const uint16_t index = makeEntry();
  bindings_.push_back({resolved, index});
  return index;
}

uint16_t SiteClass::entryFor(const Class* klass) {
  return bind(klass, [&] { return classEntry(klass->name->text()); });
}

uint16_t SiteClass::entryFor(const Class* owner, const Method* method) {
  return bind(method, [&] {
    return memberEntry(owner->isInterface() ? Tag::InterfaceMethodref : Tag::Methodref,
                       entryFor(owner), method->name->text(), method->descriptor->text());
  });
}

uint16_t SiteClass::entryFor(const Field* field) {
  return bind(field, [&] {
    return memberEntry(Tag::Fieldref, entryFor(field->holder), field->name->text(),
                       field->descriptor->text());
  });
}

void SiteClass::addTarget(std::string_view descriptor, const classfile::CodeAssembler& code) {
  addMethod(kPrivate | kStatic | kSynthetic, kTargetName, descriptor, code);
}

LinkedCall* SiteClass::define() {
  ClassDefinition definition;
  definition.nestHost = thread.hasException() ? nullptr : nestHostOf(thread, caller_);
  if (definition.nestHost == nullptr) return nullptr;
  const std::vector<uint8_t> bytes = finish();
  definition.bytes = bytes;
  definition.protectionDomain =
      thread.handle(caller_->mirror.object->load(offsets::Class_protectionDomain));
  definition.hidden = true;
  definition.isAssembledByVm = true;
  Class* klass = defineClass(thread, *caller_->loader, definition);
  if (klass == nullptr) return nullptr;
  for (const auto& [resolved, index] : bindings_) klass->resolved[index] = lowAddress(resolved);
  if (!ensureInitialized(thread, klass)) return nullptr;
  const auto isTarget = [](const Method& method) { return method.is(kStatic); };
  Method& target = *std::find_if(klass->methods.begin(), klass->methods.end(), isTarget);
  return klass->loader->arena.make<LinkedCall>(&target, nullptr);
}

std::vector<Local> SiteCode::declare(const std::vector<Class*>& parameters) {
  std::vector<Local> locals;
  locals.reserve(parameters.size());
  for (Class* parameter : parameters) locals.push_back(declare(parameter));
  return locals;
}

Local SiteCode::save(Class* klass) {
  const Local local = declare(klass);
  store(klass->type, local.slot);
  return local;
}

void SiteCode::pushLiteral(std::string_view text) {
  emit(Bytecode::ldc_w, 1, holder.stringEntry(text));
}

void SiteCode::getField(const Field* field) {
  emit(Bytecode::getfield, classfile::slotsOf(field->type) - 1, holder.entryFor(field));
}

void SiteCode::allocate(uint16_t classEntry) {
  emit(Bytecode::new_, 1, classEntry);
  emit(Bytecode::dup, 1);
}

void SiteCode::cast(const Class* from, const Class* to) {
  // An interface type promises nothing, since the verifier does not check it.
  const bool cannotFail = from == to || to == known::Object ||
                          (!to->elementClass()->isInterface() && from->isSubtypeOf(to));
  if (!cannotFail) emit(Bytecode::checkcast, 0, holder.entryFor(to));
}

void SiteCode::call(const Class* owner, const Method* method) {
  const Bytecode kind = method->is(kStatic)       ? Bytecode::invokestatic
                        : method->isConstructor() ? Bytecode::invokespecial
                        : owner->isInterface()    ? Bytecode::invokeinterface
                                                  : Bytecode::invokevirtual;
  invoke(kind, holder.entryFor(owner, method), method->descriptor->text());
}

void SiteCode::callLibrary(std::string_view owner, std::string_view name,
                           std::string_view descriptor) {
  const Class* klass = holder.thread.hasException() ? nullptr : libraryClass(holder.thread, owner);
  if (klass != nullptr) call(klass, libraryMethod(klass, name, descriptor));
}

}  // namespace tazza::reflect
