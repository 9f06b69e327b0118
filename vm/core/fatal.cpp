#include "vm/core/fatal.h"

#include <cstdio>
#include <cstdlib>

namespace tazza {
namespace {

void report(const char* prefix, std::string_view message) {
  std::fflush(stdout);
  std::fprintf(stderr, "%s%.*s\n", prefix, static_cast<int>(message.size()), message.data());
}

}  // namespace

void exitWithError(std::string_view message) {
  report("", message);
  std::_Exit(1);  // Other threads may still run, so no static destructors do.
}

void fatal(std::string_view message) {
  report("tazza: internal error: ", message);
  std::abort();
}

}  // namespace tazza
