#include "vm/core/classes/resolution.h"

#include "vm/core/classes/access.h"
#include "vm/core/classes/class_lock.h"
#include "vm/core/classes/constraints.h"
#include "vm/core/classes/errors.h"
#include "vm/core/classes/lookup.h"
#include "vm/core/classes/package_access.h"
#include "vm/core/engine.h"
#include "vm/core/exceptions.h"
#include "vm/core/heap/strings.h"
#include "vm/core/intrinsics.h"
#include "vm/core/known.h"

namespace tazza {

// Failures are rare, so they are on a list beside the pool, whose entries hold only successes.
struct ResolutionFailure {
  uint16_t index;
  Root* error;
  ResolutionFailure* next;
};

namespace {

using classfile::Tag;

constexpr std::string_view kNoSuchMethodError = "java/lang/NoSuchMethodError";

const ResolutionFailure* findFailure(const Class* from, uint16_t index) {
  const ResolutionFailure* failure = from->resolutionFailures.load(std::memory_order_acquire);
  while (failure != nullptr && failure->index != index) {
    failure = failure->next;
  }
  return failure;
}

// Throws what a failed resolution threw, for a later attempt: a copy with a stack trace of its own.
void throwAgain(Thread& thread, Object* error) {
  // Only the library's errors are sure to have the constructor that a copy needs.
  if (!error->klass()->loader->isBoot()) {
    thread.exception = error;
    return;
  }
  const HandleScope scope(thread);
  Object* message = error->load(offsets::Throwable_detailMessage);
  Object* cause = error->load(offsets::Throwable_cause);
  // A Throwable with no cause holds itself.
  throwNew(thread, error->klass()->name->text(), message != nullptr ? toUtf8(message) : "",
           thread.handle(cause != error ? cause : nullptr));
}

// Makes this thread's outcome the entry's, unless the entry has one already: of threads that race,
// all see the first to finish (JVMS 5.4.3). `outcome` is 0 for a failure.
uint32_t settle(Thread& thread, Class* from, uint16_t index, uint32_t outcome) {
  // Anything else, such as a full stack, says nothing about the entry.
  if (thread.hasException() && !thread.exception->klass()->isSubtypeOf(known::LinkageError)) {
    return 0;
  }
  std::unique_lock lock(classLock);
  if (const uint32_t earlier = from->resolved[index].load(std::memory_order_relaxed)) {
    thread.takeException();
    return earlier;
  }
  if (const ResolutionFailure* earlier = findFailure(from, index)) {
    lock.unlock();
    throwAgain(thread, earlier->error->object);
    return 0;
  }
  if (outcome == 0) {
    Loader& loader = *from->loader;
    from->resolutionFailures = loader.arena.make<ResolutionFailure>(
        index, newRoot(loader, thread.exception), from->resolutionFailures.load());
  }
  from->resolved[index].store(outcome, std::memory_order_release);
  return outcome;
}

template <typename T>
T* resolveOnce(Thread& thread, Class* from, uint16_t index, T* (*link)(Thread&, Class*, uint16_t)) {
  uint32_t address = from->resolved[index].load(std::memory_order_acquire);
  if (address == 0) {
    const T* outcome = findFailure(from, index) == nullptr ? link(thread, from, index) : nullptr;
    address = settle(thread, from, index, lowAddress(outcome));
  }
  return fromLowAddress<T>(address);
}

Class* linkClassEntry(Thread& thread, Class* from, uint16_t index) {
  Class* klass = loadClass(thread, *from->loader, from->symbolAt(from->pool.first(index)));
  return klass != nullptr && checkPackageAccess(thread, domainOf(from), *from->loader, klass) &&
                 checkAccess(thread, from, klass)
             ? klass
             : nullptr;
}

// A Fieldref, Methodref or InterfaceMethodref whose class has been resolved, or else is null.
struct MemberEntry {
  MemberEntry(Thread& thread, Class* from, uint16_t index)
      : owner(resolveClass(thread, from, from->pool.first(index))),
        name(from->symbolAt(from->pool.nameIndex(index))),
        descriptor(from->symbolAt(from->pool.descriptorIndex(index))) {}

