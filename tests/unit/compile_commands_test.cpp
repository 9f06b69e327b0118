#include "vm/core/compile_commands.h"

#include <doctest/doctest.h>

#include "tests/unit/fake_members.h"

namespace tazza {
namespace {

MethodPattern patternOf(std::string_view text) { return MethodPattern::parse(text).value(); }

std::string faultOf(std::string_view text) { return MethodPattern::parse(text).error_or("none"); }

TEST_CASE("compile commands: every form of a pattern") {
  const auto names = [](const char* text) {
    return patternOf(text).matches("p/q/A$B", "run", "(I)J");
  };
  for (const char* text : {"p.q.A$B::run", "p/q/A$B::run", "p/q/A$B.run", "p/q/A$B run",
                           "p/q/A$B,run", "p.q.A$B, run", "*::*", "*.*", "p.*::r*", "*$B::*un",
                           "*q/A*::*u*", "*::run(I)J", "*::run (I", "*::run,("}) {
    CHECK_MESSAGE(names(text), std::string(text));
  }
  for (const char* text : {"p.q.A::run", "A$B::run", "*::ru", "*::u*", "q*::*", "*::run(J"}) {
    CHECK_MESSAGE(!names(text), std::string(text));
  }
  CHECK(patternOf("A::<init>(Ljava.lang.String;)").matches("A", "<init>", "(Ljava/lang/String;)V"));
}

TEST_CASE("compile commands: malformed patterns") {
  for (const char* text :
       {"", "A", "*", "A::", "::m", "A::b::c", "A::m,extra", "'A::m'", "A::m()V x"}) {
    CHECK_MESSAGE(faultOf(text) == "Could not parse method pattern", std::string(text));
  }
  CHECK(faultOf("java.lang.String") == "Method pattern uses multiple '.' in pattern");
  CHECK(faultOf("A*B::m") == "Embedded * not allowed");
  CHECK(faultOf("A::m(*)V") == "Wildcard * not allowed in signature");
}

TEST_CASE("compile commands: the latest order that names a method decides") {
  FakeMembers fake;
  addCompileCommand({CompileCommand::Exclude, patternOf("Ordered::*")});
  addCompileCommand({CompileCommand::Exclude, patternOf("Ordered::spared"), false});
  CHECK(isExcludedFromCompilation(fake.method("Ordered", "other")));
  CHECK_FALSE(hasCompileCommand(CompileCommand::Inline, fake.method("Ordered", "other")));
  CHECK_FALSE(isExcludedFromCompilation(fake.method("Ordered", "spared")));
  CHECK_FALSE(isExcludedFromCompilation(fake.method("Unnamed", "other")));
}

}  // namespace
}  // namespace tazza
