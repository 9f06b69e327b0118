"""Each sample prints what stock java prints, and each command in its comment shows what it says."""

import re
import shlex
from functools import partial

from harness.java import jdk_tool
from harness.process import BUILD, HEAP_LIMIT, ROOT, run, tazza

SAMPLES = sorted(ROOT.glob("samples/*.java"))


def check_output(name):
    stock = run([jdk_tool("java"), HEAP_LIMIT, "-cp", BUILD, f"samples.{name}"])
    ours = tazza(BUILD / "samples" / f"{name}.class")
    assert ours.out == stock.out, f"{stock}{ours}"


def check_command(command, fragments):
    """The fragments appear in order, each within one line; " ... " stands for any text."""
    command = command.replace("bin/tazza", f"bin/tazza {HEAP_LIMIT}")
    result = run(["bash", "-o", "pipefail", "-c",
                  command.replace("build/", f"{shlex.quote(str(BUILD))}/")])
    lines = iter(result.out.splitlines())
    for fragment in fragments:
        pattern = ".*".join(map(re.escape, fragment.split(" ... ")))
        assert any(re.search(pattern, line) for line in lines), f"no '{fragment}' in\n{result}"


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
