"""For each optimisation: a method of Shapes.java that it changes, a near one that it must leave
alone and, if it speculates, the reason for which the code is given up when the guess is wrong."""

from functools import cache, partial

from harness.compile_log import parse
from harness.ir_listing import first_compiles
from harness.process import HEAP_LIMIT, TAZZA
from harness.programs import PROGRAMS, Program

FOLDER = PROGRAMS / "jit"
# With these the compiler does only what it must.
PLAIN = ("-XX:-UseConditionalMoves", "-XX:-DoEscapeAnalysis", "-XX:-UseLoopPredicate",
         "-XX:-RangeCheckElimination", "-XX:-UseCallerProfiles", "-XX:UseISALevel=1")


@cache
def log(options=()):
    """The callers stay interpreted, so each method under test gets a compile of its own."""
    commands = ["quiet", "compileonly,Shapes::*", "dontinline,Shapes::relink",
                *(f"exclude,Shapes::{name}" for name in ("main", "warmUp", "surprise"))]
    return Program(FOLDER / "Shapes.java").run(
        [TAZZA, HEAP_LIMIT, "-Xbatch", "-XX:+PrintIR", "-XX:+VerifyIR", "-XX:+PrintCompilation",
         *(f"-XX:CompileCommand={command}" for command in commands), *options]).out


@cache
def compiles(options):
    return first_compiles(log(options))


def graph(method, after=None, options=()):
    """By default, after the last pass."""
    passes = compiles(options)[f"Shapes::{method}"]
    return passes[after] if after else list(passes.values())[-1]


def entries(method):
    return [entry for entry in parse(log()) if entry.method == f"Shapes::{method}"]


def expect_deoptimized(method, reason):
    messages = [entry.message for entry in entries(method)]
    assert any(f"made not entrant: {reason}" in message for message in messages), messages


def test_a_way_never_taken_is_pruned():
    assert "Mul" not in graph("oneWay") and "Guard" in graph("oneWay")
    assert "Mul" in graph("bothWays") and "Guard" not in graph("bothWays")
    expect_deoptimized("oneWay", "branch never taken before")


def test_a_phi_of_one_value_is_removed():
    def removed(method):
        return graph(method, "build").count("Phi") - graph(method, "simplify").count("Phi")
    assert removed("unchangedInLoop") == removed("changedInLoop") + 1


def test_only_an_unpredictable_branch_becomes_a_select():
    assert "Select" in graph("unpredictable") and "Branch" not in graph("unpredictable")
    assert "Select" not in graph("predictable")
    assert "Select" not in graph("unpredictable", options=PLAIN)


def test_equal_values_are_computed_once():
    assert graph("sameProduct").count("Mul") == 1
    assert graph("otherProduct").count("Mul") == 2


def test_a_load_is_reused_unless_memory_may_have_changed():
    assert graph("sameLoad").count("LoadField") == 1
    assert graph("aliasedLoad").count("LoadField") == 2
    assert graph("volatileLoad").count("LoadField") == 2


def test_a_jump_skips_a_branch_that_it_decides():
    assert graph("threaded", "build").count("Branch") == 2
    assert graph("threaded", "jump-threading").count("Branch") == 1
    assert graph("notThreaded", "jump-threading").count("Branch") == 2


def test_a_local_object_is_not_allocated():
    assert "New" not in graph("localObject") and "New" in graph("escapingObject")
    assert "NewArray" not in graph("localArray") and "NewArray" in graph("indexedArray")
    assert "New" in graph("localObject", options=PLAIN)
    expect_deoptimized("localObject", "branch never taken before")


def test_a_local_object_is_not_locked():
    assert "MonitorEnter" not in graph("localLock") and "MonitorExit" not in graph("localLock")
    assert "MonitorEnter" in graph("sharedLock") and "MonitorExit" in graph("sharedLock")
    expect_deoptimized("localLock", "branch never taken before")


def test_a_local_box_is_not_made():
    assert "Box" in graph("localBox", "build") and "Box" not in graph("localBox")
    assert "Box" in graph("escapingBox") and "LoadField" not in graph("escapingBox")
    expect_deoptimized("localBox", "branch never taken before")


