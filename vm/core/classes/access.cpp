#include "vm/core/classes/access.h"

#include <algorithm>
#include <cstdio>

#include "classfile/attributes.h"
#include "vm/core/classes/errors.h"
#include "vm/core/classes/modules.h"
#include "vm/core/classes/resolution.h"
#include "vm/core/threads/monitor.h"

namespace tazza {
namespace {

enum class Denial : uint8_t { None, NotPublic, ModuleNotRead, PackageNotExported };

Denial denialOf(const Class* from, const Class* target) {
  if (from->package == target->package || from->isReflectionAccessor || target->isPrimitive()) {
    return Denial::None;
  }
  if (!target->is(kPublic)) {
    return Denial::NotPublic;
  }
  const Module* module = from->package->module;
  if (!module->canRead(target->package->module)) {
    return Denial::ModuleNotRead;
  }
  return target->package->isExportedTo(module) ? Denial::None : Denial::PackageNotExported;
}

std::string describeModule(Thread& thread, const Module* module) {
  if (module->isNamed()) {
    return std::string("module ").append(module->name->text());
  }
  char text[sizeof("unnamed module @0x01234567")];
  std::snprintf(text, sizeof(text), "unnamed module @0x%x",
                identityHash(thread, module->javaObject()));
  return text;
}

Thrown throwModuleDenial(Thread& thread, std::string_view prefix, const Class* from,
                         const Class* target, Denial denial) {
  const std::string reader = describeModule(thread, from->package->module);
  const std::string owner = describeModule(thread, target->package->module);
  const std::string reason =
      denial == Denial::ModuleNotRead
          ? reader + " does not read " + owner
          : owner + " does not export " + withDots(target->packageName()) + " to " + reader;
  return fail(thread, kIllegalAccessError,
              {prefix, "class ", from->javaName(), " (in ", reader, ") cannot access class ",
               target->javaName(), " (in ", owner, ") because ", reason});
}

// Whether a table of classes, such as NestMembers or PermittedSubclasses, has this name.
bool listsClass(const Class* owner, classfile::Bytes table, const Symbol* name) {
  const classfile::IndexList classes{table.data()};
  for (size_t at = 0; at < classes.size(); ++at) {
    if (owner->pool.className(classes[at]) == name->text()) {
      return true;
    }
  }
  return false;
}

bool isSealedAgainst(const Class* super, const Class* klass) {
  const auto permitted = super->attributes.find(super->pool, "PermittedSubclasses");
  return permitted && (super->package->module != klass->package->module ||
                       (!klass->is(kPublic) && super->package != klass->package) ||
                       !listsClass(super, *permitted, klass->name));
}

bool checkSupertypeAccess(Thread& thread, const Class* klass, const Class* super) {
  const Denial denial = denialOf(klass, super);
  if (denial == Denial::None) {
    return true;
  }
  if (denial != Denial::NotPublic) {
    return throwModuleDenial(
        thread,
        super->isInterface() ? "superinterface check failed: " : "superclass access check failed: ",
        klass, super, denial);
  }
  const char* superclass = super->is(kAbstract) ? "abstract superclass " : "superclass ";
  return fail(thread, kIllegalAccessError,
              {"class ", klass->javaName(), " cannot access its ",
               super->isInterface() ? "superinterface " : superclass, super->javaName(), " (",
               describeModules(klass, super), ")"});
}

bool checkSuperclass(Thread& thread, const Class* klass, const Class* super) {
  const auto refuse = [&](std::string_view before, std::string_view after) {
    return fail(thread, kIncompatibleClassChangeError,
                {"class ", klass->javaName(), before, super->javaName(), after});
  };
  if (super->isInterface()) {
    return refuse(" has interface ", " as super class");
  }
  if (super->is(kFinal)) {
    return refuse(" cannot inherit from final class ", "");
  }
  if (isSealedAgainst(super, klass)) {
    return refuse(" cannot inherit from sealed class ", "");
  }
  return checkSupertypeAccess(thread, klass, super);
}

bool checkSuperinterface(Thread& thread, const Class* klass, const Class* interface) {
  if (!interface->isInterface()) {
    return fail(thread, kIncompatibleClassChangeError,
                {"class ", klass->javaName(), " can not implement ", interface->javaName(),
                 ", because it is not an interface (", describeModules(interface, nullptr), ")"});
  }
  if (isSealedAgainst(interface, klass)) {
    return fail(
        thread, kIncompatibleClassChangeError,
        {"class ", klass->javaName(), " cannot ", klass->isInterface() ? "extend" : "implement",
         " sealed interface ", interface->javaName()});
  }
  return checkSupertypeAccess(thread, klass, interface);
}

// Null if the VM ran out of stack or heap; any other failure is forgotten.
Class* findNestHost(Thread& thread, Class* klass) {
  const auto claimed = klass->attributes.find(klass->pool, "NestHost");
  if (!claimed) {
    return klass;
  }
  Class* host = resolveClass(thread, klass, classfile::readU2(claimed->data()));
  if (host == nullptr) {
    if (isPending(thread, "java/lang/VirtualMachineError")) {
      return nullptr;
    }
    thread.takeException();
    return klass;
  }
  const auto members = host->attributes.find(host->pool, "NestMembers");
  return host->package == klass->package && members && listsClass(host, *members, klass->name)
             ? host
             : klass;
}

// A false result may come with an exception.
bool areNestmates(Thread& thread, Class* first, Class* second) {
  const Class* host = nestHostOf(thread, first);
  return host != nullptr && host == nestHostOf(thread, second);
}

// A false result may come with an exception.
bool canAccessMember(Thread& thread, Class* from, const Class* owner, Class* holder,
                     uint16_t access) {
  if ((access & kPublic) != 0 || from == holder || from->isReflectionAccessor) {
    return true;
  }
  if ((access & kPrivate) != 0) {
    return areNestmates(thread, from, holder);
  }
  if (from->package == holder->package) {
    return true;
  }
  // An interface is no subclass of Object, and the verifier would take any receiver for one of it.
  return (access & kProtected) != 0 && !from->isInterface() && from->isSubtypeOf(holder) &&
         ((access & kStatic) != 0 || from->isSubtypeOf(owner) || owner->isSubtypeOf(from));
}

Thrown throwMemberDenial(Thread& thread, const Class* from, const Class* holder, uint16_t access,
                         std::string_view member) {
  if (thread.hasException()) {
    return {};
  }
  return fail(
      thread, kIllegalAccessError,
      {"class ", from->javaName(), " tried to access ",
       (access & kAbstract) != 0 ? "abstract " : "", (access & kProtected) != 0 ? "protected " : "",
       (access & kPrivate) != 0 ? "private " : "", member, " (", describeModules(from, holder),
       ")"});
}

}  // namespace

bool checkAccess(Thread& thread, const Class* from, const Class* target) {
  const Class* element = target->elementClass();
  switch (const Denial denial = denialOf(from, element)) {
    case Denial::None: return true;
    case Denial::NotPublic:
      return fail(thread, kIllegalAccessError,
                  {"failed to access class ", element->javaName(), " from class ", from->javaName(),
                   " (", describeModules(element, from), ")"});
    default: return throwModuleDenial(thread, "", from, element, denial);
  }
}

bool checkAccess(Thread& thread, Class* from, const Class* owner, const Field* field) {
  return canAccessMember(thread, from, owner, field->holder, field->access) ||
         throwMemberDenial(
             thread, from, field->holder, field->access,
             "field " + field->holder->javaName().append(".").append(field->name->text()));
}

bool checkAccess(Thread& thread, Class* from, const Class* owner, const Method* method) {
  // An array's `clone` is Object's, made public (JLS 10.7).
  return (owner->isArray() && method->name->text() == "clone") ||
         canAccessMember(thread, from, owner, method->holder, method->access) ||
         throwMemberDenial(thread, from, method->holder, method->access,
                           "method '" + method->sourceName() + "'");
}

bool checkSupertypes(Thread& thread, const Class* klass) {
  return (klass->super == nullptr || checkSuperclass(thread, klass, klass->super)) &&
         std::all_of(
             klass->interfaces.begin(), klass->interfaces.end(),
             [&](const Class* interface) { return checkSuperinterface(thread, klass, interface); });
}

Class* nestHostOf(Thread& thread, Class* klass) {
  Class* known = klass->nestHost.load(std::memory_order_acquire);
  if (known != nullptr) {
    return known;
  }
  Class* host = findNestHost(thread, klass);
  return host == nullptr || klass->nestHost.compare_exchange_strong(known, host) ? host : known;
}

}  // namespace tazza
