// Library methods that become a call of a routine in C++: see jit/runtime/routines.h.

#include "jit/builder/intrinsics.h"
#include "jit/runtime/routines.h"
#include "jit/x64/processor.h"
#include "vm/core/classes/loader.h"
#include "vm/core/intrinsics.h"

namespace tazza::jit {

Intrinsics::Result Intrinsics::buildRoutine() {
  const auto reads = [this](auto* routine) {
    return callRoutine(reinterpret_cast<const void*>(routine), 0);
  };
  const auto writes = [this](auto* routine) {
    return callRoutine(reinterpret_cast<const void*>(routine), kElementMemory);
  };
  const auto fills = [&](auto* routine, size_t product) {
    writes(routine);
    return arguments_[product];
  };
  arguments_ = Zone::copy(arguments_);
  switch (method_->intrinsic) {
    case Intrinsic::Latin1Equals: return equalBytes();
    case Intrinsic::Latin1Compare: return reads(routines::compare);
    case Intrinsic::Latin1IndexOfChar: return reads(routines::indexOfChar);
    case Intrinsic::Latin1IndexOf: return reads(routines::indexOf);
    case Intrinsic::Latin1Inflate: return writes(routines::inflate);
    case Intrinsic::Utf16Compress: return writes(routines::compress);
    case Intrinsic::EncodeAscii: return writes(routines::encodeAscii);
    case Intrinsic::EncodeLatin1: return writes(routines::encodeLatin1);
    case Intrinsic::HasNegatives: return reads(routines::hasNegatives);
    case Intrinsic::BigMultiply:
      arguments_[4] = roomyArray(arguments_[4], out_.binary(Op::Add, arguments_[1], arguments_[3]));
      return fills(routines::multiply, 4);
    case Intrinsic::BigSquare: return fills(routines::square, 2);
    case Intrinsic::MontgomeryMultiply: return fills(routines::montgomeryMultiply, 5);
    case Intrinsic::MontgomerySquare: return fills(routines::montgomerySquare, 4);
    default: {
      const Class* holder = method_->holder;
      if (!hostProcessor().hasSha) {
        return std::nullopt;
      }
      arguments_ = Zone::copy(std::array{
          out_.loadField(arguments_[0], holder->findField("state")),
          out_.loadField(out_.broker.constant(holder->mirror), holder->findField("ROUND_CONSTS")),
          arguments_[1], arguments_[2]});
      return writes(routines::sha256Block);
    }
  }
}

// Other lengths, and up to eight bytes, need no call.
Node* Intrinsics::equalBytes() {
  Node* length = out_.arrayLength(arguments_[0] = nonNull(arguments_[0]));
  Path differs = out_.split(
      {{Relation::Equal}, length, out_.arrayLength(arguments_[1] = nonNull(arguments_[1]))}, 0.5);
  differs.values = Zone::array(1, graph_.intConstant(0));
  const Path longer = out_.split({{Relation::Below},
                                  out_.binary(Op::Sub, length, graph_.intConstant(1)),
                                  graph_.intConstant(sizeof(int64_t))},
                                 0.5);
  const auto firstWord = [this](Node* bytes) {
    return out_.loadAt(bytes, kArrayDataOffset, BasicType::Long, false);
  };
  Node* differences = out_.binary(Op::Xor, firstWord(arguments_[0]), firstWord(arguments_[1]));
  // The shift, modulo 64, drops what lies past the end.
  differences =
      out_.binary(Op::Shl, differences, out_.binary(Op::Mul, length, graph_.intConstant(-8)));
  const Path inOneWord = out_.leaveWith(out_.truthOf(out_.isZero(differences)));
  out_.enter(longer);
  const Path byRoutine =
      out_.leaveWith(callRoutine(reinterpret_cast<const void*>(routines::equals), 0));
  return site_.joinResults(std::array{byRoutine, inOneWord, differs}, Kind::Int);
}

// The routine gives up on arguments that would make the method throw.
Node* Intrinsics::callRoutine(const void* routine, MemorySet writes) {
  for (Node*& argument : arguments_) {
    argument = argument->kind == Kind::Reference ? nonNull(argument) : argument;
  }
  Node* call = graph_.newNode(Op::CallLeaf, Kind::Int, arguments_);
  call->immediate = reinterpret_cast<int64_t>(routine);
  call->memory = writes;
  require({{Relation::NotEqual}, out_.add(call), graph_.intConstant(routines::kGaveUp)});
  return method_->signature().result != BasicType::Void ? call : nullptr;
}

// The int[] itself, or a new one if it is null or too short.
Node* Intrinsics::roomyArray(Node* array, Node* length) {
  require({{Relation::GreaterOrEqual}, length, graph_.intConstant(0)});
  const Path absent = out_.split(out_.isNull(array).negated(), 0.5);
  Node* present = out_.refine(array, {.nonNull = true});
  const Path small =
      out_.split({{Relation::GreaterOrEqual}, out_.arrayLength(present), length}, 0.5);
  const Path kept = out_.leaveWith(present);
  out_.join(std::array{absent, small});
  Node* fresh = site_.newArray(primitiveArrayClass(BasicType::Int), length);
  const Path made = out_.leaveWith(fresh);
  return site_.joinResults(std::array{kept, made}, Kind::Reference);
}

}  // namespace tazza::jit
