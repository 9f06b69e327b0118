#include "vm/report/crash_report.h"

#include <doctest/doctest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "tests/unit/fake_members.h"
#include "vm/core/code/compiled_code.h"
#include "vm/core/fatal.h"
#include "vm/core/files.h"

namespace tazza {
namespace {

TEST_CASE("a broken invariant reports the method being compiled and the native stack") {
  int ends[2];
  REQUIRE(pipe(ends) == 0);
  const pid_t child = fork();
  if (child == 0) {
    dup2(ends[1], STDERR_FILENO);
    std::signal(SIGABRT, SIG_DFL);  // doctest has taken it.
    report::reportCrashes();
    FakeMembers members;
    methodBeingCompiled = members.method("p/Game", "play");
    fatal("no luck");
  }
  close(ends[1]);
  const std::string text = readFile("/dev/fd/" + std::to_string(ends[0])).value_or("");
  int status = 0;
  waitpid(child, &status, 0);
  CHECK(WTERMSIG(status) == SIGABRT);
  CHECK(text.starts_with("tazza: internal error: no luck\n"));
  CHECK(text.contains("Compiling: p.Game::play\nNative stack:\n"));
  CHECK(text.contains("fatal"));
}

}  // namespace
}  // namespace tazza
