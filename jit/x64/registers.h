// How compiled code uses the registers.
//
//   r15             the Thread
//   rax, rcx, xmm15 scratch within one node; rax also returns a result, of any kind
//   r10             the Method being called
//   the rest        allocated; a call of Java code preserves none
//
// Arguments are passed by position whatever their kind, floats as their bits, so that one stub
// serves every signature between the tiers. The upper half of an int or a float is always zero.
// A call returns with the carry flag set if an exception is pending.
#pragma once

#include <array>
#include <cstdint>

#include "jit/ir/node.h"

namespace tazza::jit {

// 0 to 15 are the general registers by their encoding, and 16 to 31 are xmm0 to xmm15.
enum Register : int8_t {
  kNoRegister = -1,
  kRax,
  kRcx,
  kRdx,
  kRbx,
  kRsp,
  kRbp,
  kRsi,
  kRdi,
  kR8,
  kR9,
  kR10,
  kR11,
  kR12,
  kR13,
  kR14,
  kR15,
  kXmm0,
  kXmm15 = kXmm0 + 15
};

constexpr int kRegisterCount = 32;
inline constexpr std::array kArgumentRegisters{kRdi, kRsi, kRdx, kR8, kR9, kR11};
inline constexpr std::array kLeafArgumentRegisters{kRdi, kRsi, kRdx, kRcx, kR8, kR9};
constexpr Register kMethodRegister = kR10;
inline constexpr std::array kAllocatedRegisters{kRbx, kRbp, kRsi, kRdi, kRdx, kR8,
                                                kR9,  kR10, kR11, kR12, kR13, kR14};
// What a leaf call keeps, and what it may use.
inline constexpr std::array kPreservedRegisters{kRbx, kRbp, kR12, kR13, kR14};
inline constexpr std::array kLeafRegisters{kRsi, kRdi, kRdx, kR8, kR9, kR10, kR11};
constexpr int kAllocatedXmmCount = 15;

// Where a slow path saves a register, in words from its return address.
constexpr int savedWordOf(int number) { return -1 - number; }

struct Location {
  enum Place : uint8_t { InRegister, InSlot, InThread, Immediate };

  Place place;
  int32_t index;             // Of a register, a spill slot or Thread::arguments.
  Node* constant = nullptr;  // Any floating node.

  bool operator==(const Location&) const = default;
};

struct Move {
  Location from;
  Location to;
};

// Where a call's input goes. Input 0 of a Java call is the Method.
inline Location argumentLocation(Op call, size_t input) {
  if (call == Op::VectorLoop) {
    return {Location::InThread, static_cast<int32_t>(input)};
  }
  if (call == Op::CallLeaf) {
    return {Location::InRegister, kLeafArgumentRegisters[input]};
  }
  if (call == Op::Call && input-- == 0) {
    return {Location::InRegister, kMethodRegister};
  }
  return input < kArgumentRegisters.size()
             ? Location{Location::InRegister, kArgumentRegisters[input]}
             : Location{Location::InThread, static_cast<int32_t>(input)};
}

inline Location parameterLocation(const Node* parameter) {
  return argumentLocation(Op::Call, parameter->immediate + 1);
}

}  // namespace tazza::jit
