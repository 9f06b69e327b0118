"""The collector as a user sees it, and programs that collect at nearly every allocation."""

from functools import partial
from pathlib import Path

from harness.java import compile_java
from harness.process import HEAP_LIMIT, TAZZA, tazza
from harness.programs import PROGRAMS, Program

# Between them these reach reflection, call sites, JNI, traces, references and monitors.
STRESSED = ["dispatch/HandleLookups", "reflection/InvokeConversions", "runtime/TracesAndWalkers",
            "runtime/FilesSocketsProcesses", "heap/Finalizers", "threads/WaitsAndInterrupts"]

GROW_AND_DROP = """
import java.nio.file.*;

public class GrowAndDrop {
    static Object kept;

    static void printResidentMiB() throws Exception {
        String pages = Files.readAllLines(Path.of("/proc/self/statm")).get(0).split(" ")[1];
        System.out.println(Long.parseLong(pages) / 256);
    }

    public static void main(String[] args) throws Exception {
        kept = new byte[200 << 20];
        for (int i = 0; i < 200 << 20; i += 4096) ((byte[]) kept)[i] = 1;
        printResidentMiB();
        kept = null;
        System.gc();
        printResidentMiB();
    }
}
"""


def check_under_stress(name: str) -> None:
    program = Program(PROGRAMS / f"{name}.java")
    out = program.run([TAZZA, HEAP_LIMIT, "-XX:+StressGC"]).out
    assert out == program.expected_file.read_text(encoding="utf-8"), out


CASES = {f"stress {name}": partial(check_under_stress, name) for name in STRESSED}


def test_stress_runs_both_kinds_of_collection() -> None:
    log = tazza("-XX:+StressGC", "-verbose:gc", "-version").out
    assert log.count("Pause Young") > 1000 and "Pause Full" in log


def test_memory_is_given_back(folder: Path) -> None:
    source = folder / "GrowAndDrop.java"
    source.write_text(GROW_AND_DROP)
    grown, dropped = map(int, tazza("-cp", compile_java([source]), "GrowAndDrop").out.split())
    assert grown - dropped > 150, (grown, dropped)


def test_a_heap_that_is_too_small_is_refused() -> None:
    assert "Too small maximum heap" in tazza("-Xmx1m", "-version", status=1).err
