// Interned names and descriptors: equal text is the same Symbol. Any thread may intern.
#pragma once

#include <atomic>
#include <span>
#include <string_view>

#include "vm/core/value.h"

namespace tazza {

// A method descriptor reduced to what a call needs.
struct Signature {
  std::span<const BasicType> parameters;  // Without the receiver.
  BasicType result;
};

struct Symbol {
  mutable std::atomic<uint32_t> cachedSignature;  // A low address, or 0.
  uint32_t hash;
  uint32_t length;

  // In modified UTF-8, and followed by a NUL.
  std::string_view text() const { return {reinterpret_cast<const char*>(this + 1), length}; }
  // For a method descriptor.
  const Signature& signature() const;
};

const Symbol* intern(std::string_view text);

// Text that is about to be interned. Most of the time of interning is one cache miss in the table;
// making several of these before interning any lets their misses overlap.
struct PendingSymbol {
  explicit PendingSymbol(std::string_view text);
  const Symbol* intern() const;

  std::string_view text;
  uint32_t hash;
};

}  // namespace tazza
