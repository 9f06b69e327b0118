#include "vm/report/text_log.h"

#include <doctest/doctest.h>

#include "tests/unit/fake_members.h"
#include "vm/report/bytecode_text.h"
#include "vm/report/printable.h"

namespace tazza::report {
namespace {

using namespace std::chrono_literals;

LogOptions only(bool LogOptions::* log) {
  LogOptions options;
  options.*log = true;
  return options;
}

std::string render(bool LogOptions::* log, const events::Event& event) {
  return TextLog(only(log)).render(event, 1042ms);
}

struct Fixture : FakeMembers {
  InlineDecision call(Binding binding, InlineReason reason) {
    InlineDecision decision;
    decision.bci = 2;
    decision.callee = method("p/A", "f");
    decision.binding = binding;
    decision.reason = reason;
    return decision;
  }

  // The tree alone, from the first @.
  std::string tree(const InlineDecision& decision) {
    const std::string text = render(&LogOptions::inlining, compiled({decision}));
    return text.substr(text.find('@'));
  }

  events::Compiled compiled(std::vector<InlineDecision> decisions) {
    return {{7, method("p/Game", "play"), -1}, true, std::move(decisions), "", 0};
  }
};

TEST_CASE_FIXTURE(Fixture, "log: a compile's line has HotSpot's columns") {
  events::Compiled event = compiled({call(Binding::Static, InlineReason::Hot)});
  CHECK(render(&LogOptions::compiles, event) ==
        "   1042    7    b  4       p.Game::play (1 bytes)\n");
  CHECK(render(&LogOptions::classes, event).empty());

  event.compile.osrBci = 5;
  event.blocking = false;
  event.failure = "out of registers";
  CHECK(render(&LogOptions::compiles, event) ==
        "   1042    7 %     4       p.Game::play @ 5 (1 bytes)   COMPILE SKIPPED: out of "
        "registers\n");
}

TEST_CASE_FIXTURE(Fixture, "log: a tree has its compile's line as its head") {
  InlineDecision guarded = call(Binding::Guard, InlineReason::Hot);
  guarded.receivers = {{klass("p/Left"), 60}};
  guarded.siteCount = 100;
  guarded.deoptimizesOnMiss = true;
  InlineDecision nested = call(Binding::Static, InlineReason::TooDeep);
  Method* locking = method("p/A", "g", {0x2a, 0xc2, 0xb1});
  locking->access = kSynchronized;
  nested.callee = locking;
  nested.depth = 1;
  nested.measured = 2;
  nested.limit = 1;
  CHECK(
      render(&LogOptions::inlining, compiled({guarded, nested})) ==
      "   1042    7    b  4       p.Game::play (1 bytes)\n"
      "                              @ 2   p.A::f (1 bytes)   inline (hot); type guard, a miss "
      "deoptimises\n"
      "                               \\-> TypeProfile (60/100 counts) = p/Left\n"
      "              s m               @ 2   p.A::g (3 bytes)   inlining too deep; static binding; "
      "measured 2, limit -XX:MaxInlineLevel=1\n");
}

TEST_CASE_FIXTURE(Fixture, "log: each call says how it was bound") {
  InlineDecision byHierarchy = call(Binding::Hierarchy, InlineReason::Disabled);
  byHierarchy.context = klass("p/Base");
  CHECK(
      tree(byHierarchy) ==
      "@ 2   p.A::f (1 bytes)   inlining is disabled; CHA, one target below p.Base; -XX:-Inline\n");

  InlineDecision left = call(Binding::Itable, InlineReason::VirtualCall);
  left.receivers = {{klass("B"), 5}, {klass("C"), 3}};
  left.siteCount = 10;
  CHECK(tree(left) ==
        "@ 2   p.A::f (1 bytes)   virtual call; itable, receivers B (5/10), C (3/10), others "
        "(2/10); measured over 8 classes, limit -XX:TypeProfileWidth=8\n");
}

TEST_CASE_FIXTURE(Fixture, "log: dropped code says why") {
  const CompileIdentity compile{7, method("G", "play"), -1};
  const std::string head = "   1042    7       4       G::play (1 bytes)   made not entrant: ";
  CHECK(render(&LogOptions::compiles, events::Invalidated{compile, DeoptReason::ClassLoaded,
                                                          method("A", "f"), -1, klass("B")}) ==
        head + "class loaded (B); A::f was the only target\n");
  CHECK(render(&LogOptions::inlining, events::Invalidated{compile, DeoptReason::UnseenReceiver,
                                                          method("A", "f"), 3, klass("B")}) ==
        head + "unseen receiver (B) at A::f @ 3\n");
}

TEST_CASE_FIXTURE(Fixture, "log: classes and collections") {
  CHECK(render(&LogOptions::classes, events::ClassLoaded{klass("p/A"), "file:/x/"}) ==
        "[1.042s][info][class,load] p.A source: file:/x/\n");
  CHECK(render(&LogOptions::collections,
               events::Collected{false, 9 * kMiB, kMiB, 20 * kMiB, 1'500'000}) ==
        "[1.042s][info][gc] GC(0) Pause Young 9M->1M(20M) 1.500ms\n");
}

TEST_CASE_FIXTURE(Fixture, "log: instructions show their operands") {
  const auto text = [&](const std::vector<uint8_t>& bytecode, int bci = 0) {
    return instructionText(*method("A", "f", bytecode), bci);
  };
  CHECK(text({0x10, 0xfe}) == "bipush -2");
  CHECK(text({0x15, 0x07}) == "iload 7");
  CHECK(text({0x84, 0x01, 0xff}) == "iinc 1, -1");
  CHECK(text({0xc4, 0x84, 0x01, 0x00, 0xff, 0x00}) == "wide iinc 256, -256");
  CHECK(text({0xbc, 0x0a}) == "newarray int");
  CHECK(text({0x00, 0xa7, 0xff, 0xff}, 1) == "goto 0");
  CHECK(text({0xaa, 0, 0, 0, 0, 0, 0, 9, 0, 0, 0, 4, 0, 0, 0, 5, 0, 0, 0, 7, 0, 0, 0, 8}) ==
        "tableswitch 4: 7, 5: 8, default: 9");
  CHECK(text({0, 0xab, 0, 0, 0, 0, 0, 9, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 7}, 1) ==
        "lookupswitch 256: 8, default: 10");
}

TEST_CASE_FIXTURE(Fixture, "log: names stay text") {
  CHECK(printable("\xed\xa0\xbd\xed\xb8\x80") == "\\ud83d\\ude00");
  CHECK(
      render(&LogOptions::classes, events::ClassLoaded{klass("a\n\x1b{}é"), "\xc2\x9b\xc0\x80"}) ==
      "[1.042s][info][class,load] a\\u000a\\u001b{}é source: \\u009b\\u0000\n");
  CHECK(render(&LogOptions::listings, events::Listing{"one\x07\ntwo\n"}) == "one\\u0007\ntwo\n");
}

}  // namespace
}  // namespace tazza::report
