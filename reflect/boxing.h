// The conversions that reflection applies to values: boxing, unboxing and widening (JLS 5.1).
#pragma once

#include <optional>
#include <string_view>

#include "vm/core/classes/class.h"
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

// Whether one primitive type widens to another, different one.
bool widensTo(BasicType type, BasicType wanted);
// "java/lang/Integer" for int; and the reverse, if the class is one of the eight.
std::string_view wrapperName(BasicType type);
std::optional<BasicType> typeWrappedBy(const Class* klass);

void throwArgumentMismatch(Thread& thread);

}  // namespace tazza::reflect