def test_invariant_loads_and_checks_leave_the_loop():
    assert "LoadField" not in graph("invariant", "hoisting").loops
    assert "Guard[!=]" not in graph("invariant", "hoisting").loops
    assert "LoadField" in graph("variant").loops
    assert "LoadField" in graph("invariant", options=PLAIN).loops
    expect_deoptimized("invariant", "check moved out of a loop failed")


def test_a_counted_loop_has_no_range_checks():
    assert "Guard[u<]" not in graph("counted", "range-checks").loops
    assert "Guard[u<]" in graph("scattered", "range-checks").loops
    assert "Guard[u<]" in graph("counted", options=PLAIN).loops
    expect_deoptimized("counted", "range check before a loop failed")


def test_aliases_go_and_checks_stay():
    assert "Refine" in graph("checkedOnPath", "simplify") and "Refine" not in graph("checkedOnPath")
    assert "Guard[instanceof]" not in graph("checkedOnPath")
    assert "Guard[!=]" in graph("volatileLoad")


def test_only_a_wide_constant_takes_a_register():
    assert "Materialize" in graph("wideConstant") and "Materialize" not in graph("narrowConstant")


def test_dead_code_goes_but_its_check_stays():
    assert "Div" in graph("unusedQuotient", "build") and "Div" not in graph("unusedQuotient")
    expect_deoptimized("unusedQuotient", "division by zero")


def test_a_final_field_of_a_constant_is_a_constant():
    assert "LoadField" not in graph("constantField")
    assert "LoadField[factor]" in graph("variableField")
    assert "LoadField[step]" in graph("mutableField")


def test_a_call_site_has_a_constant_target_until_it_is_relinked():
    assert "LoadField[target]" not in graph("callSiteTarget")
    expect_deoptimized("callSiteTarget", "call site relinked")


def test_division_by_a_constant_multiplies():
    assert "Div" not in graph("byConstant") and "Rem" not in graph("byConstant")
    assert "Div" in graph("byVariable")


def test_shared_code_has_a_profile_for_each_caller():
    assert "Mul" in graph("oneOperator")
    assert "ItableLookup" in graph("everyOperator")
    assert "Mul" not in graph("oneOperator", options=PLAIN)


def test_only_a_long_loop_is_entered_midway():
    assert sum(entry.is_osr and not entry.message for entry in entries("longLoop")) == 2
    assert not entries("shortLoop")
    expect_deoptimized("longLoop", "branch never taken before")


def test_intrinsics_make_no_call():
    for method, operation in [("bits", "ReverseBytes"), ("reals", "Sqrt"), ("classes", "ClassOf"),
                              ("atomics", "CompareExchange"), ("atomics", "FetchAndAdd"),
                              ("copy", "CallLeaf"), ("index", "Guard[u<]")]:
        assert operation in graph(method), method
    assert all("Call" not in graph(method) for method in ("classes", "atomics", "copy", "index"))
    expect_deoptimized("copy", "rare case of an intrinsic")
    expect_deoptimized("index", "rare case of an intrinsic")


def test_intrinsics_keep_to_the_level_of_the_processor():
    assert "BitCount" in graph("bits") and "Round" in graph("reals")
    assert "BitCount" not in graph("bits", options=PLAIN)
    assert "LeadingZeros" not in graph("bits", options=PLAIN)
    assert "Round" not in graph("reals", options=PLAIN)


def expect_same_output(name, option):
    program = Program(FOLDER / f"{name}.java")
    result = program.run([TAZZA, HEAP_LIMIT, "-Xbatch", "-XX:CompileThreshold=400", "-XX:+VerifyIR",
                          option])
    assert result.out == program.expected_file.read_text(), result


CASES = {f"{name} with {title}": partial(expect_same_output, name, option)
         for name in ("ArithmeticEdges", "ArrayLoops", "ControlShapes", "IntrinsicEdges",
                      "LibraryRoutines", "RandomJumps", "Shapes")
         for title, option in [("SSE2 alone", "-XX:UseISALevel=1"),
                               ("few registers", "-XX:+StressRegisters"),
                               ("needless deoptimisations", "-XX:+StressDeopt")]}
