// The lines of -XX:+PrintCompilation and -XX:+PrintInlining. Each has HotSpot's columns and words
// first, so that eyes and scripts trained on its logs read these; what HotSpot leaves out follows.
//
//     12    1    b  4       Game::play (6 bytes)
//                              @ 2   Left::from (4 bytes)   inline (hot); type guard, a miss ...
//                               \-> TypeProfile (1000/2000 counts) = Left
#pragma once

#include <chrono>
#include <span>
#include <string>

#include "vm/core/events.h"

namespace tazza::report {

std::string compileLine(const events::Compiled& compiled, std::chrono::milliseconds uptime);
std::string inliningTree(std::span<const InlineDecision> decisions);
std::string invalidationLine(const events::Invalidated& invalidated,
                             std::chrono::milliseconds uptime);
std::string exclusionLines(const Method& method);

}  // namespace tazza::report
