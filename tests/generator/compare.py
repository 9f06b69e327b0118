"""Runs a generated program on stock java and on tazza in several ways, and compares the outputs."""

import subprocess
import threading
import time
from functools import cache
from pathlib import Path

from generator.program import generate
from generator.shrink import shrink
from harness.java import jdk_tool
from harness.process import HEAP_LIMIT, run, tazza

HARNESS = Path(__file__).with_name("Harness.java")

# Each subject has a compile of its own.
COMPILED = ["-Xbatch", "-XX:+VerifyIR", "-XX:CompileCommand=quiet",
            "-XX:CompileCommand=exclude,Generated::call"]
# The library is then compiled only where it is inlined, which is quicker.
OWN_CODE = "-XX:CompileCommand=compileonly,Generated*::*"

# The seed chooses one of these for the last run.
VARIATIONS = ["-XX:-Inline", "-XX:UseISALevel=1", "-XX:-UseCHA", "-XX:-DoEscapeAnalysis",
              "-XX:CompileCommand=inline,Generated::helper*", "-XX:+BackgroundCompilation",
              "-XX:-UseTypeProfile", "-XX:-UseConditionalMoves", "-XX:+StressDeopt"]


def _modes(seed: int) -> list[list[str]]:
    """A young profile prunes nothing and an old one much, so the thresholds differ."""
    return [["-Xint"],
            [*COMPILED, OWN_CODE, "-XX:CompileThreshold=100"],
            [*COMPILED, OWN_CODE, "-XX:CompileThreshold=25", "-XX:+StressRegisters", "-Xmn1m",
             f"-XX:StressSeed={seed}"],
            [*COMPILED, "-XX:CompileThreshold=8", VARIATIONS[seed % len(VARIATIONS)]]]


class Difference(AssertionError):
    """With these options tazza crashes, hangs, or prints something else than stock java."""

    def __init__(self, options: list[str], message: str):
        super().__init__(message)
        self.options = options


_javac_turn = threading.Lock()


@cache
def _resident_javac() -> subprocess.Popen[str]:
    """Starting javac takes longer than all the runs of a small program. This one ends with us."""
    return subprocess.Popen([jdk_tool("java"), HEAP_LIMIT, "-XX:+UseSerialGC",
                             HARNESS.with_name("ResidentJavac.java"), HARNESS],
                            stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")


def _compile(source: Path) -> None:
    with _javac_turn:
        javac = _resident_javac()
        assert javac.stdout is not None
        print(source, file=javac.stdin, flush=True)
        answer = javac.stdout.readline()
    assert answer == "\n", answer or "javac has ended"


def _check(source: str, modes: list[list[str]], folder: Path) -> None:
    """Leaves the program's source and classes in the folder."""
    (folder / "Generated.java").write_text(source)
    _compile(folder / "Generated.java")
    # HotSpot's second compiler does not keep the identity of boxes.
    expected = run([jdk_tool("java"), HEAP_LIMIT, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC",
                    "-cp", folder, "Harness"])
    for options in modes:
        found = tazza(*options, "-cp", folder, "Harness", status=None)
        if found.status != 0:
            raise Difference(options, str(found))
        if found.out != expected.out:
            pairs = zip(expected.out.splitlines(), found.out.splitlines())
            differences = [f"  expected {wanted}\n  printed  {printed}"
                           for wanted, printed in pairs if wanted != printed]
            raise Difference(options, "\n".join([f"$ {found.command}", *differences[:3]]))


def check_seed(seed: int, subjects: int, folder: Path) -> None:
    _check(generate(seed, subjects), _modes(seed), folder)


def shrink_difference(difference: Difference, folder: Path, seconds: float) -> Path:
    """Returns a smaller source, in a folder below the one that `check_seed` has left."""
    deadline = time.monotonic() + seconds
    small = folder / "small"
    small.mkdir(exist_ok=True)

    def differs(source: str) -> bool:
        try:
            _check(source, [difference.options], small)
        except AssertionError as error:
            return isinstance(error, Difference)
        return False

    # The last run leaves the classes that belong to the result.
    differs(shrink((folder / "Generated.java").read_text(),
                   lambda source: time.monotonic() < deadline and differs(source)))
    return small / "Generated.java"
