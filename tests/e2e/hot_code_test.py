"""For each method of HotShapes.java: its shape, a near case, and what breaks its speculation."""

import re
from functools import cache
from pathlib import Path

from harness.compile_log import parse
from harness.ir_listing import first_compiles
from harness.process import HEAP_LIMIT, TAZZA, run
from harness.programs import PROGRAMS, Program, classes_of


@cache
def log(*options):
    commands = ["quiet", "compileonly,HotShapes*::*",
                *(f"exclude,HotShapes::{name}" for name in ("main", "warmUp", "surprise"))]
    return Program(PROGRAMS / "jit" / "HotShapes.java").run(
        [TAZZA, HEAP_LIMIT, "-Xbatch", "-XX:+PrintIR", "-XX:+VerifyIR", "-XX:+PrintInlining",
         "-XX:-UseOnStackReplacement", *(f"-XX:CompileCommand={each}" for each in commands),
         *options]).out


def graph(method, after="dead-code", *, last=False):
    text = log()
    if last:
        text = text[text.rindex(f"== HotShapes::{method} after build"):]
    return first_compiles(text)[f"HotShapes::{method}"][after]


def entries(method):
    return [entry for entry in parse(log()) if entry.method == f"HotShapes::{method}"]


def expect_deoptimized(method, reason):
    messages = [entry.message for entry in entries(method)]
    assert any(f"made not entrant: {reason}" in message for message in messages), messages


def test_a_field_that_a_loop_updates_stays_in_a_register():
    assert "LoadField[balance]" not in graph("carried").loops
    assert "LoadField[balance]" in graph("notCarried").loops
    expect_deoptimized("carried", "division by zero")


def test_a_lock_that_is_held_already_is_not_taken_again():
    assert graph("nestedLock").count("MonitorEnter") == 1
    assert graph("otherLock").count("MonitorEnter") == 2
    expect_deoptimized("nestedLock", "branch never taken before")


def test_an_array_of_its_declared_class_needs_no_store_check():
    assert "Guard[instanceof]" not in graph("declaredArray")
    assert "Guard[instanceof]" in graph("narrowerArray")
    expect_deoptimized("declaredArray", "failed array store")


def test_a_way_taken_only_at_first_is_left_out_of_a_hot_loop():
    assert "Div" not in graph("setUpOnce") and "Div" in graph("oftenRare")
    expect_deoptimized("setUpOnce", "branch never taken before")


def test_a_loop_whose_checks_cannot_be_hoisted_is_peeled():
    assert graph("peeled", "build").count("Mul") == 1
    assert graph("peeled", "build", last=True).count("Mul") == 2
    assert "Guard[!=]" in graph("peeled", last=True)
    assert "Guard[!=]" not in graph("peeled", last=True).loops
    assert "LoadField" not in graph("peeled", last=True).loops


def test_a_test_of_a_merged_object_is_skipped():
    assert "New" in graph("threadedObject", "build") and "New" not in graph("threadedObject")
    assert graph("usedAfterMerge").count("Branch") == 2


def test_a_very_hot_method_is_compiled_again_with_more_inlined():
    assert "Call" in graph("veryHot") and "Call" not in graph("veryHot", last=True)
    assert [entry.message.startswith("replaces") for entry in entries("veryHot")] == [False, True]
    assert len(entries("merelyHot")) == 1


def test_a_loop_takes_one_jump_for_each_round():
    listing = log("-XX:CompileCommand=print,HotShapes::notCarried", "-XX:LoopUnrollLimit=0")
    jumps = re.findall(r"^ *0x(\w+) +(j\w+) +0x(\w+)", listing, re.M)
    backward = [name for address, name, target in jumps if int(target, 16) < int(address, 16)]
    assert backward == ["jl"], jumps


def test_perf_can_name_compiled_methods():
    result = run(["sh", "-c", 'echo $$; exec "$@"', "sh", TAZZA, HEAP_LIMIT, "-Xbatch",
                  "-XX:+DumpPerfMapAtExit", "-cp", classes_of(PROGRAMS / "jit"), "HotShapes"])
    names = Path(f"/tmp/perf-{result.out.split()[0]}.map")
    text = names.read_text()
    names.unlink()
    assert re.search(r"^[0-9a-f]+ [0-9a-f]+ HotShapes::carried$", text, re.M), text
