"""What the compiler does about objects and classes that a call site gets for a while only."""

from functools import cache

from harness.compile_log import parse
from harness.ir_listing import first_compiles
from harness.process import HEAP_LIMIT, TAZZA
from harness.programs import PROGRAMS, Program

REFLECTIVE = ("invoke", "access", "construct", "throughHandles")


@cache
def log(*options):
    commands = ["quiet", *(f"exclude,SteadyReceivers::{name}"
                           for name in ("drive", "changingOperator", "tables"))]
    return Program(PROGRAMS / "jit" / "SteadyReceivers.java").run(
        [TAZZA, HEAP_LIMIT, "-Xbatch", "-XX:+PrintIR", "-XX:+VerifyIR", "-XX:+PrintInlining",
         *(f"-XX:CompileCommand={each}" for each in commands), *options]).out


def graph(method, *options):
    return first_compiles(log(*options))[f"SteadyReceivers::{method}"]["dead-code"]


def messages(method):
    return [entry.message for entry in parse(log()) if entry.method == f"SteadyReceivers::{method}"]


def test_a_steady_reflective_object_leaves_no_call_and_no_box():
    for method in REFLECTIVE:
        assert not any(each in graph(method) for each in ("Call", "NewArray", "Box")), method
    assert "StoreField[first]" in graph("access")
    assert "Call" in graph("throughHandles", "-XX:-UseTypeProfile")


def test_another_reflective_object_deoptimises():
    for method in ("construct", "throughHandles"):
        assert any("unseen receiver" in message for message in messages(method)), method


def test_a_few_handles_in_a_table_are_all_inlined():
    def targets(method):
        tree = next(entry for entry in parse(log())
                    if entry.method == f"SteadyReceivers::{method}")
        return [name for name in ("max", "sum")
                if any(call.inlined for call in tree.calls_of(f"java.lang.Integer::{name}"))]

    assert targets("fromTable") == ["max", "sum"] and not targets("fromLargeTable")
    assert not any("made not entrant" in message for message in messages("fromTable"))


def test_misses_that_become_frequent_cause_one_recompile():
    assert sum("receivers have changed" in message for message in messages("apply")) == 1


def test_stress_deoptimises_where_its_seed_says():
    def stops(seed):
        out = Program(PROGRAMS / "jit" / "ChainedMoves.java").run(
            [TAZZA, HEAP_LIMIT, "-Xbatch", "-XX:CompileThreshold=50", "-XX:+TraceDeoptimization",
             "-XX:+StressDeopt", f"-XX:StressSeed={seed}"]).out
        return [line.partition(" ")[2] for line in out.splitlines() if "StressDeopt" in line]

    assert stops(1) and stops(1) == stops(1) != stops(2)
