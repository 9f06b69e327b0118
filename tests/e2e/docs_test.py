"""The commands in the documentation's console blocks print what is shown below them.

A line of dots stands for lines left out. What tuning the compiler changes may differ: numbers,
machine instructions (but not the remarks on them), and what a guard does on a miss.
"""

import re
from functools import partial

from harness.process import ROOT, shell


def outline(line):
    line = re.sub(r"^  0x\w+  [^;]*|, a miss (calls|deoptimises)", "", line)
    return re.sub(r"\s+", " ", re.sub(r"0x[0-9a-fA-F]+|\d+", "0", line)).strip()


def check(command, shown):
    result = shell(command)
    lines = map(outline, (result.out + result.err).splitlines())
    for line in shown.splitlines():
        assert outline(line) in ("", "...") or outline(line) in lines, f"no '{line}' in\n{result}"


def examples_in(page):
    blocks = re.findall(r"^```console\n(.*?)^```", page.read_text(), re.M | re.S)
    return [example for block in blocks
            for example in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.M)]


def test_the_tour_runs_every_sample():
    commands = "\n".join(command for command, _ in examples_in(ROOT / "docs" / "tour.md"))
    for sample in ROOT.glob("samples/*.java"):
        assert f"/{sample.stem}.class" in commands, sample.name


CASES = {f"{page.stem} command {number}": partial(check, *example)
         for page in sorted(ROOT.glob("docs/*.md"))
         for number, example in enumerate(examples_in(page), 1)}
