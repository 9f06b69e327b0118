"""Runs the programs whose logs and reports the tests read, so that each run is the same."""

from collections.abc import Sequence
from pathlib import Path

from harness.process import BUILD, ROOT, Run, Word, tazza
from harness.programs import classes_of

FIXTURES = ROOT / "tests" / "e2e" / "explaining"
_REPEATABLE = ("-Xbatch", "-XX:CompileCommand=quiet")


def fixture(name: str, *options: Word, arguments: Sequence[str] = (), cwd: Path = ROOT,
            status: int = 0) -> Run:
    return tazza(*_REPEATABLE, *options, "-cp", classes_of(FIXTURES), name, *arguments, cwd=cwd,
                 status=status)


def sample(name: str, *options: Word) -> Run:
    return tazza(*_REPEATABLE, *options, "-cp", BUILD, f"samples.{name}")
