// rax counts the elements up to rcx, each stream's address is in a register, and ymm14
// and ymm15 are scratch. A step writes its result last, since that may be an input's register.

#include "jit/x64/vector_emitter.h"

namespace tazza::jit {
namespace {

using namespace Xbyak::util;
using Xbyak::Xmm;
using Xbyak::Ymm;

constexpr int kScratch = 14;
constexpr int kOtherScratch = 15;

class VectorEmitter {
 public:
  VectorEmitter(Assembler& out, const VectorProgram& program, Kind resultKind)
      : out_(out), program_(program), resultKind_(resultKind) {}

  void run() {
    Target top;
    Target done;
    if (program_.reduction) {
      out_.mov(rax, qword[out_.argument(program_.reduction->input)]);
    }
    out_.mov(ecx, dword[out_.argument(0)]);
    out_.test(ecx, ecx);
    out_.jumpIf(Flag::Equal, done);
    setUp();
    out_.alignTo(32);
    out_.bind(top);
    for (const VectorStep& step : program_.body) {
      emit(step);
    }
    out_.add(eax, program_.lanes);
    out_.cmp(eax, ecx);
    out_.jumpIf(Flag::Below, top);
    if (program_.reduction) {
      combineLanes(*program_.reduction);
    }
    out_.vzeroupper();
    out_.bind(done);
  }

 private:
  int bytesOf(Kind kind) const {
    return kind == Kind::Int ? program_.intBytes : kind == Kind::Float ? 4 : 8;
  }
  // The whole register, or its lower half.
  Xmm vector(int number, Kind kind) const {
    return program_.lanes * bytesOf(kind) == kVectorBytes ? Xmm(number, Xbyak::Operand::YMM, 256)
                                                          : Xmm(number);
  }
  Xbyak::Address elements(const VectorStep& step) const {
    return ptr[Xbyak::Reg64(kLeafRegisters[step.immediate]) + rax * (1 << sizeShift(step.stored)) +
               kArrayDataOffset];
  }

  void setUp() {
    for (size_t index = 0; index < program_.streams.size(); ++index) {
      const VectorStream& stream = program_.streams[index];
      const Xbyak::Reg64 address(kLeafRegisters[index]);
      out_.mov(address, qword[out_.argument(stream.input)]);
      out_.mov(eax, dword[out_.argument(stream.input + 1)]);
      out_.lea(address, ptr[address + rax * (1 << sizeShift(stream.type))]);
    }
    for (const VectorStep& step : program_.before) {
      broadcast(step);
    }
    // The initial value must count once, and as the last of a hash's earlier terms.
    if (const auto& reduction = program_.reduction;
        reduction && (reduction->op == Op::Add || reduction->op == Op::Xor)) {
      const int wordsPerLane = bytesOf(resultKind_) / 4;
      const Xmm lanes = vector(reduction->accumulator, resultKind_);
      out_.vpxor(xmm15, xmm15, xmm15);
      out_.vpblendd(lanes, lanes, vector(kOtherScratch, resultKind_),
                    (1 << (program_.lanes - 1) * wordsPerLane) - 1);
    }
    out_.xor_(eax, eax);
  }

