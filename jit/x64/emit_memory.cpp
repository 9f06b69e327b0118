// Loads, stores and atomics. A reference is a pointer in a register and a Ref in the heap.

#include "jit/x64/code_generator.h"

namespace tazza::jit {

Xbyak::RegExp CodeGenerator::addressedBy(const Node* node) const {
  const Xbyak::Reg64 base = wideInput(0);
  switch (node->op) {
    case Op::LoadMetadata:
    case Op::LoadField:
    case Op::StoreField: return base + node->immediate;
    case Op::LoadElement:
    case Op::StoreElement: {
      const int scale = 1 << sizeShift(node->stored);
      return isImmediate(1)
                 ? base + (kArrayDataOffset + immediate(1) * scale)
                 : base + wideInput(1) * scale + (kArrayDataOffset + node->immediate * scale);
    }
    default: return isImmediate(1) ? base + immediate(1) : base + wideInput(1);
  }
}

void CodeGenerator::emitLoad(const Node* node) {
  const Xbyak::RegExp address = addressedBy(node);
  switch (node->stored) {
    case BasicType::Boolean: movzx(result(), byte[address]); break;
    case BasicType::Byte: movsx(result(), byte[address]); break;
    case BasicType::Char: movzx(result(), word[address]); break;
    case BasicType::Short: movsx(result(), word[address]); break;
    case BasicType::Float: movss(realResult(), dword[address]); break;
    case BasicType::Double: movsd(realResult(), qword[address]); break;
    case BasicType::Reference:
      mov(wideResult().cvt32(), dword[address]);
      shl(result(), kRefShift);
      break;
    default: mov(result(), ptr[address]);
  }
}

void CodeGenerator::emitStore(const Node* node) {
  const Xbyak::RegExp address = addressedBy(node);
  const size_t value = node->inputs.size() - 1;
  const int bits = 8 << sizeShift(node->stored);
  const Xbyak::Address slot = Xbyak::AddressFrame(bits)[address];
  if (isImmediate(value)) {
    mov(slot, bits < 32 ? immediate(value) & ((1 << bits) - 1) : immediate(value));
  } else if (node->stored == BasicType::Float) {
    movss(slot, realInput(value));
  } else if (node->stored == BasicType::Double) {
    movsd(slot, realInput(value));
  } else if (node->stored != BasicType::Reference) {
    mov(slot, wideInput(value).changeBit(bits));
  } else {
    compressInto(rax, wideInput(value));
    mov(slot, eax);
    if (!std::ranges::contains(fresh_, node->input(0))) {
      markCard(address, rax);
    }
  }
}

void CodeGenerator::emitAtomic(const Node* node) {
  const Xbyak::RegExp address = addressedBy(node);
  const bool isReference = node->kind == Kind::Reference;
  const Kind width = isReference ? Kind::Int : node->kind;
  const auto load = [&](const Xbyak::Reg64& target, size_t index) {
    isReference ? compressInto(target, wideInput(index)) : mov(target, wideInput(index));
  };
  load(rax, 2);
  if (node->op == Op::CompareExchange) {
    load(rcx, 3);
    lock();
    cmpxchg(ptr[address], sized(kRcx, width));
  } else if (node->op == Op::FetchAndAdd) {
    lock();
    xadd(ptr[address], sized(kRax, width));
  } else {
    xchg(ptr[address], sized(kRax, width));
  }
  if (isReference) {
    markCard(address, rcx);
    shl(rax, kRefShift);
  }
  mov(wideResult(), rax);
}

void CodeGenerator::compressInto(const Xbyak::Reg64& target, const Xbyak::Reg64& object) {
  mov(target, object);
  shr(target, kRefShift);
}

void CodeGenerator::markCard(const Xbyak::RegExp& slot, const Xbyak::Reg64& scratch) {
  lea(scratch, ptr[slot]);
  shr(scratch, kCardShift);
  mov(byte[scratch + kCardTableStart], kDirtyCard);
}

}  // namespace tazza::jit
