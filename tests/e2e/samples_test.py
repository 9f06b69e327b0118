"""Each sample prints what stock java prints, and each command in its comment shows what it says."""

import re
from functools import partial

from harness.java import jdk_tool
from harness.process import BUILD, HEAP_LIMIT, ROOT, assert_shows, run, shell, tazza

SAMPLES = sorted(ROOT.glob("samples/*.java"))


def check_output(name):
    stock = run([jdk_tool("java"), HEAP_LIMIT, "-cp", BUILD, f"samples.{name}"])
    ours = tazza(BUILD / "samples" / f"{name}.class")
    assert ours.out == stock.out, f"{stock}{ours}"


def check_command(command, fragments):
    assert_shows(shell(command), *fragments)


def commands_of(sample):
    found = re.findall(r"^// \$ (.*)\n((?:// > .*\n)+)", sample.read_text(), re.MULTILINE)
    return [(command, re.findall(r"// > (.*)", shown)) for command, shown in found]


def test_each_is_listed_and_has_a_command():
    index = (ROOT / "samples" / "README.md").read_text()
    for sample in SAMPLES:
        assert f"({sample.name})" in index and commands_of(sample), sample.name


CASES = {sample.stem: partial(check_output, sample.stem) for sample in SAMPLES} | {
    f"{sample.stem} command {number}": partial(check_command, *command)
    for sample in SAMPLES for number, command in enumerate(commands_of(sample), 1)}
