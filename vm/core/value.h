// A Java value as both tiers hold it: one 64-bit word, for longs and doubles too. The upper half of
// an int or a float is zero, and a reference is a plain pointer.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "classfile/descriptor.h"

namespace tazza {

struct Object;

// The computational types of JVMS 2.11.1.
enum class Kind : uint8_t { Int, Long, Float, Double, Reference, Void };

constexpr Kind kindOf(BasicType type) {
  switch (type) {
    case BasicType::Long: return Kind::Long;
    case BasicType::Float: return Kind::Float;
    case BasicType::Double: return Kind::Double;
    case BasicType::Reference: return Kind::Reference;
    case BasicType::Void: return Kind::Void;
    default: return Kind::Int;
  }
}

struct Value {
  uint64_t bits = 0;

  // Implicit, so that a native returns, and a call passes, plain C++ values.
  Value() = default;
  Value(int32_t value) : bits(static_cast<uint32_t>(value)) {}
  Value(int64_t value) : bits(static_cast<uint64_t>(value)) {}
  Value(float value) : bits(std::bit_cast<uint32_t>(value)) {}
  Value(double value) : bits(std::bit_cast<uint64_t>(value)) {}
  Value(Object* value) : bits(reinterpret_cast<uintptr_t>(value)) {}
  Value(std::nullptr_t) {}

  int32_t asInt() const { return static_cast<int32_t>(bits); }
  bool asBoolean() const { return asInt() != 0; }
  int64_t asLong() const { return static_cast<int64_t>(bits); }
  float asFloat() const { return std::bit_cast<float>(static_cast<uint32_t>(bits)); }
  double asDouble() const { return std::bit_cast<double>(bits); }
  Object* asObject() const { return reinterpret_cast<Object*>(bits); }
  Object** objectSlot() { return reinterpret_cast<Object**>(&bits); }
};

}  // namespace tazza
