// For all but the call sites of sites/site.h (JVMS 5.4.3.5 and 5.4.3.6), the VM turns the pool's
// entries into objects and hands them to MethodHandleNatives. For a call, Java answers with a
// static method and an appendix, so that to both tiers a linked site is an ordinary static call.
#include "reflect/linker.h"

#include "classfile/attributes.h"
#include "reflect/boxing.h"
#include "reflect/library.h"
#include "reflect/member_names.h"
#include "reflect/results.h"
#include "reflect/sites/site.h"
#include "vm/core/activity.h"
#include "vm/core/classes/access.h"
#include "vm/core/classes/errors.h"
#include "vm/core/classes/initialization.h"
#include "vm/core/classes/resolution.h"
#include "vm/core/classes/unloading.h"
#include "vm/core/events.h"
#include "vm/core/flags.h"
#include "vm/core/heap/strings.h"
#include "vm/core/threads/stack_walker.h"

namespace tazza::reflect {
namespace {

using classfile::ReferenceKind;
using classfile::Tag;

// Turns one class's pool entries into objects. Once a step has thrown, the later ones do nothing,
// so a caller gathers all the arguments of an upcall and then asks `failed` once.
class Linker {
 public:
  Linker(Thread& thread, Class* caller)
      : thread_(thread), scope_(thread), caller_(caller), pool_(caller->pool) {}

  LinkedCall* callSite(uint16_t index) {
    const auto [bootstrap, name, type, arguments] = bootstrapCall(index);
    const Handle<Array> appendix = newAppendixBox();
    if (failed()) return nullptr;
    return linkedCall(library::MethodHandleNatives_linkCallSite.call(
                          thread_, caller_, index, bootstrap, name, type, arguments, appendix),
                      appendix);
  }

  LinkedCall* handleCall(uint16_t index) {
    const Method* method = resolveMethod(thread_, caller_, index);
    const Handle<Object> name = nameOf(index);
    const Handle<Object> type = typeOf(index);
    const Handle<Array> appendix = newAppendixBox();
    if (failed()) return nullptr;
    const auto kind = static_cast<int32_t>(ReferenceKind::InvokeVirtual);
    return linkedCall(library::MethodHandleNatives_linkMethod.call(
                          thread_, caller_, kind, method->holder, name, type, appendix),
                      appendix);
  }

  Object* dynamicConstant(uint16_t index) {
    const auto [bootstrap, name, type, arguments] = bootstrapCall(index);
    if (failed()) return nullptr;
    return library::MethodHandleNatives_linkDynamicConstant.call(thread_, caller_, index, bootstrap,
                                                                 name, type, arguments);
  }

  Object* methodHandle(uint16_t index) {
    const ReferenceKind kind = pool_.referenceKind(index);
    const uint16_t member = pool_.referenceIndex(index);
    Class* owner = resolveClass(thread_, caller_, pool_.first(member));
    if (owner == nullptr || (kind >= ReferenceKind::InvokeVirtual && !checkMethod(kind, member))) {
      return nullptr;
    }
    const Handle<Object> name = nameOf(member);
    const Handle<Object> type = typeOf(member);
    if (failed()) return nullptr;
    return library::MethodHandleNatives_linkMethodHandleConstant.call(
        thread_, caller_, static_cast<int32_t>(kind), owner, name, type);
  }

  Object* methodType(std::string_view descriptor) {
    const classfile::MethodDescriptor parts = classfile::splitMethodDescriptor(descriptor);
    const Handle<Array> parameters = thread_.handle(
        buildArray(thread_, known::Class, parts.parameters.size(),
                   [&](size_t index) { return mirrorOf(classOf(parts.parameters[index])); }));
    const Class* result = parameters ? classOf(parts.result) : nullptr;
    if (result == nullptr) return nullptr;
    return library::MethodHandleNatives_findMethodHandleType.call(thread_, result, parameters);
  }

 private:
  struct BootstrapCall {
    Handle<Object> method;
    Handle<Object> name;
    Handle<Object> type;
    Handle<Array> arguments;  // Null if there are none.
  };

  bool failed() const { return thread_.hasException(); }

  template <typename Make>
  auto step(Make make) {
    return thread_.handle(failed() ? nullptr : make());
  }

  // Java resolves the method again, but would not fail as an instruction does.
  bool checkMethod(ReferenceKind kind, uint16_t index) {
    const Method* method = resolveMethod(thread_, caller_, index);
    if (method == nullptr) return false;
    const bool wantsStatic = kind == ReferenceKind::InvokeStatic;
    return method->is(kStatic) == wantsStatic ||
           fail(thread_, kIncompatibleClassChangeError,
                {wantsStatic ? "Expected static" : "Expecting non-static", " method '",
                 method->sourceName(), "'"});
  }

