// For -XX:+VerifyIR: proves that an allocation gives every node the values that it asks for.
#pragma once

#include <string>

#include "jit/x64/allocation.h"

namespace tazza::jit {

// What is wrong with the allocation, a fault a line; empty if nothing is.
std::string checkAllocation(Graph& graph, const Allocation& allocation);

}  // namespace tazza::jit
