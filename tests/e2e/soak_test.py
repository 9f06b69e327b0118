"""A few seconds of the soak, which docs/testing.md runs for longer."""

from pathlib import Path

from harness.java import compile_java
from harness.process import tazza


def test_classes_and_code_do_not_pile_up() -> None:
    classes = compile_java([Path(__file__).parent / "soak" / "Soak.java"])
    names, *lines = tazza("-Xmx64m", "-cp", classes, "Soak", "3").out.splitlines()
    rows = [dict(zip(names.split(), map(int, line.split()))) for line in lines]
    middle, last = rows[len(rows) // 2], rows[-1]
    assert last["unloaded"] >= 10 * last["rounds"] > 0, rows
    assert last["classKiB"] - middle["classKiB"] < 4096, rows
    assert last["codeKiB"] - middle["codeKiB"] < 4096, rows