  Class* classOf(std::string_view descriptor) {
    return resolveDescriptor(thread_, caller_, descriptor);
  }

  Handle<Object> nameOf(uint16_t index) {
    return step([&] { return internString(thread_, pool_.utf8(pool_.nameIndex(index))); });
  }

  // A MethodType, or the Class of a field or a dynamic constant.
  Handle<Object> typeOf(uint16_t index) {
    const std::string_view descriptor = pool_.utf8(pool_.descriptorIndex(index));
    return step([&] {
      return descriptor.front() == '(' ? methodType(descriptor) : mirrorOf(classOf(descriptor));
    });
  }

  Object* loadableConstant(uint16_t index) {
    const auto narrow = [&] { return static_cast<int32_t>(pool_.bits32(index)); };
    const auto wide = [&] { return static_cast<int64_t>(pool_.bits64(index)); };
    switch (pool_.tag(index)) {
      case Tag::Integer: return box(thread_, BasicType::Int, narrow());
      case Tag::Float: return box(thread_, BasicType::Float, narrow());
      case Tag::Long: return box(thread_, BasicType::Long, wide());
      case Tag::Double: return box(thread_, BasicType::Double, wide());
      default:
        const Root* constant = resolveConstant(thread_, caller_, index);
        return constant != nullptr ? constant->object : nullptr;
    }
  }

  // Even a lone argument goes in an array: by itself, a null or an array would be misread.
  BootstrapCall bootstrapCall(uint16_t index) {
    const classfile::BootstrapMethod bootstrap = classfile::bootstrapMethod(
        *caller_->attributes.find(pool_, "BootstrapMethods"), pool_.first(index));
    const auto arguments = [&]() -> Array* {
      if (bootstrap.arguments.size() == 0) return nullptr;
      return buildArray(thread_, known::Object, bootstrap.arguments.size(),
                        [&](size_t at) { return loadableConstant(bootstrap.arguments[at]); });
    };
    return {step([&] { return loadableConstant(bootstrap.handle); }), nameOf(index), typeOf(index),
            step(arguments)};
  }

  Handle<Array> newAppendixBox() {
    return step([&] { return newArrayOf(thread_, known::Object, 1); });
  }

  LinkedCall* linkedCall(Object* memberName, Handle<Array> appendixBox) {
    if (failed()) return nullptr;
    auto* target = targetOf<Method>(memberName);
    Loader& loader = *caller_->loader;
    keepLoaded(loader, target->holder);
    if (!ensureInitialized(thread_, target->holder)) return nullptr;
    Object* appendix = appendixBox->at(0);
    return loader.arena.make<LinkedCall>(target,
                                         appendix != nullptr ? newRoot(loader, appendix) : nullptr);
  }

  Thread& thread_;
  HandleScope scope_;
  Class* caller_;
  const classfile::ConstantPool& pool_;
};

void publishLink(Thread& thread, uint16_t index, const LinkedCall* call, bool byVm) {
  StackWalker walker(thread);
  walker.next();
  const Object* extra = call == nullptr             ? thread.exception
                        : call->appendix != nullptr ? call->appendix->object
                                                    : nullptr;
  events::publish(events::CallSiteLinked{{walker.method, walker.bci},
                                         index,
                                         byVm,
                                         call != nullptr ? call->target : nullptr,
                                         extra != nullptr ? extra->klass() : nullptr});
}

}  // namespace

Class* resolveDescriptor(Thread& thread, Class* caller, std::string_view descriptor) {
  Class* klass = loadClassOfDescriptor(thread, *caller->loader, descriptor);
  return klass != nullptr && checkAccess(thread, caller, klass) ? klass : nullptr;
}

LinkedCall* linkCallSite(Thread& thread, Class* caller, uint16_t index) {
  const ActivityTimer timer(Activity::Linking);
  LinkedCall* call =
      flags.LinkCallSitesInVM ? linkWithoutBootstrap(thread, caller, index) : nullptr;
  const bool byVm = call != nullptr || thread.hasException();
  if (!byVm) call = Linker(thread, caller).callSite(index);
  if (events::wanted()) publishLink(thread, index, call, byVm);
  return call;
}

LinkedCall* linkHandleCall(Thread& thread, Class* caller, uint16_t index) {
  const ActivityTimer timer(Activity::Linking);
  return Linker(thread, caller).handleCall(index);
}

Object* linkConstant(Thread& thread, Class* caller, uint16_t index) {
  Linker linker(thread, caller);
  switch (caller->pool.tag(index)) {
    case Tag::MethodType: return linker.methodType(caller->pool.utf8(caller->pool.first(index)));
    case Tag::MethodHandle: return linker.methodHandle(index);
    default: return linker.dynamicConstant(index);
  }
}

}  // namespace tazza::reflect
