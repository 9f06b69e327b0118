// What each instruction needs of the frame and does to it (JVMS 4.10.1.9).
#include <algorithm>

#include "classfile/descriptor.h"
#include "classfile/syntax.h"
#include "classfile/verifier/method_verifier.h"

namespace tazza::classfile::verifier {
namespace {

using enum Bytecode;

// Loads and stores come in this order of types, and their short forms in fours.
constexpr Type kLocalTypes[] = {kInt, kLong, kFloat, kDouble, kObject};
constexpr int kShortForms = 4;

int distance(Bytecode from, Bytecode to) { return static_cast<int>(to) - static_cast<int>(from); }

// For an instruction on primitives alone, the descriptors of what it pops (the top first), a colon,
// and what it pushes. Empty for any other instruction.
constexpr std::string_view primitiveEffect(Bytecode bytecode) {
  // clang-format off
  switch (bytecode) {
    case nop: return ":";
    case iconst_m1: case iconst_0: case iconst_1: case iconst_2: case iconst_3: case iconst_4:
    case iconst_5: case bipush: case sipush: return ":I";
    case lconst_0: case lconst_1: return ":J";
    case fconst_0: case fconst_1: case fconst_2: return ":F";
    case dconst_0: case dconst_1: return ":D";
    case iadd: case isub: case imul: case idiv: case irem: case iand: case ior: case ixor:
    case ishl: case ishr: case iushr: return "II:I";
    case ladd: case lsub: case lmul: case Bytecode::ldiv: case lrem: case land: case lor:
    case lxor: return "JJ:J";
    case lshl: case lshr: case lushr: return "IJ:J";
    case Bytecode::fadd: case Bytecode::fsub: case Bytecode::fmul: case Bytecode::fdiv:
    case frem: return "FF:F";
    case dadd: case dsub: case dmul: case ddiv: case Bytecode::drem: return "DD:D";
    case ineg: case i2b: case i2c: case i2s: return "I:I";
    case lneg: return "J:J";
    case fneg: return "F:F";
    case dneg: return "D:D";
    case i2l: return "I:J";  case i2f: return "I:F";  case i2d: return "I:D";
    case l2i: return "J:I";  case l2f: return "J:F";  case l2d: return "J:D";
    case f2i: return "F:I";  case f2l: return "F:J";  case f2d: return "F:D";
    case d2i: return "D:I";  case d2l: return "D:J";  case d2f: return "D:F";
    case lcmp: return "JJ:I";
    case fcmpl: case fcmpg: return "FF:I";
    case dcmpl: case dcmpg: return "DD:I";
    default: return {};
  }
  // clang-format on
}

}  // namespace

void MethodVerifier::checkInstruction() {
  const Bytecode current = bytecode();
  const auto branchShort = [&] { branch(static_cast<int16_t>(u2())); };
  // clang-format off
  switch (current) {
    case aconst_null: push(kNull); break;
    case ldc: loadConstant(u1(), false); break;
    case ldc_w: loadConstant(u2(), false); break;
    case ldc2_w: loadConstant(u2(), true); break;

    case iload: case lload: case fload: case dload: case aload: case iinc:
    case istore: case lstore: case fstore: case dstore: case astore:
      accessLocal(current, u1());
      break;
    case wide: accessLocal(Bytecode{u1()}, u2(2)); break;

    case iaload: loadElement("I"); break;   case iastore: storeElement("I"); break;
    case laload: loadElement("J"); break;   case lastore: storeElement("J"); break;
    case faload: loadElement("F"); break;   case fastore: storeElement("F"); break;
    case daload: loadElement("D"); break;   case dastore: storeElement("D"); break;
    case aaload: loadElement("L"); break;   case aastore: storeElement("L"); break;
    case baload: loadElement("BZ"); break;  case bastore: storeElement("BZ"); break;
    case caload: loadElement("C"); break;   case castore: storeElement("C"); break;
    case saload: loadElement("S"); break;   case sastore: storeElement("S"); break;
    case arraylength: popArray("ZCFDBSIJL"); push(kInt); break;

    case Bytecode::pop: shuffle(1, 0, ""); break;    case pop2: shuffle(2, 0, ""); break;
    case dup: shuffle(1, 0, "mm"); break;            case dup2: shuffle(2, 0, "mm"); break;
    case dup_x1: shuffle(1, 1, "mpm"); break;        case dup2_x1: shuffle(2, 1, "mpm"); break;
    case dup_x2: shuffle(1, 2, "mpm"); break;        case dup2_x2: shuffle(2, 2, "mpm"); break;
    case swap: shuffle(1, 1, "mp"); break;

    case ifeq: case ifne: case iflt: case ifge: case ifgt: case ifle:
      apply("I:"); branchShort(); break;
    case if_icmpeq: case if_icmpne: case if_icmplt: case if_icmpge: case if_icmpgt: case if_icmple:
      apply("II:"); branchShort(); break;
    case ifnull: case ifnonnull: popReference(); branchShort(); break;
    case if_acmpeq: case if_acmpne: popReference(); popReference(); branchShort(); break;
    case goto_: branchShort(); fallsThrough_ = false; break;
    case goto_w: branch(s4()); fallsThrough_ = false; break;
    case tableswitch: case lookupswitch: checkSwitch(); break;
    case jsr: case jsr_w: case ret: rejectSubroutine(); break;

    case ireturn: returnValue(pop(kInt)); break;
    case lreturn: returnValue(pop(kLong)); break;
    case freturn: returnValue(pop(kFloat)); break;
    case dreturn: returnValue(pop(kDouble)); break;
    case areturn: returnValue(popReference()); break;
    case return_: returnVoid(); break;
    case athrow: pop(kThrowable); fallsThrough_ = false; break;

    case getstatic: case putstatic: case getfield: case putfield: accessField(); break;
    case invokevirtual: case invokespecial: case invokestatic: case invokeinterface:
    case invokedynamic: invoke(); break;

    case new_: newInstance(); break;
    case newarray: newPrimitiveArray(); break;
    case anewarray: newReferenceArray(); break;
    case multianewarray: newMultiArray(); break;
    case checkcast: pop(kObject); push(classAt(u2())); break;
    case instanceof: classAt(u2()); pop(kObject); push(kInt); break;
    case monitorenter: case monitorexit: popReference(); break;
      // clang-format on

    default:
      if (current >= iload_0 && current <= aload_3) {
        const int form = distance(iload_0, current);
        accessLocal(advance(iload, form / kShortForms), form % kShortForms);
      } else if (isStore(current)) {
        const int form = distance(istore_0, current);
        accessLocal(advance(istore, form / kShortForms), form % kShortForms);
      } else {
        apply(primitiveEffect(current));
      }
  }
  if (!isStore(current == wide ? Bytecode{u1()} : current)) flowToHandlers();
}

void MethodVerifier::apply(std::string_view effect) {
  if (effect.empty()) return reject("Bad instruction");
  for (; effect.front() != ':'; effect.remove_prefix(1)) pop(Type::primitive(effect.front(), 0));
  if (effect.size() > 1) push(Type::primitive(effect.back(), 0));
}

void MethodVerifier::accessLocal(Bytecode bytecode, int index) {
  if (bytecode == iinc) {
    expectLocal(index, kInt);
  } else if (bytecode == ret) {
    reject("Bad wide instruction");
  } else if (bytecode == aload) {
    loadReference(index);
  } else if (bytecode == astore) {
    setLocal(index, popReference());
  } else if (isStore(bytecode)) {
    setLocal(index, pop(kLocalTypes[distance(istore, bytecode)]));
  } else {
    const Type type = kLocalTypes[distance(iload, bytecode)];
    expectLocal(index, type);
    push(type);
  }
}

void MethodVerifier::loadConstant(int index, bool wide) {
  const bool isLoadable =
      wide ? expectConstant(index, {Tag::Long, Tag::Double, Tag::Dynamic})
           : expectConstant(index, {Tag::String, Tag::Integer, Tag::Float, Tag::Class,
                                    Tag::MethodHandle, Tag::MethodType, Tag::Dynamic});
  if (!isLoadable) return;
  switch (pool_.tag(index)) {
    case Tag::Integer: return push(kInt);
    case Tag::Float: return push(kFloat);
    case Tag::Long: return push(kLong);
    case Tag::Double: return push(kDouble);
    case Tag::String: return push(Type::named("java/lang/String"));
    case Tag::Class: return push(Type::named("java/lang/Class"));
    case Tag::MethodHandle: return push(Type::named("java/lang/invoke/MethodHandle"));
    case Tag::MethodType: return push(Type::named("java/lang/invoke/MethodType"));
    default:
      const Type type = Type::ofDescriptor(pool_.utf8(pool_.descriptorIndex(index)));
      if (type.isWide() != wide) return reject("Invalid type in ldc");
      push(type);
  }
}

// Null, or an array whose components have one of these descriptors.
Type MethodVerifier::popArray(std::string_view componentCodes) {
  const Type array = popReference();
  if (array == kNull || (array.isArray() && componentCodes.contains(array.componentCode()))) {
    return array;
  }
  reject(std::string("Bad type on operand stack in ").append(bytecodeName(bytecode())),
         "Invalid type: " + array.text());
  return kNull;
}

void MethodVerifier::loadElement(std::string_view componentCodes) {
  pop(kInt);
  const Type array = popArray(componentCodes);
  if (componentCodes != "L") return push(Type::primitive(componentCodes.front(), 0));
  push(array == kNull ? kNull : array.component());
}

void MethodVerifier::storeElement(std::string_view componentCodes) {
  pop(componentCodes == "L" ? kObject : Type::primitive(componentCodes.front(), 0));
  pop(kInt);
  popArray(componentCodes);
}

void MethodVerifier::checkSwitch() {
  const uint8_t* operands = &code_[switchOperandsAt(bci_)];
  if (owner_.majorVersion < kJava7 &&
      std::any_of(&code_[bci_ + 1], operands, [](uint8_t padding) { return padding != 0; })) {
    return reject("Nonzero padding byte in lookupswitch or tableswitch");
  }
  const auto word = [&](size_t index) {
    return static_cast<int32_t>(readU4(operands + 4 * index));
  };
  // After the default, a table has its bounds and then offsets; a list has its count and then
  // pairs.
  const bool isTable = bytecode() == tableswitch;
  const size_t cases = isTable ? int64_t{word(2)} - word(1) + 1 : word(1);
  pop(kInt);
  for (size_t index = 1; !isTable && index < cases; ++index) {
    if (word(2 * index) >= word(2 * index + 2)) return reject("Bad lookupswitch instruction");
  }
  branch(word(0));
  for (size_t index = 0; index < cases; ++index) branch(word(3 + (isTable ? index : 2 * index)));
  fallsThrough_ = false;
}

void MethodVerifier::rejectSubroutine() {
  constexpr std::string_view kDigits = "0123456789abcdef";
  reject(std::string("Bad instruction: ") + kDigits[u1(0) / 16] + kDigits[u1(0) % 16],
         "Subroutines cannot be type checked");
}

void MethodVerifier::returnValue(Type type) {
  fallsThrough_ = false;
  if (!result_) return reject("Method does not expect a return value");
  if (!isAssignable(type, *result_)) rejectType("Bad return type", type, result_->text());
}

void MethodVerifier::returnVoid() {
  fallsThrough_ = false;
  if (result_) return reject("Method expects a return value");
  if (thisIsUninitialized_ && method_.name == "<init>") {
    reject("Constructor must call super() or this() before return");
  }
}

void MethodVerifier::newInstance() {
  if (!classAt(u2()).isClass()) return reject("Illegal new instruction");
  // A loop can lead back here. Constructing this object must not vouch for an earlier one.
  const Type created = Type::uninitialized(bci_);
  initialize(created, kTop);
  push(created);
}

void MethodVerifier::newPrimitiveArray() {
  const BasicType element{u1()};
  if (element < BasicType::Boolean || element > BasicType::Long) {
    return reject("Illegal newarray instruction");
  }
  pop(kInt);
  push(Type::primitive(primitiveDescriptor(element), 1));
}

void MethodVerifier::newReferenceArray() {
  const Type component = classAt(u2());
  pop(kInt);
  if (component.dimensions() == kMaxArrayDimensions) {
    return reject("Illegal anewarray instruction, array has more than 255 dimensions");
  }
  push(component.arrayOf());
}

void MethodVerifier::newMultiArray() {
  const Type array = classAt(u2());
  const int lengths = u1(3);
  if (lengths == 0 || lengths > array.dimensions()) {
    return reject("Illegal dimension in multianewarray instruction: ", lengths);
  }
  for (int count = 0; count < lengths; ++count) pop(kInt);
  push(array);
}

}  // namespace tazza::classfile::verifier
