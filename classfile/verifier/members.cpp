// The rules for the instructions that name a field or a method, with those for constructors and for
// protected members (JVMS 4.10.1.8).
#include <algorithm>

#include "classfile/verifier/method_verifier.h"

namespace tazza::classfile::verifier {

using enum Bytecode;

// An InvokeDynamic entry has no owner.
MemberReference MethodVerifier::memberAt(uint16_t index) const {
  MemberReference member{
      {}, pool_.utf8(pool_.nameIndex(index)), pool_.utf8(pool_.descriptorIndex(index))};
  if (pool_.tag(index) != Tag::InvokeDynamic) {
    const uint16_t owner = pool_.first(index);
    member.owner = owner == owner_.hiddenSelf ? owner_.name : pool_.className(owner);
  }
  return member;
}

void MethodVerifier::accessField() {
  if (!expectConstant(u2(), {Tag::Fieldref})) return;
  const MemberReference field = memberAt(u2());
  const Type type = Type::ofDescriptor(field.descriptor);
  const bool writes = bytecode() == putfield || bytecode() == putstatic;
  if (writes) pop(type);
  if (bytecode() == getfield || bytecode() == putfield) {
    const Type owner = Type::named(field.owner);
    if (!owner.isClass())
      return reject("Expecting reference to class at constant pool index ", u2());
    // A constructor may set its own class's fields before it calls super().
    if (writes && depth_ > 0 && stack().back() == kUninitializedThis && owner == self_ &&
        hierarchy_.declaresField(field)) {
      popAny();
    } else {
      checkProtectedAccess(field, pop(owner));
    }
  }
  if (!writes) push(type);
}

void MethodVerifier::invoke() {
  const Bytecode kind = bytecode();
  const Tag usual = kind == invokeinterface ? Tag::InterfaceMethodref
                    : kind == invokedynamic ? Tag::InvokeDynamic
                                            : Tag::Methodref;
  const bool mayNameInterface =
      (kind == invokespecial || kind == invokestatic) && owner_.majorVersion >= kJava8;
  if (!expectConstant(u2(), {usual, mayNameInterface ? Tag::InterfaceMethodref : usual})) return;
  const MemberReference method = memberAt(u2());

  List<Type> parameters;
  size_t slots = 0;
  std::string_view rest = method.descriptor.substr(1);
  while (rest.front() != ')') {
    parameters.push_back(Type::takeFrom(rest));
    slots += parameters.back().isWide() ? 2 : 1;
  }
  if (!checkInvokeOperands(slots)) return;
  const bool constructs = kind == invokespecial && method.name == "<init>" && rest == ")V";
  if (method.name.starts_with('<') && !constructs) return reject("Illegal call to internal method");
  if (kind == invokespecial && !constructs) checkSpecialOwner(Type::named(method.owner));

  std::for_each(parameters.rbegin(), parameters.rend(), [&](Type parameter) { pop(parameter); });
  if (constructs) {
    construct(method);
  } else if (kind == invokespecial) {
    pop(self_);
  } else if (kind == invokevirtual) {
    checkProtectedAccess(method, pop(Type::named(method.owner)));
  } else if (kind == invokeinterface) {
    pop(Type::named(method.owner));
  }
  if (rest != ")V") push(Type::ofDescriptor(rest.substr(1)));
}

bool MethodVerifier::checkInvokeOperands(size_t argumentSlots) {
  if (bytecode() == invokeinterface) {
    if (u1(3) != argumentSlots + 1) reject("Inconsistent args count operand in invokeinterface");
    if (u1(4) != 0) reject("Fourth operand byte of invokeinterface must be zero");
  } else if (bytecode() == invokedynamic && u2(3) != 0) {
    reject("Third and fourth operand bytes of invokedynamic must be zero");
  }
  return !failed();
}

void MethodVerifier::checkSpecialOwner(Type owner) {
  if (owner == self_ || (owner.isClass() && (owner.name() == owner_.superName ||
                                             hierarchy_.isDirectSuperinterface(owner.name())))) {
    return;
  }
  if (!isAssignable(self_, owner)) {
    reject("Bad invokespecial instruction: current class isn't assignable to reference class.");
  } else if (pool_.tag(u2()) == Tag::InterfaceMethodref) {
    reject(
        "Bad invokespecial instruction: interface method reference is in an indirect "
        "superinterface.");
  }
}

void MethodVerifier::construct(const MemberReference& constructor) {
  const Type object = popReference();
  const Type owner = Type::named(constructor.owner);
  Type constructed = self_;
  if (object == kUninitializedThis) {
    if (owner != self_ && constructor.owner != owner_.superName) {
      return rejectType("Bad <init> method call", owner, self_.text());
    }
  } else if (object.is(Type::Kind::Uninitialized)) {
    constructed = classAt(readU2(&code_[object.creationSite() + 1]));
    if (owner != constructed) {
      return rejectType("Call to wrong <init> method", owner, constructed.text());
    }
    checkProtectedAccess(constructor, constructed);
  } else {
    return reject("Bad operand type when invoking <init>",
                  "Type " + object.text() + " is not uninitialized");
  }
  // A constructor may throw half way. So a handler must accept the frames from both before and
  // after the call, which leaves it no use of the object.
  flowToHandlers();
  initialize(object, constructed);
  if (object == kUninitializedThis) {
    flowToHandlers();
    thisIsUninitialized_ = false;
  }
}

// A protected member of another package may be used only on instances of the current class.
void MethodVerifier::checkProtectedAccess(const MemberReference& member, Type receiver) {
  if (failed() || receiver == self_ || !ask(hierarchy_.isProtectedElsewhere(member)) ||
      isAssignable(receiver, self_, Use::ProtectedAccess)) {
    return;
  }
  // An array's `clone` is public.
  if (receiver.isArray() && member.owner == kObject.name() && member.name == "clone") return;
  rejectType(member.name == "<init>"
                 ? "Bad access to protected <init> method"
                 : std::string("Bad access to protected data in ").append(bytecodeName(bytecode())),
             receiver, self_.text());
}

}  // namespace tazza::classfile::verifier
