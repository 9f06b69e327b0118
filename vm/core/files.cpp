#include "vm/core/files.h"

#include <cstdio>

namespace tazza {

std::optional<std::string> readFile(const std::string& path, std::optional<long> tail) {
  std::FILE* file = std::fopen(path.c_str(), "rbe");
  if (file == nullptr) {
    return std::nullopt;
  }
  if (tail) {
    std::fseek(file, -*tail, SEEK_END);  // In a shorter file it fails, and so stays at the start.
  }
  std::string bytes;
  char block[4096];
  while (const size_t count = std::fread(block, 1, sizeof block, file)) {
    bytes.append(block, count);
  }
  const bool failed = std::ferror(file) != 0;
  std::fclose(file);
  return failed ? std::nullopt : std::optional(std::move(bytes));
}

}  // namespace tazza
