// Reading a file whole.
#pragma once

#include <optional>
#include <string>

namespace tazza {

// All of it, or no more than its last `tail` bytes. Null if it cannot be read.
std::optional<std::string> readFile(const std::string& path, std::optional<long> tail = {});

}  // namespace tazza
