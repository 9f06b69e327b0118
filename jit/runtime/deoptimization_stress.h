// -XX:+StressDeopt. Each guard, and each return from a call, counts down; at zero its frame
// deoptimises though nothing is wrong. The code stays, so that every point gets its turn.
#pragma once

#include <cstdint>

namespace tazza::jit {

// Threads share it and may race, which only moves the next stop.
inline int32_t stepsToStressedDeoptimization = 1;

// Whether the count has run out. If so, it starts again from a number that StressSeed decides.
bool takeStressedDeoptimization();

}  // namespace tazza::jit