  void broadcast(const VectorStep& step) {
    const Xmm result = vector(step.result, step.kind);
    const Xbyak::Address scalar = ptr[out_.argument(step.immediate)];
    switch (bytesOf(step.kind)) {
      case 1: out_.vpbroadcastb(result, scalar); break;
      case 2: out_.vpbroadcastw(result, scalar); break;
      case 4: out_.vpbroadcastd(result, scalar); break;
      default: out_.vpbroadcastq(result, scalar);
    }
    if (step.op == Op::Phi) {
      out_.mov(rax, 0x0706'0504'0302'0100);
      out_.vmovq(xmm15, rax);
      out_.vpmovzxbd(ymm15, xmm15);
      out_.vpaddd(result, result, vector(kOtherScratch, Kind::Int));
    }
  }

  // The arguments have served, so the lanes can be laid out there.
  void combineLanes(const VectorReduction& reduction) {
    const int bytes = bytesOf(resultKind_);
    const Xbyak::Reg32e total(kRax, 8 * bytes);
    out_.vmovdqu(ptr[out_.argument(0)], vector(reduction.accumulator, resultKind_));
    out_.mov(total, ptr[out_.argument(0)]);
    out_.mov(rdx, reduction.factor);
    for (int index = 1; index < program_.lanes; ++index) {
      const Xbyak::Address lane = ptr[out_.argument(0) + index * bytes];
      if (reduction.factor != 1) {
        out_.imul(total, Xbyak::Reg32e(kRdx, 8 * bytes));
      }
      switch (reduction.op) {
        case Op::Add: out_.add(total, lane); break;
        case Op::Xor: out_.xor_(total, lane); break;
        case Op::And: out_.and_(total, lane); break;
        case Op::Or: out_.or_(total, lane); break;
        default:
          out_.cmp(total, lane);
          reduction.relation == Relation::Less || reduction.relation == Relation::LessOrEqual
              ? out_.cmovg(total, lane)
              : out_.cmovl(total, lane);
      }
    }
  }

  void emit(const VectorStep& step) {
    const Xmm result = vector(step.result, step.kind);
    const Xmm left = vector(step.inputs[0], step.kind);
    const Xmm right = vector(step.inputs[1], step.kind);
    switch (step.op) {
      case Op::LoadElement: load(step, result); break;
      case Op::StoreElement: store(step, left); break;
      case Op::Refine: out_.vmovdqa(right, left); break;
      case Op::Reinterpret: out_.vmovdqa(result, left); break;
      case Op::And: out_.vpand(result, left, right); break;
      case Op::Or: out_.vpor(result, left, right); break;
      case Op::Xor: out_.vpxor(result, left, right); break;
      case Op::Convert: convert(step, result); break;
      case Op::Narrow: narrow(step.stored, result, left); break;
      case Op::Select: select(step, result, left, right); break;
      default:
        step.kind == Kind::Int || step.kind == Kind::Long ? emitInteger(step, result, left, right)
                                                          : emitReal(step, result, left, right);
    }
  }

  void load(const VectorStep& step, const Xmm& result) {
    if (1 << sizeShift(step.stored) == bytesOf(step.kind)) {
      out_.vmovdqu(result, elements(step));
    } else if (step.stored == BasicType::Byte || step.stored == BasicType::Boolean) {
      out_.vpmovsxbd(result, elements(step));
    } else {
      step.stored == BasicType::Char ? out_.vpmovzxwd(result, elements(step))
                                     : out_.vpmovsxwd(result, elements(step));
    }
  }

  // The packing instructions saturate, so the upper bits are cleared first.
  void store(const VectorStep& step, const Xmm& value) {
    const int bytes = 1 << sizeShift(step.stored);
    if (bytes == bytesOf(step.kind)) {
      out_.vmovdqu(elements(step), value);
      return;
    }
    out_.vpslld(ymm15, value, 32 - 8 * bytes);
    out_.vpsrld(ymm15, ymm15, 32 - 8 * bytes);
    out_.vextracti128(xmm14, ymm15, 1);
    out_.vpackusdw(xmm15, xmm15, xmm14);
    if (bytes == 2) {
      out_.vmovdqu(elements(step), xmm15);
    } else {
      out_.vpackuswb(xmm15, xmm15, xmm15);
      out_.vmovq(elements(step), xmm15);
    }
  }

  void narrow(BasicType type, const Xmm& result, const Xmm& value) {
    const int dropped = 8 * (program_.intBytes - (1 << sizeShift(type)));
    if (dropped == 0) {
      out_.vmovdqa(result, value);
      return;
    }
    out_.vpslld(result, value, dropped);
    type == BasicType::Char ? out_.vpsrld(result, result, dropped)
                            : out_.vpsrad(result, result, dropped);
  }

  void convert(const VectorStep& step, const Xmm& result) {
    const Xmm value = vector(step.inputs[0], step.operandKind);
    const bool fromInt = step.operandKind == Kind::Int;
    switch (step.kind) {
      case Kind::Long: out_.vpmovsxdq(result, value); break;
      case Kind::Double:
        fromInt ? out_.vcvtdq2pd(result, value) : out_.vcvtps2pd(result, value);
        break;
      case Kind::Float:
        fromInt ? out_.vcvtdq2ps(result, value) : out_.vcvtpd2ps(result, value);
        break;
      default:  // The lower word of each long, gathered in the lower half.
        out_.vpshufd(ymm15, value, 0b1000);
        out_.vpermq(Ymm(step.result), ymm15, 0b1000);
    }
  }

  // The processor can only ask "equal" and "greater".
  void select(const VectorStep& step, const Xmm& result, Xmm left, Xmm right) {
    const Relation relation = step.relation;
    const Xmm mask = vector(kScratch, step.kind);
    const bool isLong = step.kind == Kind::Long;
    if (relation == Relation::Less || relation == Relation::GreaterOrEqual) {
      std::swap(left, right);
    }
    if (relation < Relation::Less) {
      isLong ? out_.vpcmpeqq(mask, left, right) : out_.vpcmpeqd(mask, left, right);
    } else {
      isLong ? out_.vpcmpgtq(mask, left, right) : out_.vpcmpgtd(mask, left, right);
    }
    const int isNegated = static_cast<int>(relation) % 2;
    out_.vpblendvb(result, vector(step.inputs[3 - isNegated], step.kind),
                   vector(step.inputs[2 + isNegated], step.kind), mask);
  }

  void emitInteger(const VectorStep& step, const Xmm& result, const Xmm& left, const Xmm& right) {
    const bool isLong = step.kind == Kind::Long;
    const auto count = static_cast<uint8_t>(step.immediate);
    switch (step.op) {
      case Op::Add:
      case Op::Sub:
        addOrSubtract(step.op == Op::Add, bytesOf(step.kind), result, left, right);
        break;
      case Op::Neg:
        out_.vpxor(xmm15, xmm15, xmm15);
        addOrSubtract(false, bytesOf(step.kind), result, vector(kOtherScratch, step.kind), left);
        break;
      case Op::Shl:
        isLong ? out_.vpsllq(result, left, count) : out_.vpslld(result, left, count);
        break;
      case Op::Ushr:
        isLong ? out_.vpsrlq(result, left, count) : out_.vpsrld(result, left, count);
        break;
      case Op::Shr: out_.vpsrad(result, left, count); break;
      default: isLong ? multiplyLongs(result, left, right) : out_.vpmulld(result, left, right);
    }
  }

  void addOrSubtract(bool adds, int bytes, const Xmm& result, const Xmm& left, const Xmm& right) {
    switch (bytes) {
      case 1: adds ? out_.vpaddb(result, left, right) : out_.vpsubb(result, left, right); break;
      case 2: adds ? out_.vpaddw(result, left, right) : out_.vpsubw(result, left, right); break;
      case 4: adds ? out_.vpaddd(result, left, right) : out_.vpsubd(result, left, right); break;
      default: adds ? out_.vpaddq(result, left, right) : out_.vpsubq(result, left, right);
    }
  }

  // From three products of halves.
  void multiplyLongs(const Xmm& result, const Xmm& left, const Xmm& right) {
    out_.vpsrlq(ymm14, left, 32);
    out_.vpmuludq(ymm14, ymm14, right);
    out_.vpsrlq(ymm15, right, 32);
    out_.vpmuludq(ymm15, ymm15, left);
    out_.vpaddq(ymm14, ymm14, ymm15);
    out_.vpsllq(ymm14, ymm14, 32);
    out_.vpmuludq(result, left, right);
    out_.vpaddq(result, result, ymm14);
  }

  void emitReal(const VectorStep& step, const Xmm& result, const Xmm& left, const Xmm& right) {
    const bool isFloat = step.kind == Kind::Float;
    switch (step.op) {
      case Op::Add:
        isFloat ? out_.vaddps(result, left, right) : out_.vaddpd(result, left, right);
        break;
      case Op::Sub:
        isFloat ? out_.vsubps(result, left, right) : out_.vsubpd(result, left, right);
        break;
      case Op::Mul:
        isFloat ? out_.vmulps(result, left, right) : out_.vmulpd(result, left, right);
        break;
      case Op::Div:
        isFloat ? out_.vdivps(result, left, right) : out_.vdivpd(result, left, right);
        break;
      case Op::Sqrt: out_.vsqrtpd(result, left); break;
      default: {
        const Xmm sign = vector(kScratch, step.kind);
        out_.vpcmpeqd(sign, sign, sign);
        isFloat ? out_.vpslld(sign, sign, 31) : out_.vpsllq(sign, sign, 63);
        step.op == Op::Neg ? out_.vpxor(result, sign, left) : out_.vpandn(result, sign, left);
      }
    }
  }

  Assembler& out_;
  const VectorProgram& program_;
  Kind resultKind_;
};

}  // namespace

void emitVectorLoop(Assembler& out, const VectorProgram& program, Kind resultKind) {
  VectorEmitter(out, program, resultKind).run();
}

}  // namespace tazza::jit
