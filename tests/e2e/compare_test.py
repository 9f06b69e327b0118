"""--compare with sets of options. launcher_test.py has its plain form."""

import os
import pty
import re
import subprocess

from harness.process import BUILD, HEAP_LIMIT, ROOT, TAZZA, tazza
from harness.programs import classes_of

SAMPLE = BUILD / "samples" / "DepthLimit.class"
ROW = r"^(\S.*?) +([\d.]+) s +([\d.]+) s +([\d.]+) s +\d+ % +([\d.]+) x$"


def rows_of(result):
    return {name: [float(number) for number in numbers]
            for name, *numbers in re.findall(ROW, result.out, re.M)}


def test_sets_of_options_race_with_stock_java():
    result = tazza("--compare", "--with=java", "--with=-XX:MaxInlineLevel=1 -XX:+PrintInlining",
                   "--with=", "-XX:+TraceICs", "--runs", "2", SAMPLE)
    rows = rows_of(result)
    assert list(rows) == ["-XX:MaxInlineLevel=1 -XX:+PrintInlining", "default", "java"], result
    assert all(fastest <= median <= slowest for median, fastest, slowest, _ in rows.values())
    assert next(iter(rows.values()))[-1] == 1 and "The outputs agree.\n2 runs each" in result.out


def test_each_row_runs_as_often_as_asked_with_its_own_options(folder):
    result = tazza("--with=--log-file=%p.log -Xbatch -XX:+PrintInlining -XX:MaxInlineLevel=1",
                   "--runs=3", SAMPLE, cwd=folder)
    assert next(iter(rows_of(result))) == "default", result
    assert ["MaxInlineLevel=1" in file.read_text() for file in folder.iterdir()] == [True] * 3


def test_a_row_that_differs_is_named():
    result = tazza("--with=-Dcolour=red", "--with=java -Dcolour=blue", "--runs=1", "-cp",
                   classes_of(ROOT / "tests/e2e/launcher"), "tools.Property", "colour", status=1)
    assert re.search(r"-Dcolour=red: +red\n  java -Dcolour=blue: blue\n", result.out), result


def test_bad_rows_stop_the_race_before_it_starts():
    for option, complaint in (("--with=-XX:+Bogus", "Unrecognized VM option 'Bogus'"),
                              ("--with=Main", "takes options of the VM"),
                              ("--with=--compare", "takes options of the VM"),
                              ("--with='-Xint", "Unmatched quote"), ("--runs=0", "from 1 up")):
        result = tazza(option, SAMPLE, status=1)
        assert complaint in result.err and not result.out, result


def test_a_terminal_sees_the_progress():
    ours, theirs = pty.openpty()
    subprocess.run([TAZZA, HEAP_LIMIT, "--runs=2", SAMPLE], stdin=subprocess.DEVNULL,
                   stdout=subprocess.DEVNULL, stderr=theirs, timeout=60, check=True)
    os.close(theirs)
    shown = b""
    while b"Run 2 of 2: compiled" not in shown:
        shown += os.read(ours, 4096)  # It raises an error at the end.
    os.close(ours)
    assert shown.startswith(b"Run 1 of 2: interpreted")
