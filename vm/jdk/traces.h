// The stacks of other threads, and stacks as Java reads them.
#pragma once

#include <span>

#include "vm/core/exceptions.h"

namespace tazza::jdk {

// Unlike a Throwable's trace, this shows hidden frames. The world is stopped. Handles in the
// caller's scope keep the methods' classes loaded.
std::vector<BacktraceEntry> stackOf(Thread& thread, Thread& other, size_t maxDepth = SIZE_MAX);

// A StackTraceElement[]. Null means an exception.
[[nodiscard]] Array* newStackTrace(Thread& thread, std::span<const BacktraceEntry> frames);

}  // namespace tazza::jdk