  Class* owner;
  const Symbol* name;
  const Symbol* descriptor;
};

Field* linkFieldEntry(Thread& thread, Class* from, uint16_t index) {
  const MemberEntry entry(thread, from, index);
  return entry.owner ? resolveField(thread, from, entry.owner, entry.name, entry.descriptor)
                     : nullptr;
}

// HotSpot's words depend on the instruction, which the method's kind gives away.
Thrown throwWrongKindOfOwner(Thread& thread, const MemberEntry& entry) {
  const bool isInterface = entry.owner->isInterface();
  const Method* method = entry.owner->findMethod(entry.name, entry.descriptor);
  if (method != nullptr && method->is(kStatic)) {
    return fail(thread, kIncompatibleClassChangeError,
                {"Method '", method->sourceName(), "' must be ", isInterface ? "Interface" : "",
                 "Methodref constant"});
  }
  return fail(thread, kIncompatibleClassChangeError,
              {"Found ", isInterface ? "interface " : "class ", entry.owner->javaName(), ", but ",
               isInterface ? "class" : "interface", " was expected"});
}

Method* linkMethodEntry(Thread& thread, Class* from, uint16_t index) {
  const MemberEntry entry(thread, from, index);
  if (entry.owner == nullptr) {
    return nullptr;
  }
  if (entry.owner->isInterface() != (from->pool.tag(index) == Tag::InterfaceMethodref)) {
    return throwWrongKindOfOwner(thread, entry);
  }
  return resolveMethod(thread, from, entry.owner, entry.name, entry.descriptor);
}

Root* linkConstantEntry(Thread& thread, Class* from, uint16_t index) {
  Object* value = nullptr;
  if (from->pool.tag(index) == Tag::String) {
    value = internString(thread, from->pool.utf8(from->pool.first(index)));
  } else if (checkStack(thread)) {  // A dynamic constant can be among its own arguments.
    value = engine.linkConstant(thread, from, index);
  }
  return thread.hasException() ? nullptr : newRoot(*from->loader, value);
}

// Such a method matches by its name alone.
Method* lookUpPolymorphic(const Class* owner, const Symbol* name, const Symbol* descriptor) {
  for (const Class* holder : {known::MethodHandle, known::VarHandle}) {
    if (!owner->isSubtypeOf(holder)) {
      continue;
    }
    for (Method& method : holder->methods) {
      if (method.name == name && isSignaturePolymorphic(&method)) {
        const Intrinsic linker = linkerNamed(name->text());
        return linker != Intrinsic::None ? linkerMethod(linker, descriptor->text()) : &method;
      }
    }
  }
  return nullptr;
}

Method* lookUpMethod(const Class* owner, const Symbol* name, const Symbol* descriptor) {
  Method* method = lookUpInClasses(owner, name, descriptor);
  if (method == nullptr || isSignaturePolymorphic(method)) {
    method = lookUpPolymorphic(owner, name, descriptor);
  }
  return method != nullptr ? method : InterfaceMethods(owner, name, descriptor).any();
}

}  // namespace

Class* resolveClass(Thread& thread, Class* from, uint16_t index) {
  return resolveOnce(thread, from, index, linkClassEntry);
}

Field* resolveField(Thread& thread, Class* from, uint16_t index) {
  return resolveOnce(thread, from, index, linkFieldEntry);
}

Method* resolveMethod(Thread& thread, Class* from, uint16_t index) {
  return resolveOnce(thread, from, index, linkMethodEntry);
}

Root* resolveConstant(Thread& thread, Class* from, uint16_t index) {
  if (from->pool.tag(index) == Tag::Class) {
    Class* klass = resolveClass(thread, from, index);
    return klass != nullptr ? &klass->mirror : nullptr;
  }
  return resolveOnce(thread, from, index, linkConstantEntry);
}

Class* resolvedClassOrNull(const Class* from, uint16_t index) {
  return fromLowAddress<Class>(from->resolved[index].load(std::memory_order_acquire));
}

Field* resolveField(Thread& thread, Class* from, Class* owner, const Symbol* name,
                    const Symbol* descriptor) {
  Field* field = lookUpField(owner, name, descriptor);
  if (field == nullptr) {
    return fail(thread, "java/lang/NoSuchFieldError", {name->text()});
  }
  const bool allowed = from == nullptr || (checkAccess(thread, from, owner, field) &&
                                           imposeConstraints(thread, from, field));
  return allowed ? field : nullptr;
}

Method* resolveMethod(Thread& thread, Class* from, Class* owner, const Symbol* name,
                      const Symbol* descriptor) {
  Method* method = lookUpMethod(owner, name, descriptor);
  if (method == nullptr) {
    return fail(
        thread, kNoSuchMethodError,
        {"'", spellMethod(owner->javaName().append(".").append(name->text()), descriptor), "'"});
  }
  if (method->holder != owner && method->isConstructor()) {
    return fail(
        thread, kNoSuchMethodError,
        {owner->javaName(), ": method '", spellMethod(name->text(), descriptor), "' not found"});
  }
  const bool allowed = from == nullptr || (checkAccess(thread, from, owner, method) &&
                                           imposeConstraints(thread, from, method));
  return allowed ? method : nullptr;
}

}  // namespace tazza
