// The conversions that reflection applies to values: boxing, unboxing and widening (JLS 5.1).
#pragma once

#include <optional>

#include "vm/core/threads/thread.h"

namespace tazza::reflect {

// A reference stays as it is, and void is null. A box is always new, as HotSpot's are. Null may be
// the result: ask the thread about exceptions.
Object* box(Thread& thread, BasicType type, Value value);

// Both convert to the primitive type `wanted`, or throw IllegalArgumentException. They collect only
// to throw.
[[nodiscard]] std::optional<Value> unbox(Thread& thread, Object* boxed, BasicType wanted);
[[nodiscard]] std::optional<Value> widen(Thread& thread, Value value, BasicType type,
                                         BasicType wanted);

void throwArgumentMismatch(Thread& thread);

}  // namespace tazza::reflect
