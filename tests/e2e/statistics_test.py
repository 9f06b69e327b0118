"""-XX:+PrintVMStatistics accounts for a run's time and memory."""

import re

from harness.process import tazza
from harness.programs import BENCHMARKS, classes_of


def rows(*options, folder="startup", program=("TempFileWords",)):
    out = tazza("-XX:+PrintVMStatistics", *options, "-cp", classes_of(BENCHMARKS / folder),
                *program).out
    return {name: [float(number) for number in numbers.split()]
            for name, numbers in re.findall(r"^  (\w[\w ]*?)((?: +[\d.]+)+)$", out, re.M)}


def test_the_times_add_up():
    table = rows("-Xbatch", "-Xmn1m", "-Xshare:off")
    names = list(table)[:list(table).index("all")]
    assert abs(sum(table[name][0] for name in names) - table["all"][0]) < 1
    timed = names[:names.index("interpreting")]
    assert all(table[name][-1] > 0 for name in timed if name != "deoptimising"), table
    assert 0 < table["machine code"][0] < table["peak resident size"][0]


def test_an_interpreted_run_compiles_nothing():
    table = rows("-Xint")
    assert table["compiling"] == table["deoptimising"] == [0, 0] and table["machine code"] == [0]
    assert table["compiled code"] == table["profiles for each caller"] == [0]


def test_the_tiers_are_told_apart():
    def run(mode, scale):
        return rows(mode, folder="calls", program=("SharedHelperLambdas", "4", scale))

    interpreted, compiled = run("-Xint", "5"), run("-Xbatch", "100")
    assert interpreted["interpreting"][0] > 0 and compiled["compiled code"][0] > 0
    assert compiled["profiles for each caller"][0] > 0
