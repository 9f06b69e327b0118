// Operations on numbers. Most x86 instructions overwrite their left operand, so the left input is
// first copied to the result, taking care when the right input is there already.

#include "jit/x64/code_generator.h"
#include "jit/x64/processor.h"
#include "vm/core/fatal.h"

namespace tazza::jit {

void CodeGenerator::emitArithmetic(const Node* node) {
  const bool isFloat = node->kind == Kind::Float;
  switch (node->op) {
    case Op::Add:
    case Op::Sub:
    case Op::Mul:
    case Op::And:
    case Op::Or:
    case Op::Xor: node->isReal() ? emitRealOperation(node) : emitIntegerOperation(node); break;
    case Op::Div:
    case Op::Rem:
    case Op::MulHigh: node->isReal() ? emitRealOperation(node) : emitDivision(node); break;
    case Op::Shl:
    case Op::Shr:
    case Op::Ushr:
    case Op::RotateLeft: emitShift(node); break;
    case Op::Neg:
    case Op::Abs: emitSignChange(node); break;
    case Op::Convert: emitConversion(node); break;
    case Op::Narrow: emitNarrowing(node); break;
    case Op::Reinterpret: emitMove(inputAt(0), resultAt()); break;
    case Op::Sqrt:
      copy(realResult(), realInput(0));
      sqrtsd(realResult(), realResult());
      break;
    case Op::Round:
      copy(realResult(), realInput(0));
      roundsd(realResult(), realResult(), static_cast<uint8_t>(node->immediate));
      break;
    case Op::MultiplyAdd:
      movaps(xmm15, realInput(2));
      isFloat ? vfmadd231ss(xmm15, realInput(0), realInput(1))
              : vfmadd231sd(xmm15, realInput(0), realInput(1));
      movaps(realResult(), xmm15);
      break;
    case Op::BitCount: popcnt(sized(resultAt().index, node->input(0)->kind), input(0)); break;
    case Op::LeadingZeros: lzcnt(sized(resultAt().index, node->input(0)->kind), input(0)); break;
    case Op::TrailingZeros: tzcnt(sized(resultAt().index, node->input(0)->kind), input(0)); break;
    case Op::ReverseBytes:
      copy(result(), input(0));
      bswap(result());
      break;
    default: fatal("the code generator met a node that it does not know");
  }
}

void CodeGenerator::emitIntegerOperation(const Node* node) {
  const Op op = node->op;
  const Reg target = result();
  const auto apply = [&](const auto& right) {
    switch (op) {
      case Op::Add: add(target, right); break;
      case Op::Sub: sub(target, right); break;
      case Op::And: and_(target, right); break;
      case Op::Or: or_(target, right); break;
      default: xor_(target, right);
    }
  };
  Reg left = input(0);
  if (isImmediate(1)) {
    if (op == Op::Mul) {
      multiplyByConstant(node);
    } else if (op == Op::And && node->input(1)->isConstant(UINT32_MAX)) {
      mov(target.cvt32(), left.cvt32());
    } else if (op == Op::And && immediate(1) == UINT8_MAX) {
      movzx(target.cvt32(), left.cvt8());
    } else if (op == Op::Add && target != left) {
      lea(target, ptr[wideInput(0) + immediate(1)]);
    } else {
      copy(target, left);
      apply(static_cast<uint32_t>(immediate(1)));
    }
    return;
  }
  if (isInSlot(1)) {
    copy(target, left);
    op == Op::Mul ? imul(target, slotInput(1)) : apply(slotInput(1));
    return;
  }
  Reg right = input(1);
  if (target == right && op == Op::Sub) {
    right = sized(kRax, node->kind);
    mov(right, input(1));
  } else if (target == right) {
    std::swap(left, right);
  }
  if (op == Op::Add && target != left) {
    lea(target, ptr[wideInput(0) + wideInput(1)]);
    return;
  }
  copy(target, left);
  op == Op::Mul ? imul(target, right) : apply(right);
}

// A multiplication takes three cycles, and hashes wait for each one. These forms take one or two.
void CodeGenerator::multiplyByConstant(const Node* node) {
  const auto factor = static_cast<uint32_t>(std::max(immediate(1), 0));
  const bool isAbove = std::has_single_bit(factor - 1);
  if (factor == 3 || factor == 5 || factor == 9) {
    lea(result(), ptr[wideInput(0) + wideInput(0) * static_cast<int>(factor - 1)]);
  } else if (factor > 2 && (isAbove || std::has_single_bit(factor + 1))) {
    const Reg scaled = sized(kRax, node->kind);
    mov(scaled, input(0));
    shl(scaled, std::countr_zero(isAbove ? factor - 1 : factor + 1));
    isAbove ? add(scaled, input(0)) : sub(scaled, input(0));
    mov(result(), scaled);
  } else {
    imul(result(), input(0), immediate(1));
  }
}

// The processor masks the count just as Java does.
void CodeGenerator::emitShift(const Node* node) {
  const Op op = node->op;
  const Reg target = result();
  const auto apply = [&](const auto& count) {
    copy(target, input(0));
    switch (op) {
      case Op::Shl: shl(target, count); break;
      case Op::Shr: sar(target, count); break;
      case Op::Ushr: shr(target, count); break;
      default: rol(target, count);
    }
  };
  if (isImmediate(1)) {
    apply(immediate(1) & (static_cast<int>(target.getBit()) - 1));
  } else if (!hostProcessor().hasBmi) {
    mov(ecx, input(1));
    apply(cl);
  } else {
    const Reg count = sized(inputAt(1).index, node->kind);
    op == Op::Shl   ? shlx(target, input(0), count)
    : op == Op::Shr ? sarx(target, input(0), count)
                    : shrx(target, input(0), count);
  }
}

// These instructions use rdx, whose value waits in xmm15.
void CodeGenerator::emitDivision(const Node* node) {
  const Reg accumulator = sized(kRax, node->kind);
  const Reg right = sized(kRcx, node->kind);
  const Reg upper = sized(kRdx, node->kind);
  mov(accumulator, input(0));
  mov(right, input(1));
  movq(xmm15, rdx);
  if (node->op == Op::MulHigh) {
    imul(right);
  } else {
    // Dividing the least value by -1 would trap.
    OutOfLine& byMinusOne = outOfLine([this, accumulator](OutOfLine& code) {
      neg(accumulator);
      xor_(edx, edx);
      jump(code.back);
    });
    cmp(right, -1);
    jumpIf(Flag::Equal, byMinusOne.entry);
    node->kind == Kind::Int ? cdq() : cqo();
    idiv(right);
    bind(byMinusOne.back);
  }
  copy(accumulator, node->op == Op::Div ? accumulator : upper);
  movq(rdx, xmm15);
  mov(result(), accumulator);
}

void CodeGenerator::emitRealOperation(const Node* node) {
  const bool isFloat = node->kind == Kind::Float;
  const Xbyak::Xmm target = realResult();
  Xbyak::Xmm left = realInput(0);
  Xbyak::Xmm right = realInput(1);
  if (hostProcessor().hasAvx2) {
    switch (node->op) {
      case Op::Add: isFloat ? vaddss(target, left, right) : vaddsd(target, left, right); break;
      case Op::Sub: isFloat ? vsubss(target, left, right) : vsubsd(target, left, right); break;
      case Op::Mul: isFloat ? vmulss(target, left, right) : vmulsd(target, left, right); break;
      default: isFloat ? vdivss(target, left, right) : vdivsd(target, left, right);
    }
    return;
  }
  if (target == right && target != left) {
    if (node->op == Op::Add || node->op == Op::Mul) {
      std::swap(left, right);
    } else {
      movaps(xmm15, right);
      right = xmm15;
    }
  }
  copy(target, left);
  switch (node->op) {
    case Op::Add: isFloat ? addss(target, right) : addsd(target, right); break;
    case Op::Sub: isFloat ? subss(target, right) : subsd(target, right); break;
    case Op::Mul: isFloat ? mulss(target, right) : mulsd(target, right); break;
    default: isFloat ? divss(target, right) : divsd(target, right);
  }
}

void CodeGenerator::emitSignChange(const Node* node) {
  if (node->isInteger()) {
    copy(result(), input(0));
    neg(result());
    return;
  }
  const uint64_t sign = uint64_t{1} << (node->kind == Kind::Float ? 31 : 63);
  movq(xmm15, literal(node->op == Op::Neg ? sign : sign - 1));
  copy(realResult(), realInput(0));
  node->op == Op::Neg ? xorps(realResult(), xmm15) : andps(realResult(), xmm15);
}

// Clearing the target first breaks the instruction's dependence on it, and zeroes a float's upper
// half.
void CodeGenerator::emitConversion(const Node* node) {
  const bool toFloat = node->kind == Kind::Float;
  if (node->input(0)->isInteger()) {
    if (node->isReal()) {
      xorps(realResult(), realResult());
      toFloat ? cvtsi2ss(realResult(), input(0)) : cvtsi2sd(realResult(), input(0));
    } else {
      node->kind == Kind::Long ? movsxd(wideResult(), input(0))
                               : mov(result(), wideInput(0).cvt32());
    }
  } else if (node->isReal()) {
    xorps(xmm15, xmm15);
    toFloat ? cvtsd2ss(xmm15, realInput(0)) : cvtss2sd(xmm15, realInput(0));
    movaps(realResult(), xmm15);
  } else {
    emitTruncation(node);
  }
}

// The processor gives the least integer for NaN and for whatever is out of range.
void CodeGenerator::emitTruncation(const Node* node) {
  const bool fromFloat = node->input(0)->kind == Kind::Float;
  OutOfLine& special = outOfLine([this, fromFloat](OutOfLine& code) {
    xorps(xmm15, xmm15);
    fromFloat ? ucomiss(realInput(0), xmm15) : ucomisd(realInput(0), xmm15);
    mov(eax, 0);
    moveIf(Flag::Parity, wideResult(), rax);
    jumpIf(Flag::BelowOrEqual, code.back);
    not_(result());
    jump(code.back);
  });
  fromFloat ? cvttss2si(result(), realInput(0)) : cvttsd2si(result(), realInput(0));
  cmp(result(), 1);
  jumpIf(Flag::Overflow, special.entry);
  bind(special.back);
}

void CodeGenerator::emitNarrowing(const Node* node) {
  const Xbyak::Reg64 value = wideInput(0);
  switch (node->stored) {
    case BasicType::Byte: movsx(result(), value.cvt8()); break;
    case BasicType::Char: movzx(result(), value.cvt16()); break;
    case BasicType::Short: movsx(result(), value.cvt16()); break;
    default: copy(result(), input(0)); and_(result(), 1);
  }
}

}  // namespace tazza::jit
