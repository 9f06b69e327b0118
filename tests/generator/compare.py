"""Runs a generated program on stock java and on tazza in several ways, and compares the outputs."""

from pathlib import Path

from generator.program import generate
from harness.java import javac, jdk_tool
from harness.process import HEAP_LIMIT, Run, run, tazza

HARNESS = Path(__file__).with_name("Harness.java")

# Each subject has a compile of its own.
COMPILED = ["-Xbatch", "-XX:+VerifyIR", "-XX:CompileCommand=quiet",
            "-XX:CompileCommand=exclude,Generated::call"]
# The library is then compiled only where it is inlined, which is quicker.
OWN_CODE = "-XX:CompileCommand=compileonly,Generated*::*"

# The seed chooses one of these for the last run.
VARIATIONS = ["-XX:-Inline", "-XX:UseISALevel=1", "-XX:-UseCHA", "-XX:-DoEscapeAnalysis",
              "-XX:CompileCommand=inline,Generated::helper*", "-XX:+BackgroundCompilation",
              "-XX:-UseTypeProfile", "-XX:-UseConditionalMoves"]


def _modes(seed: int) -> list[list[str]]:
    """A young profile prunes nothing and an old one much, so the thresholds differ."""
    return [["-Xint"],
            [*COMPILED, OWN_CODE, "-XX:CompileThreshold=100"],
            [*COMPILED, OWN_CODE, "-XX:CompileThreshold=25", "-XX:+StressRegisters", "-Xmn1m"],
            [*COMPILED, "-XX:CompileThreshold=8", VARIATIONS[seed % len(VARIATIONS)]]]


def _require_same(expected: Run, found: Run) -> None:
    differences = [f"  expected {wanted}\n  printed  {printed}" for wanted, printed
                   in zip(expected.out.splitlines(), found.out.splitlines()) if wanted != printed]
    assert found.out == expected.out, "\n".join([f"$ {found.command}", *differences[:3]])


def check_seed(seed: int, subjects: int, folder: Path) -> None:
    """Leaves the program's source and classes in the folder."""
    source = folder / "Generated.java"
    source.write_text(generate(seed, subjects))
    run([*javac(), "-d", folder, source, HARNESS])
    # HotSpot's second compiler does not keep the identity of boxes.
    expected = run([jdk_tool("java"), HEAP_LIMIT, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC",
                    "-cp", folder, "Harness"])
    for options in _modes(seed):
        _require_same(expected, tazza(*options, "-cp", folder, "Harness"))
