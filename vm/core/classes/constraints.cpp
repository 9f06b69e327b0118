#include "vm/core/classes/constraints.h"

#include "vm/core/classes/class_lock.h"
#include "vm/core/classes/errors.h"
#include "vm/core/classes/lookup.h"

namespace tazza {

// One loader's meaning of one name. Those that must agree form a union-find tree, whose root holds
// the class once any of the loaders has it.
struct Constraint {
  const Symbol* name;
  const Loader* loader;
  Constraint* parent;  // Null in a root.
  const Class* klass;
};

namespace {

Constraint* rootOf(Constraint* constraint) {
  Constraint* root = constraint;
  while (root->parent != nullptr) {
    root = root->parent;
  }
  while (constraint != root) {
    constraint = std::exchange(constraint->parent, root);
  }
  return root;
}

Constraint* groupOf(Loader& loader, const Symbol* name) {
  Constraint* constraint = loader.constraints.find(name);
  if (constraint == nullptr) {
    constraint = loader.arena.make<Constraint>(name, &loader, nullptr, loader.classes.find(name));
    loader.constraints.insert(loader.arena, constraint);
  }
  return rootOf(constraint);
}

bool requireAgreement(Loader& first, Loader& second, const Symbol* name) {
  // The usual case, which leaves nothing to remember.
  if (const Class* klass = first.classes.find(name); klass && klass == second.classes.find(name)) {
    return true;
  }
  const std::lock_guard lock(classLock);
  Constraint* one = groupOf(first, name);
  Constraint* other = groupOf(second, name);
  if (one->klass != nullptr && other->klass != nullptr) {
    return one->klass == other->klass;
  }
  if (one->klass != nullptr) {
    std::swap(one, other);
  }
  if (one != other) {
    one->parent = other;
  }
  return true;
}

// Constrains each class in the descriptor, and returns the first on which the loaders disagree.
const Symbol* findDisagreement(const Class* first, const Class* second, const Symbol* descriptor) {
  Loader& one = *first->loader->resolver;
  Loader& other = *second->loader->resolver;
  if (&one == &other) {
    return nullptr;
  }
  std::string_view rest = descriptor->text();
  for (size_t start = rest.find('L'); start != std::string_view::npos; start = rest.find('L')) {
    const size_t end = rest.find(';', start);
    const std::string_view name = rest.substr(start + 1, end - start - 1);
    // No loader can have a class of its own under java/, which spares nearly all constraints.
    if (!name.starts_with("java/") && !requireAgreement(one, other, intern(name))) {
      return intern(name);
    }
    rest.remove_prefix(end + 1);
  }
  return nullptr;
}

std::string describeDisagreement(const Symbol* name, const Class* first, const Class* second) {
  return " have different Class objects for the type " + withDots(name->text()) +
         " used in the signature (" + describeOrigin(first) + "; " + describeOrigin(second) + ")";
}

bool constrainOverride(Thread& thread, const Method* method, const Method* inherited) {
  const Class* klass = method->holder;
  const Class* super = inherited->holder;
  const Symbol* name = findDisagreement(klass, super, method->descriptor);
  return name == nullptr ||
         fail(thread, kLinkageError,
              {"loader constraint violation for class ", klass->javaName(),
               ": when selecting overriding method '", method->sourceName(), "' the class loader ",
               describeLoader(*klass->loader), " of the selected method's type ", klass->javaName(),
               ", and the class loader ", describeLoader(*super->loader), " for its super type ",
               super->javaName(), describeDisagreement(name, klass, super)});
}

bool constrainImplementation(Thread& thread, Class* klass, const Method* declared) {
  // Selecting is the costly part, and most descriptors name no class at all.
  if (!declared->isVirtual() || !declared->descriptor->text().contains(';')) {
    return true;
  }
  const Method* selected = findImplementation(klass, declared);
  if (selected == nullptr) {
    return true;
  }
  const Class* interface = declared->holder;
  const Class* holder = selected->holder;
  const Symbol* name = findDisagreement(interface, holder, declared->descriptor);
  return name == nullptr ||
         fail(thread, kLinkageError,
              {"loader constraint violation in interface itable initialization for class ",
               klass->javaName(), ": when selecting method '", declared->sourceName(),
               "' the class loader ", describeLoader(*interface->loader), " for super interface ",
               interface->javaName(), ", and the class loader ", describeLoader(*holder->loader),
               " of the selected method's ", describeKind(holder), ", ", holder->javaName(),
               describeDisagreement(name, interface, holder)});
}

}  // namespace

bool imposeConstraints(Thread& thread, const Class* from, const Field* field) {
  const Class* holder = field->holder;
  const Symbol* name = findDisagreement(from, holder, field->descriptor);
  return name == nullptr || fail(thread, kLinkageError,
                                 {"loader constraint violation: when resolving field \"",
                                  field->name->text(),
                                  "\" of type ",
                                  withDots(name->text()),
                                  ", the class loader ",
                                  describeLoader(*from->loader),
                                  " of the current class, ",
                                  from->javaName(),
                                  ", and the class loader ",
                                  describeLoader(*holder->loader),
                                  " for the field's defining ",
                                  describeKind(holder),
                                  ", ",
                                  holder->javaName(),
                                  ", have different Class objects for type ",
                                  withDots(name->text()),
                                  " (",
                                  describeOrigin(from),
                                  "; ",
                                  describeOrigin(holder),
                                  ")"});
}

bool imposeConstraints(Thread& thread, const Class* from, const Method* method) {
  const Class* holder = method->holder;
  const Symbol* name = findDisagreement(from, holder, method->descriptor);
  return name == nullptr ||
         fail(thread, kLinkageError,
              {"loader constraint violation: when resolving ",
               holder->isInterface() ? "interface method '" : "method '", method->sourceName(),
               "' the class loader ", describeLoader(*from->loader), " of the current class, ",
               from->javaName(), ", and the class loader ", describeLoader(*holder->loader),
               " for the method's defining class, ", holder->javaName(), ",",
               describeDisagreement(name, from, holder)});
}

bool imposeOverridingConstraints(Thread& thread, Class* klass) {
  // All supertypes of a boot class are boot classes, and an interface selects nothing.
  if (klass->loader->isBoot() || klass->isInterface()) {
    return true;
  }
  for (uint32_t slot = 0; slot < klass->super->vtableLength; ++slot) {
    const Method* method = klass->vtable()[slot];
    const Method* inherited = klass->super->vtable()[slot];
    if (method != inherited && !constrainOverride(thread, method, inherited)) {
      return false;
    }
  }
  for (const Class* interface : klass->allInterfaces) {
    for (const Method& declared : interface->methods) {
      if (!constrainImplementation(thread, klass, &declared)) {
        return false;
      }
    }
  }
  return true;
}

const Class* settleConstraint(Loader& loader, const Class* klass) {
  Constraint* constraint = loader.constraints.find(klass->name);
  if (constraint == nullptr) {
    return klass;
  }
  Constraint* root = rootOf(constraint);
  if (root->klass == nullptr) {
    root->klass = klass;
  }
  return root->klass;
}

// Finding a root leaves no node between, so only the root itself can be in a dead arena.
void sweepConstraints(Loader& loader) {
  loader.constraints.forEach([](Constraint* constraint) {
    Constraint* root = rootOf(constraint);
    if (root->klass != nullptr && !root->klass->loader->isLive) {
      root->klass = nullptr;
    }
    if (!root->loader->isLive) {
      constraint->klass = root->klass;
      constraint->parent = nullptr;
      root->parent = constraint;
    }
  });
}

}  // namespace tazza
