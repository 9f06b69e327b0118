#!/usr/bin/env python3
"""Runs the tests against build/bin/tazza, or against the build folder that TAZZA_BUILD names.

  unit/...      each doctest case of tests/unit, in a process of its own
  programs/...  each Java program of tests/programs, in each mode: it must print its .out file,
                or, if it has none, what stock java prints (see harness/programs.py)
  e2e/...       each test_* function of tests/e2e/*_test.py; one that has a parameter gets an
                empty folder, and a module's CASES adds functions by name
"""

import argparse
import difflib
import importlib
import inspect
import sys
import tempfile
import time
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path

from harness.java import jdk_tool
from harness.process import BUILD, HEAP_LIMIT, ROOT, TAZZA, run
from harness.programs import PROGRAMS, Program, programs_below

MODES = {"default": [], "interpreted": ["-Xint"], "eager": ["-Xbatch", "-XX:CompileThreshold=50"]}
SLOW_SECONDS = 15

Test = tuple[str, Callable[[], object]]


def unit_tests() -> Iterator[Test]:
    executable = BUILD / "bin" / "unit-tests"
    if not executable.exists():
        yield "unit/built", partial(run, [executable])
        return
    listing = run([executable, "--list-test-cases", "--no-intro"]).out.splitlines()
    names = [line for line in listing if not line.startswith(("[doctest]", "====="))]
    for number, name in enumerate(names, 1):
        yield f"unit/{name}", partial(run, [executable, f"--first={number}", f"--last={number}"])


@cache
def stock_output(program: Program) -> str:
    return program.run([jdk_tool("java"), HEAP_LIMIT]).out


def check_program(program: Program, options: list[str]) -> None:
    saved = program.expected_file
    expected = saved.read_bytes().decode() if saved.exists() else stock_output(program)
    result = program.run([TAZZA, HEAP_LIMIT, *options])
    difference = difflib.unified_diff(expected.splitlines(True), result.out.splitlines(True),
                                      "expected", "printed", n=1)
    assert result.out == expected, f"$ {result.command}\n" + "".join(list(difference)[:30])


def program_tests() -> Iterator[Test]:
    for program in programs_below(PROGRAMS):
        for mode, options in MODES.items():
            yield f"programs/{program.name}[{mode}]", partial(check_program, program, options)


def call_with_folder(function: Callable[..., object]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        function(*[Path(folder).resolve() for _ in inspect.signature(function).parameters])


def end_to_end_tests() -> Iterator[Test]:
    for path in sorted(ROOT.glob("tests/e2e/*_test.py")):
        members = vars(importlib.import_module(f"e2e.{path.stem}"))
        functions = {name.removeprefix("test_"): member for name, member in members.items()
                     if name.startswith("test_")}
        for name, function in {**functions, **members.get("CASES", {})}.items():
            yield (f"e2e/{path.stem.removesuffix('_test')}/{name}",
                   partial(call_with_folder, function))


def passes(test: Test) -> bool:
    name, body = test
    start = time.monotonic()
    try:
        body()
    except Exception as error:
        frames = [frame for frame in traceback.extract_tb(error.__traceback__)
                  if frame.filename.endswith("_test.py")]
        print(f"FAIL {name}\n{''.join(traceback.format_list(frames))}"
              f"{type(error).__name__}: {error}\n", flush=True)
        return False
    if time.monotonic() - start > SLOW_SECONDS:
        print(f"slow {name}: {time.monotonic() - start:.0f} s", flush=True)
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("words", nargs="*", help="only tests whose names contain one of these")
    parser.add_argument("--mode", choices=MODES, help="run programs in this mode only")
    parser.add_argument("--jobs", type=int, default=2, help="tests at a time (default: 2)")
    parser.add_argument("--list", action="store_true", help="only print the tests' names")
    parser.add_argument("--record", action="store_true",
                        help="write the .out files of the named programs from stock java")
    options = parser.parse_args()

    def is_chosen(name: str) -> bool:
        return not options.words or any(word in name for word in options.words)

    if options.record:
        if not options.words:
            parser.error("--record needs the name of a program or a folder")
        for program in programs_below(PROGRAMS):
            if is_chosen(f"programs/{program.name}"):
                program.expected_file.write_bytes(stock_output(program).encode())
        return 0

    other_modes = tuple(f"[{mode}]" for mode in MODES if options.mode not in (None, mode))
    tests = [(name, body) for name, body in [*unit_tests(), *end_to_end_tests(), *program_tests()]
             if is_chosen(name) and not name.endswith(other_modes)]
    if not tests:
        parser.error("no test has such a name")
    if options.list:
        print(*(name for name, _ in tests), sep="\n")
        return 0
    print(f"Running {len(tests)} tests", flush=True)
    with ThreadPoolExecutor(options.jobs) as pool:
        results = list(pool.map(passes, tests))
    print(f"{results.count(True)} passed, {results.count(False)} failed")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
