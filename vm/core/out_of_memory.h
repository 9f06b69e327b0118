// What a start script can ask for when the heap or the room for classes runs out: a command, an
// exit or a crash. As on HotSpot, only the first such error counts, and not the lack of a thread or
// of a direct buffer.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tazza {

// Each -XX:OnOutOfMemoryError, for the shell. Set before the VM starts.
inline std::vector<std::string> outOfMemoryCommands;

// `message` is that of the error which is about to be thrown.
void actOnOutOfMemory(std::string_view message);

}  // namespace tazza
