// Everything that compares: branches, guards, selects and switches.

#include "jit/x64/code_generator.h"
#include "vm/core/flags.h"
#include "vm/core/known.h"

namespace tazza::jit {
namespace {

// By Relation.
constexpr Flag kFlags[] = {Flag::Equal,   Flag::NotEqual,    Flag::Less,  Flag::GreaterOrEqual,
                           Flag::Greater, Flag::LessOrEqual, Flag::Below, Flag::AboveOrEqual,
                           Flag::Above,   Flag::BelowOrEqual};

}  // namespace

void CodeGenerator::emitBranch(const Node* node) {
  const Block* ifTrue = node->block->successors[0];
  const Block* ifFalse = node->block->successors[1];
  Test test = node->test;
  if (fallsInto(ifTrue) || (!fallsInto(ifFalse) && ifFalse->frequency > ifTrue->frequency)) {
    std::swap(ifTrue, ifFalse);
    test = test.negated();
  }
  jumpIfHolds(node, test, labelOf(ifTrue));
  if (!fallsInto(ifFalse)) {
    jump(labelOf(ifFalse));
  }
}

void CodeGenerator::emitGuard(const Node* node) {
  OutOfLine& failed = outOfLine([this](OutOfLine&) {
    callAt(stubs.deoptimize);
    recordStop();
  });
  jumpIfHolds(node, node->test.negated(), failed.entry);
  // A routine must not run twice, unless it has given up.
  if (flags.StressDeopt && node->input(0)->op != Op::CallLeaf) {
    countStressStep(failed.entry);
  }
}

void CodeGenerator::emitSelect(const Node* node) {
  if (node->test.isTypeTest() || node->input(0)->isReal() || node->isReal()) {
    Target holds;
    Target done;
    jumpIfHolds(node, node->test, holds);
    emitMove(inputAt(3), resultAt());
    jump(done);
    bind(holds);
    emitMove(inputAt(2), resultAt());
    bind(done);
    return;
  }
  Flag flag = compareIntegers(node, node->test.relation);
  Location taken = inputAt(2);
  Location otherwise = inputAt(3);
  if (taken == resultAt() || node->input(2)->isConstant(0)) {
    std::swap(taken, otherwise);
    flag = opposite(flag);
  }
  if (taken.constant != nullptr && taken.constant->isConstant(1) && otherwise.constant != nullptr &&
      otherwise.constant->isConstant(0)) {
    setIf(flag, al);
    movzx(wideResult().cvt32(), al);
    return;
  }
  if (taken.place != Location::InRegister || taken == resultAt()) {
    emitMove(taken, {Location::InRegister, kRcx});
    taken = {Location::InRegister, kRcx};
  }
  emitMove(otherwise, resultAt());
  moveIf(flag, wideResult(), Xbyak::Reg64(taken.index));
}

// The table holds 32-bit addresses, and is written once all its targets are.
void CodeGenerator::emitSwitch(const Node* node) {
  constexpr uint32_t kFarPlaceholder = 0x7fff'ffff;
  mov(eax, dword[wideInput(0) * 4 + kFarPlaceholder]);
  outOfLine([this, node, field = getSize() - sizeof(uint32_t)](OutOfLine&) {
    alignTo(sizeof(uint32_t));
    rewrite(field, here(), sizeof(uint32_t));
    for (const uint32_t successor : std::span(node->targets, node->immediate)) {
      dd(static_cast<uint32_t>(addressOf(labelOf(node->block->successors[successor]))));
    }
  });
  jmp(rax);
}

void CodeGenerator::emitThreeWay(const Node* node) {
  Target done;
  if (node->input(0)->isReal()) {
    node->input(0)->kind == Kind::Float ? ucomiss(realInput(0), realInput(1))
                                        : ucomisd(realInput(0), realInput(1));
    mov(result(), static_cast<uint32_t>(node->immediate));
    jumpIf(Flag::Parity, done);
    seta(al);
    setb(cl);
  } else {
    cmp(input(0), input(1));
    setg(al);
    setl(cl);
  }
  sub(al, cl);
  movsx(result(), al);
  bind(done);
}

void CodeGenerator::jumpIfHolds(const Node* node, Test test, Target& target) {
  if (test.isTypeTest()) {
    jumpOnType(node, test, target);
  } else if (node->input(0)->isReal()) {
    jumpOnReals(node, test, target);
  } else {
    jumpIf(compareIntegers(node, test.relation), target);
  }
}

Flag CodeGenerator::compareIntegers(const Node* node, Relation relation) {
  if (isInSlot(0)) {
    cmp(slotInput(0), immediate(1));
  } else if (isInSlot(1)) {
    cmp(input(0), slotInput(1));
  } else if (node->input(1)->isConstant(0)) {
    test(input(0), input(0));
  } else if (isImmediate(1)) {
    cmp(input(0), immediate(1));
  } else {
    cmp(input(0), input(1));
  }
  return kFlags[static_cast<size_t>(relation)];
}

// An unordered comparison sets the flags of "below" and "equal" together, and parity. So the
// operands go in whichever order makes that the outcome that the test wants for NaN.
void CodeGenerator::jumpOnReals(const Node* node, Test test, Target& target) {
  const Relation relation = test.relation;
  const bool isLess = relation == Relation::Less || relation == Relation::LessOrEqual;
  const bool swaps = relation >= Relation::Less && isLess != test.special;
  const Xbyak::Xmm left = realInput(swaps ? 1 : 0);
  const Xbyak::Xmm right = realInput(swaps ? 0 : 1);
  node->input(0)->kind == Kind::Float ? ucomiss(left, right) : ucomisd(left, right);
  if (relation >= Relation::Less) {
    const bool isStrict = relation == Relation::Less || relation == Relation::Greater;
    jumpIf(test.special ? (isStrict ? Flag::Below : Flag::BelowOrEqual)
                        : (isStrict ? Flag::Above : Flag::AboveOrEqual),
           target);
    return;
  }
  Target done;
  if (test.special != (relation == Relation::Equal)) {
    jumpIf(Flag::Parity, test.special ? target : done);
  }
  jumpIf(kFlags[static_cast<size_t>(relation)], target);
  bind(done);
}

void CodeGenerator::jumpOnType(const Node* node, Test test, Target& target) {
  Target done;
  if (!node->leftIsNonNull && node->input(0)->kind == Kind::Reference) {
    this->test(input(0), input(0));
    jumpIf(Flag::Equal, test.special ? target : done);
  }
  const Flag isInstance = testSubtype();
  jumpIf(test.relation == Relation::InstanceOf ? isInstance : opposite(isInstance), target);
  bind(done);
}

// Into eax, from the left operand of a type test.
void CodeGenerator::loadClassWord() {
  node_->input(0)->kind == Kind::Reference ? mov(eax, dword[wideInput(0)]) : mov(eax, input(0));
}

// Class::isSubtypeOf, with all that a constant class settles left out.
Flag CodeGenerator::testSubtype() {
  const Class* klass = isImmediate(1) ? fromLowAddress<Class>(immediate(1)) : nullptr;
  loadClassWord();
  if (klass != nullptr &&
      (klass->isArray() ? klass->component->isPrimitive() : klass->is(kFinal))) {
    cmp(eax, immediate(1));
    return Flag::Equal;
  }
  if (klass != nullptr && klass->inDisplay) {
    cmp(dword[rax + offsetof(Class, display) + klass->displayIndex * sizeof(uint32_t)],
        immediate(1));
    return Flag::Equal;
  }
  if (klass != nullptr && klass->component == known::Object) {
    cmp(byte[rax + offsetof(Class, layout)], static_cast<int>(Layout::ObjectArray));
    return Flag::Equal;
  }
  // The likeliest way to succeed is tried here, and the others in the stub.
  if (klass == nullptr) {
    mov(ecx, dword[wideInput(1) + offsetof(Class, displayIndex)]);
    cmp(dword[rax + rcx * 4 + offsetof(Class, display)], input(1));
  } else if (klass->isInterface()) {
    mov(rax, qword[rax + offsetof(Class, supertypes)]);
    mov(ecx, hashSlot(immediate(1)));
    and_(ecx, dword[rax + offsetof(SupertypeSet, mask)]);
    cmp(dword[rax + rcx * 4 + sizeof(SupertypeSet)], immediate(1));
  } else {
    cmp(eax, immediate(1));
  }
  OutOfLine& slow = outOfLine([this](OutOfLine& code) {
    loadClassWord();
    emitMove(inputAt(1), {Location::InRegister, kRcx});
    callAt(stubs.isSubtype);
    jump(code.back);
  });
  jumpIf(Flag::NotEqual, slow.entry);
  bind(slow.back);
  return Flag::Equal;
}

}  // namespace tazza::jit
