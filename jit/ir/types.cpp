#include "jit/ir/types.h"

#include "vm/core/classes/loader.h"
#include "vm/core/known.h"

namespace tazza::jit {
namespace {

bool hasNoSubclasses(const Class* klass) {
  return klass->isArray() ? klass->component->isPrimitive() || hasNoSubclasses(klass->component)
                          : klass->is(kFinal);
}

Class* declaredClassOf(Node* node) {
  if (node->op == Op::LoadField && node->field != nullptr) {
    return declaredClass(node->field->holder, node->field->descriptor->text());
  }
  if (node->op == Op::Call) {
    const std::string_view descriptor = node->method->descriptor->text();
    return declaredClass(node->method->holder, descriptor.substr(descriptor.rfind(')') + 1));
  }
  if (node->op == Op::LoadElement) {
    const Class* array = typeOf(node->input(0)).klass;
    // Below a cast that is sure to fail, the array may be of any class.
    return array != nullptr && array->layout == Layout::ObjectArray ? array->component : nullptr;
  }
  return nullptr;
}

}  // namespace

Type typeOf(Node* node) {
  node = current(node);
  if (node->type.klass == nullptr && !node->isAlias()) {
    Class* declared = declaredClassOf(node);
    node->type.klass = declared != nullptr ? declared : known::Object;
  }
  Type type = node->isAlias() ? narrowed(typeOf(node->aliased()), node->type) : node->type;
  type.exact |= hasNoSubclasses(type.klass);
  return type;
}

bool isNonNull(Node* node) {
  node = current(node);
  return node->type.nonNull || (node->isAlias() && isNonNull(node->aliased()));
}

Class* declaredClass(const Class* user, std::string_view descriptor) {
  if (descriptor[0] == '[') {
    const BasicType element = classfile::basicTypeOf(descriptor[1]);
    if (element != BasicType::Reference) {
      return primitiveArrayClass(element);
    }
    const Class* component = declaredClass(user, descriptor.substr(1));
    return component != nullptr ? component->arrayClass.load() : nullptr;
  }
  if (descriptor[0] != 'L') {
    return nullptr;
  }
  const std::string_view name = descriptor.substr(1, descriptor.size() - 2);
  Class* klass = findLoadedClass(*user->loader, intern(name));
  return klass != nullptr && !klass->isInterface() ? klass : nullptr;
}

Type narrowed(Type known, Type proved) {
  const bool provesMore = proved.klass != nullptr && !known.exact &&
                          (proved.exact || known.klass == nullptr || known.klass == known::Object ||
                           proved.klass->isSubtypeOf(known.klass) ||
                           (known.klass->isInterface() && !known.klass->isSubtypeOf(proved.klass)));
  Type type = provesMore ? proved : known;
  type.nonNull = known.nonNull || proved.nonNull;
  return type;
}

Type widened(Type first, Type second) {
  Class* common = first.klass;
  while (!second.klass->isSubtypeOf(common)) {
    common = common->super;
  }
  return {common, first.exact && second.exact && first.klass == second.klass,
          first.nonNull && second.nonNull};
}

std::optional<Type> provedType(const Condition& condition) {
  const Node* right = original(condition.right);
  if (condition.left->kind != Kind::Reference || !right->isConstant()) {
    return std::nullopt;
  }
  switch (condition.test.relation) {
    case Relation::NotEqual: return Type{.nonNull = true};
    case Relation::InstanceOf:
      return Type{right->metadata<Class>(), false, !condition.test.special};
    default: return std::nullopt;
  }
}

std::optional<bool> isInstance(Type type, const Class* klass) {
  if (type.klass->isSubtypeOf(klass)) {
    return true;
  }
  const bool unrelatedClasses =
      type.klass->inDisplay && klass->inDisplay && !klass->isSubtypeOf(type.klass);
  if (type.exact || unrelatedClasses || klass->isPrimitive()) {
    return false;
  }
  return std::nullopt;
}

}  // namespace tazza::jit
