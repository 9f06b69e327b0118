#include "reflect/sites/conversion.h"

#include "reflect/boxing.h"
#include "vm/core/library.h"

namespace tazza::reflect {
namespace {

using classfile::Bytecode;

bool fits(BasicType type, BasicType wanted) { return type == wanted || widensTo(type, wanted); }

void widen(SiteCode& code, BasicType from, BasicType to) {
  using enum BasicType;
  if (from == to || (to != Long && to != Float && to != Double)) return;
  const Bytecode fromInt = to == Long ? Bytecode::i2l : to == Float ? Bytecode::i2f : Bytecode::i2d;
  const Bytecode fromLong = to == Float ? Bytecode::l2f : Bytecode::l2d;
  const Bytecode conversion = from == Float ? Bytecode::f2d : from == Long ? fromLong : fromInt;
  code.emit(conversion, classfile::slotsOf(to) - classfile::slotsOf(from));
}

void box(SiteCode& code, BasicType type) {
  const std::string wrapper(wrapperName(type));
  code.callLibrary(wrapper, "valueOf",
                   std::string{'(', classfile::primitiveDescriptor(type)} + ")L" + wrapper + ";");
}

void unbox(SiteCode& code, std::string_view owner, BasicType type) {
  code.callLibrary(owner, std::string(classfile::primitiveName(type)) + "Value",
                   std::string{'(', ')', classfile::primitiveDescriptor(type)});
}

// Any Number will do for a numeric type, even one that does not fit.
void castAndUnbox(SiteCode& code, const Class* from, BasicType type) {
  const bool isNumeric = type != BasicType::Boolean && type != BasicType::Char;
  const std::string_view owner = isNumeric ? "java/lang/Number" : wrapperName(type);
  if (const Class* klass = libraryClass(code.holder.thread, owner)) code.cast(from, klass);
  unbox(code, owner, type);
}

}  // namespace

bool isConvertible(Thread& thread, const Class* from, const Class* to, Casting casting) {
  if (from->isPrimitive()) {
    if (to->isPrimitive()) return fits(from->type, to->type);
    const Class* wrapper = libraryClass(thread, wrapperName(from->type));
    return wrapper != nullptr && wrapper->isSubtypeOf(to);
  }
  if (!to->isPrimitive()) return casting == Casting::Allowed || from->isSubtypeOf(to);
  const std::optional<BasicType> wrapped = typeWrappedBy(from);
  return wrapped ? fits(*wrapped, to->type) : casting == Casting::Allowed;
}

void convert(SiteCode& code, const Class* from, const Class* to) {
  if (from->isPrimitive()) {
    to->isPrimitive() ? widen(code, from->type, to->type) : box(code, from->type);
  } else if (!to->isPrimitive()) {
    code.cast(from, to);
  } else if (const std::optional<BasicType> wrapped = typeWrappedBy(from)) {
    unbox(code, from->name->text(), *wrapped);
    widen(code, *wrapped, to->type);
  } else {
    castAndUnbox(code, from, to->type);
  }
}

}  // namespace tazza::reflect
