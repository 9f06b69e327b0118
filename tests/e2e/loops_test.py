"""Which loops of ArrayLoops.java are vectorised, unrolled or freed of their range checks."""

from functools import cache

from harness.compile_log import parse
from harness.ir_listing import first_compiles
from harness.process import HEAP_LIMIT, TAZZA
from harness.programs import PROGRAMS, Program


@cache
def log(*options):
    """The callers stay interpreted, so each loop's method gets a compile of its own."""
    commands = ["quiet", "compileonly,ArrayLoops::*", "exclude,ArrayLoops::lambda*",
                "exclude,ArrayLoops::exercise"]
    return Program(PROGRAMS / "jit" / "ArrayLoops.java").run(
        [TAZZA, HEAP_LIMIT, "-Xbatch", "-XX:+PrintIR", "-XX:+VerifyIR", "-XX:+PrintCompilation",
         "-XX:-UseOnStackReplacement", *(f"-XX:CompileCommand={each}" for each in commands),
         *options]).out


@cache
def compiles(*options):
    return first_compiles(log(*options))


def graph(method, after, *options):
    return compiles(*options)[f"ArrayLoops::{method}"][after]


def test_simple_loops_are_vectorised_if_the_processor_can():
    with open("/proc/cpuinfo") as processor:
        has_avx2 = "avx2" in processor.read().split()
    for method in ("sum dot hash longHash least greatest count bits shifted storeThenLoad axpy "
                   "floats widened bytes chars packed").split():
        assert ("VectorLoop" in graph(method, "dead-code")) == has_avx2, method
    for option in ("-XX:-UseSuperWord", "-XX:UseISALevel=2"):
        assert "VectorLoop" not in graph("sum", "dead-code", option)


def test_loops_whose_order_matters_are_not_vectorised():
    for method in ("realSum", "prefixSums", "chained", "strided"):
        assert "VectorLoop" not in graph(method, "dead-code"), method


def test_a_short_loop_is_unrolled():
    assert graph("realSum", "dead-code").count("LoadElement") == 8 + 1
    assert graph("realSum", "dead-code", "-XX:LoopUnrollLimit=0").count("LoadElement") == 1
    assert graph("axpy", "unrolling").count("Div") < 8


def test_scaled_and_strided_indices_lose_their_checks():
    for method in ("strided", "scaled", "untilEqual"):
        assert "Guard[u<]" in graph(method, "hoisting").loops, method
        assert "Guard[u<]" not in graph(method, "range-checks").loops, method
        assert any("made not entrant" in entry.message for entry in parse(log())
                   if entry.method == f"ArrayLoops::{method}"), method
