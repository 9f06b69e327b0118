#include "vm/core/classes/selection.h"

#include <algorithm>

#include "vm/core/classes/constraints.h"
#include "vm/core/classes/errors.h"
#include "vm/core/classes/itable.h"
#include "vm/core/classes/lookup.h"

namespace tazza {
namespace {

// Only calls that succeed get an entry, so a hit needs no further check.
Method* selectAndFillItable(Class* receiver, Method* resolved) {
  if (!receiver->isSubtypeOf(resolved->holder)) {
    return nullptr;
  }
  Method* selected = resolved->isVirtual() ? findImplementation(receiver, resolved) : resolved;
  if (selected == nullptr || selected->is(kAbstract) ||
      (selected != resolved && !selected->is(kPublic))) {
    return nullptr;
  }
  addToItable(receiver, resolved, selected);
  return selected;
}

Thrown throwConflict(Thread& thread, const InterfaceMethods& inherited) {
  std::string rivals;
  for (const Method* method : inherited.defaults) {
    rivals.append(" ").append(method->holder->name->text());
    rivals.append(".").append(method->name->text());
  }
  return fail(thread, kIncompatibleClassChangeError, {"Conflicting default methods:", rivals});
}

Thrown throwNoImplementation(Thread& thread, const Class* receiver, const Method* resolved,
                             const Method* selected) {
  const std::string selection =
      selected != nullptr && selected != resolved
          ? " Selected method is 'abstract " + selected->sourceName() + "'."
          : "";
  return fail(thread, kAbstractMethodError,
              {"Receiver class ", receiver->javaName(),
               " does not define or inherit an implementation of the resolved method '",
               resolved->is(kAbstract) ? "abstract " : "",
               spellMethod(resolved->name->text(), resolved->descriptor), "' of ",
               describeKind(resolved->holder), " ", resolved->holder->javaName(), ".", selection});
}

Thrown throwSelectionError(Thread& thread, Class* receiver, const Method* resolved) {
  if (!resolved->holder->isInterface()) {
    return throwNoImplementation(thread, receiver, resolved,
                                 receiver->vtable()[resolved->vtableIndex]);
  }
  if (!receiver->isSubtypeOf(resolved->holder)) {
    throwNotImplemented(thread, receiver, resolved->holder);
    return {};
  }
  const Method* selected = findImplementation(receiver, resolved);
  if (selected != nullptr && !selected->is(kPublic)) {
    return fail(thread, kIllegalAccessError, {"'", selected->sourceName(), "'"});
  }
  const InterfaceMethods inherited(receiver, resolved->name, resolved->descriptor);
  if (selected == nullptr && !inherited.defaults.empty()) {
    return throwConflict(thread, inherited);
  }
  return throwNoImplementation(thread, receiver, resolved, selected);
}

// Like the search of resolution, except that it passes over static methods.
Method* lookUpInstanceMethod(const Class* start, const Method* resolved) {
  while (true) {
    Method* method = lookUpInClasses(start, resolved->name, resolved->descriptor);
    if (method == nullptr || !method->is(kStatic)) {
      return method;
    }
    start = method->holder->super;
  }
}

bool mayCallSpecially(const Class* from, const Class* interface) {
  return from == interface || from->isReflectionAccessor ||
         std::ranges::contains(from->interfaces, interface);
}

}  // namespace

Method* selectMethodOrNull(Class* receiver, Method* resolved) {
  if (resolved->holder->isInterface()) {
    Method* selected = findInItable(receiver, resolved);
    return selected != nullptr ? selected : selectAndFillItable(receiver, resolved);
  }
  if (resolved->vtableIndex == Method::kNoVtableIndex) {
    return resolved;
  }
  Method* selected = receiver->vtable()[resolved->vtableIndex];
  return selected->is(kAbstract) ? nullptr : selected;
}

Method* selectMethod(Thread& thread, Class* receiver, Method* resolved) {
  if (Method* selected = selectMethodOrNull(receiver, resolved)) [[likely]] {
    return selected;
  }
  return throwSelectionError(thread, receiver, resolved);
}

Method* selectSpecial(Thread& thread, Class* from, Class* named, Method* resolved) {
  if (from != nullptr && named->isInterface() && !mayCallSpecially(from, named)) {
    return fail(thread, kIncompatibleClassChangeError,
                {"Interface method reference: '",
                 spellMethod(named->javaName().append(".").append(resolved->name->text()),
                             resolved->descriptor),
                 "', is in an indirect superinterface of ", from->javaName()});
  }
  // A call of a superclass's method starts at the direct superclass, whichever one it names.
  const bool isSuperCall = from != nullptr && from != named && !named->isInterface() &&
                           !resolved->isConstructor() && from->isSubtypeOf(named);
  const Class* start = isSuperCall ? from->super : named;
  Method* selected = start == resolved->holder ? resolved : lookUpInstanceMethod(start, resolved);
  if (selected == nullptr) {
    const InterfaceMethods inherited(start, resolved->name, resolved->descriptor);
    if (inherited.defaults.size() > 1) {
      return throwConflict(thread, inherited);
    }
    selected = inherited.onlyDefault();
  }
  if (selected == nullptr || selected->is(kAbstract)) {
    return fail(thread, kAbstractMethodError,
                {"'", (selected != nullptr ? selected : resolved)->sourceName(), "'"});
  }
  // It need not override the resolved method, and then nothing else ties its loader to the
  // caller's.
  const bool agrees =
      from == nullptr || selected == resolved || imposeConstraints(thread, from, selected);
  return agrees ? selected : nullptr;
}

void throwNotImplemented(Thread& thread, Class* receiver, Class* interface) {
  fail(thread, kIncompatibleClassChangeError,
       {"Class ", receiver->javaName(), " does not implement the requested interface ",
        interface->javaName()});
}

}  // namespace tazza
