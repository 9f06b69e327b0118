#include <fmt/core.h>

int main() {
  fmt::print(stderr, "{}\n", fmt::format("{}: the launcher is not written yet", "tazza"));
  return 1;
}
