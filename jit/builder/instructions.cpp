// The choice of builder for each instruction, and the nodes for those that neither branch nor call.

#include "jit/builder/method_builder.h"
#include "jit/ir/folding.h"
#include "jit/ir/types.h"
#include "vm/core/classes/loader.h"
#include "vm/core/classes/resolution.h"
#include "vm/core/code/math_functions.h"

namespace tazza::jit {
namespace {

// Each of these opcodes has four forms, of which IntAdd's come first: see instruction.h.
constexpr Op kIntegerOps[] = {Op::Add, Op::Sub, Op::Mul, Op::And, Op::Or,
                              Op::Xor, Op::Shl, Op::Shr, Op::Ushr};
// And these two, from FloatAdd on.
constexpr Op kRealOps[] = {Op::Add, Op::Sub, Op::Mul, Op::Div};

int distance(Opcode from, Opcode to) { return static_cast<int>(to) - static_cast<int>(from); }

BasicType elementTypeOf(const Instruction& instruction, Opcode opcode) {
  constexpr BasicType kNarrow[] = {BasicType::Byte, BasicType::Char, BasicType::Short};
  constexpr BasicType kByKind[] = {BasicType::Int, BasicType::Long, BasicType::Float,
                                   BasicType::Double, BasicType::Reference};
  return opcode < Opcode::LoadWord ? kNarrow[distance(Opcode::LoadByte, opcode) / 2]
                                   : kByKind[static_cast<size_t>(instruction.kind)];
}

bool within(Opcode opcode, Opcode first, Opcode last) { return first <= opcode && opcode <= last; }

// A synchronized method with a monitorexit of its own may give up its lock for a while.
bool keepsItsLock(Code& code) {
  for (uint32_t index = 0; index < code.length; ++index) {
    const Instruction& instruction = code.at(index);
    if (instruction.current() == Opcode::MonitorExit && instruction.b != code.lockRegister()) {
      return false;
    }
  }
  return true;
}

}  // namespace

void MethodBuilder::buildInstruction(Instruction& instruction) {
  const Opcode opcode = instruction.current();
  const auto [a, b, c] = std::tuple(instruction.a, instruction.b, instruction.c);
  switch (opcode) {
    case Opcode::Move: at(a) = at(b); break;
    case Opcode::MovePair:
      at(a) = at(b);
      at(a + 1) = at(c);
      break;
    case Opcode::Constant:
      at(a) = graph_.constant(instruction.kind, static_cast<int64_t>(instruction.constantBits()));
      break;
    case Opcode::LoadRoot: at(a) = out_.broker.constant(*instruction.linked<Root>()); break;
    case Opcode::LoadBoxed:
      at(a) = out_.loadField(out_.broker.constant(*instruction.linked<Root>()),
                             fromLowAddress<Field>(instruction.y));
      break;

    case Opcode::Loop: break;
    case Opcode::IncrementAndLoop:
      at(a) = out_.binary(Op::Add, at(b), graph_.intConstant(instruction.smallConstant()));
      [[fallthrough]];
    case Opcode::Goto:
    case Opcode::GotoLoop: jumpTo(index_ + instruction.x); break;
    case Opcode::Switch: buildSwitch(instruction); break;
    case Opcode::Return: returnValue(at(b)); break;
    case Opcode::ReturnNarrow:
      returnValue(out_.narrow(at(b), static_cast<BasicType>(instruction.x)));
      break;
    case Opcode::ReturnVoid: returnValue(nullptr); break;
    case Opcode::Throw: dispatchException(checkNonNull(at(b))); break;

    case Opcode::MonitorEnter: buildMonitor(Op::MonitorEnter, b); break;
    case Opcode::MonitorExit: buildMonitor(Op::MonitorExit, b); break;
    case Opcode::RegisterFinalizer: buildFinalizerRegistration(at(b)); break;
    case Opcode::ArrayLength: at(a) = out_.arrayLength(checkNonNull(at(b))); break;
    case Opcode::New: at(a) = newInstance(instruction.linked<Class>()); break;
    case Opcode::NewArray: at(a) = newArray(instruction.linked<Class>(), at(b)); break;
    case Opcode::NewMultiArray: {
      List<Node*> arguments{graph_.intConstant(instruction.x),
                            graph_.intConstant(static_cast<int32_t>(instruction.y))};
      arguments.insert(arguments.end(), &at(b), &at(b) + instruction.y);
      Node* array = callRuntime(runtime::newMultiArray, Kind::Reference, arguments, true);
      array->type = {instruction.linked<Class>(), true, true};
      at(a) = array;
      break;
    }
    case Opcode::CheckCast:
    case Opcode::InstanceOf: buildTypeCheck(instruction, true); break;
    case Opcode::LinkCheckCast:
    case Opcode::LinkInstanceOf: buildTypeCheck(instruction, false); break;

    // The compiler loads no class and runs no Java code, so it leaves linking to the interpreter.
    case Opcode::LinkConstant:
    case Opcode::LinkGetField:
    case Opcode::LinkPutField:
    case Opcode::LinkGetStatic:
    case Opcode::LinkPutStatic:
    case Opcode::LinkNew:
    case Opcode::LinkNewArray:
    case Opcode::LinkNewMultiArray:
    case Opcode::LinkStatic:
    case Opcode::LinkSpecial:
    case Opcode::LinkVirtual:
    case Opcode::LinkInterface:
    case Opcode::LinkDynamic: deoptimize(DeoptReason::Unlinked); break;

    default:
      if (opcode >= Opcode::CallStatic) {
        buildCall(instruction, opcode);
      } else if (within(opcode, Opcode::GetFieldWord, Opcode::PutStatic)) {
        buildFieldAccess(instruction);
      } else if (within(opcode, Opcode::LoadByte, Opcode::StoreReference)) {
        buildElementAccess(instruction, elementTypeOf(instruction, opcode));
      } else if (within(opcode, Opcode::IfEqual, Opcode::IfNotNull)) {
        buildBranch(instruction, opcode);
      } else {
        at(a) = buildOperation(instruction, opcode);
      }
  }
}

Node* MethodBuilder::buildOperation(const Instruction& instruction, Opcode opcode) {
  const Kind kind = instruction.resultKind();
  Node* left = at(instruction.b);
  if (opcode < Opcode::IntDiv) {
    const int form = distance(Opcode::IntAdd, opcode);
    const Op op = kIntegerOps[form / 4];
    const Kind rightKind = op >= Op::Shl ? Kind::Int : kind;
    return out_.binary(
        op, left,
        form % 2 == 0 ? at(instruction.c) : graph_.integerConstant(rightKind, instruction.x));
  }
  switch (opcode) {
    case Opcode::IntDiv:
    case Opcode::LongDiv: return buildDivision(instruction, Op::Div);
    case Opcode::IntRem:
    case Opcode::LongRem: return buildDivision(instruction, Op::Rem);
    case Opcode::FloatRem:
    case Opcode::DoubleRem:
      return out_.callLeaf(
          reinterpret_cast<const void*>(kind == Kind::Float ? runtime::floatRemainder
                                                            : runtime::doubleRemainder),
          kind, {left, at(instruction.c)});
    case Opcode::MathFunction:
      return out_.callLeaf(
          reinterpret_cast<const void*>(mathFunction(static_cast<Intrinsic>(instruction.x))), kind,
          {left, at(instruction.c)});
    case Opcode::IntNeg:
    case Opcode::LongNeg:
    case Opcode::FloatNeg:
    case Opcode::DoubleNeg: return out_.add(Op::Neg, kind, {left});
    case Opcode::IntToByte: return out_.narrow(left, BasicType::Byte);
    case Opcode::IntToChar: return out_.narrow(left, BasicType::Char);
    case Opcode::IntToShort: return out_.narrow(left, BasicType::Short);
    case Opcode::LongCompare:
    case Opcode::FloatCompare:
    case Opcode::DoubleCompare:
      return out_.add(Op::ThreeWay, kind, {left, at(instruction.c)}, instruction.x);
    default:
      return opcode >= Opcode::IntToLong
                 ? out_.add(Op::Convert, kind, {left})
                 : out_.binary(kRealOps[distance(Opcode::FloatAdd, opcode) / 2], left,
                               at(instruction.c));
  }
}

Node* MethodBuilder::buildDivision(const Instruction& instruction, Op op) {
  Node* divisor = at(instruction.c);
  divisor = check(out_.isZero(divisor).negated(), DeoptReason::DivisionByZero, divisor);
  return out_.divide(op, at(instruction.b), divisor);
}

void MethodBuilder::buildElementAccess(const Instruction& instruction, BasicType type) {
  Node* array = checkNonNull(at(instruction.b));
  Node* index = at(instruction.c);
  index =
      check({{Relation::Below}, index, out_.arrayLength(array)}, DeoptReason::OutOfBounds, index);
  if (instruction.resultKind() != Kind::Void) {
    at(instruction.a) = out_.loadElement(array, index, type);
    return;
  }
  Node* value = at(instruction.a);
  if (type == BasicType::Reference) {
    // An array of its very declared class takes whatever the declared types allow.
    const Type declared = typeOf(array);
    if (instruction.y == lowAddress(declared.klass) && !code_.hasNote(index_, kThrew) &&
        !original(value)->isConstant()) {
      array = substitute(
          array,
          guard({{Relation::Equal}, out_.classOf(array), graph_.addressConstant(declared.klass)},
                DeoptReason::FailedArrayStore, array, {declared.klass, true, true}));
    }
    check(out_.isInstance(value, out_.componentOf(array), true), DeoptReason::FailedArrayStore,
          nullptr);
  } else if (type == BasicType::Byte && !fitsIn(value, BasicType::Boolean)) {
    Node* booleans = graph_.addressConstant(primitiveArrayClass(BasicType::Boolean));
    Node* mask = out_.select({{Relation::Equal}, out_.classOf(array), booleans},
                             graph_.intConstant(1), graph_.intConstant(-1));
    value = out_.binary(Op::And, value, mask);
  }
  out_.storeElement(array, index, type, value);
}

void MethodBuilder::buildFieldAccess(const Instruction& instruction) {
  const auto* field = fromLowAddress<Field>(instruction.y);
  if (field->is(kStatic)) {
    requireInitialized(field->holder);
  }
  Node* object = field->is(kStatic) ? out_.broker.constant(field->holder->mirror)
                                    : checkNonNull(at(instruction.b));
  if (instruction.resultKind() != Kind::Void) {
    at(instruction.a) = out_.loadField(object, field);
  } else {
    out_.storeField(object, field, at(instruction.a));
  }
}

// An instruction that has only ever seen null has not resolved its class.
void MethodBuilder::buildTypeCheck(const Instruction& instruction, bool isLinked) {
  Node* value = at(instruction.b);
  const bool isCast = instruction.resultKind() == Kind::Void;
  Class* klass = isLinked ? instruction.linked<Class>()
                          : resolvedClassOrNull(code_.method->holder, instruction.c);
  if (klass == nullptr) {
    guard(out_.isNull(value), DeoptReason::Unlinked);
    substitute(value, graph_.null());
    if (!isCast) {
      at(instruction.a) = graph_.intConstant(0);
    }
    return;
  }
  const Condition condition = out_.isInstance(value, graph_.addressConstant(klass), isCast);
  if (isCast) {
    substitute(value, check(condition, DeoptReason::FailedCast, value, {klass}));
  } else {
    at(instruction.a) = out_.truthOf(condition);
  }
}

bool MethodBuilder::holdsLockOn(const Node* object) const {
  Node* locked = code_.method->is(kSynchronized) ? registers_[code_.lockRegister()] : nullptr;
  return (locked != nullptr && original(locked) == object && keepsItsLock(code_)) ||
         (caller_ != nullptr && caller_->holdsLockOn(object));
}

void MethodBuilder::buildMonitor(Op op, uint16_t number) {
  Node* object = at(number);
  if (code_.method->is(kSynchronized) && number == code_.lockRegister()) {
    if (op == Op::MonitorEnter) {
      lockIsNested_ =
          caller_ != nullptr && caller_->holdsLockOn(original(object)) && keepsItsLock(code_);
    }
    if (lockIsNested_) {
      return;
    }
  }
  Node* node = graph_.newNode(op, Kind::Void, {checkNonNull(object)});
  node->memory = kMutableMemory;
  node->state = stateUnderWay();
  out_.add(node);
}

// Nothing is left of this where the exact class is known and has no finalizer. Elsewhere it is one
// guard, until the program is seen to use finalizers.
void MethodBuilder::buildFinalizerRegistration(Node* object) {
  constexpr double kChanceOfFinalizer = 0.01;
  const Condition hasNone = out_.isZero(
      out_.loadMetadata(out_.classOf(object), offsetof(Class, hasFinalizer), BasicType::Boolean));
  if (!code_.hasNote(index_, kIntrinsicFailed)) {
    guard(hasNone, DeoptReason::Intrinsic);
    return;
  }
  const Path skipped = out_.split(hasNone.negated(), kChanceOfFinalizer);
  if (out_.isLive()) {
    callRuntime(runtime::registerFinalizer, Kind::Void, std::array{object});
  }
  out_.join(std::array{skipped, out_.leave()});
}

Node* MethodBuilder::newInstance(Class* klass) {
  requireInitialized(klass);
  Node* object = out_.add(Op::New, Kind::Reference);
  object->state = stateBefore();
  object->type = {klass, true, true};
  return object;
}

Node* MethodBuilder::newArray(Class* klass, Node* length) {
  Node* array = out_.add(Op::NewArray, Kind::Reference, {length});
  array->state = stateBefore();
  array->type = {klass, true, true};
  return array;
}

// A hot loop can run inside a class's initialiser. Only that thread may go on using the class.
// To another thread even its final fields may have changed by the time that the check passes.
void MethodBuilder::requireInitialized(Class* klass) {
  if (!klass->isInitialized()) {
    Node* usable = out_.callLeaf(reinterpret_cast<const void*>(runtime::isBeingInitializedHere),
                                 Kind::Int, {graph_.addressConstant(klass)}, kAllMemory);
    guard(out_.isZero(usable).negated(), DeoptReason::Uninitialized);
  }
}

}  // namespace tazza::jit
