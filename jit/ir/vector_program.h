// What an Op::VectorLoop does. Its first input is the number of iterations of the scalar loop that
// it stands for, a multiple of `lanes`; the steps name the others.
#pragma once

#include <array>
#include <optional>

#include "jit/ir/node.h"

namespace tazza::jit {

constexpr int kVectorBytes = 32;
constexpr size_t kVectorRegisters = 14;
constexpr size_t kMostVectorStreams = 7;

// One operation on all lanes. Besides the IR's arithmetic there are:
//
//   Parameter      the input that `immediate` names, in every lane
//   Phi            the same, plus the number of the lane
//   LoadElement    from the stream that `immediate` names; StoreElement likewise
//   Refine         a copy
struct VectorStep {
  Op op;
  Kind kind;
  Kind operandKind = Kind::Void;
  BasicType stored = BasicType::Void;
  Relation relation = Relation::Equal;
  int32_t immediate = 0;  // Also the count of a shift.
  // Registers. While the program is being built, the numbers of the steps that make the values.
  uint8_t result = 0;
  uint8_t inputCount = 0;
  std::array<uint8_t, 4> inputs = {};
};

// Successive elements of an array. The index of the first is the input after the array.
struct VectorStream {
  uint8_t input;
  BasicType type;
};

// Each lane accumulates by itself, and at the end they are combined in order:
// `total = total * factor op lane`. For Select, the total stays if `relation` holds.
struct VectorReduction {
  Op op;
  Relation relation = Relation::Equal;
  int64_t factor = 1;
  uint8_t accumulator = 0;  // A register.
  uint8_t input = 0;        // The initial value.
};

struct VectorProgram {
  int lanes = 0;
  int intBytes = 4;  // Less if ints are only added, masked and stored as bytes or as chars.
  List<VectorStream> streams;
  List<VectorStep> before;
  List<VectorStep> body;
  std::optional<VectorReduction> reduction;
};

}  // namespace tazza::jit
