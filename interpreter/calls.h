// The parts of a call that lie off the dispatch loop's fast path.
#pragma once

#include "vm/core/code/code.h"
#include "vm/core/threads/frame.h"

namespace tazza::interpreter {

// Runs a native method in a frame of its own, whose registers are `arguments`: the topmost ones of
// the side stack.
Value callNative(Thread& thread, Method* method, Value* arguments);

// multianewarray, with its lengths as they lie in registers.
[[nodiscard]] Array* newMultiArrayOf(Thread& thread, Class* klass, std::span<const Value> lengths);

// The register form of a method that is not native; or null, with the error pending.
[[nodiscard]] Code* prepare(Thread& thread, Method* method);

// The method that invokeBasic or a linkTo* reaches with these arguments; or null, with an
// exception.
[[nodiscard]] Method* followLinker(Thread& thread, const Method* linker, const Value* arguments);

// What linkToVirtual or linkToInterface of `resolved` reaches; or null, with an exception.
[[nodiscard]] Method* selectForHandle(Thread& thread, Object* receiver, Method* resolved);

}  // namespace tazza::interpreter
