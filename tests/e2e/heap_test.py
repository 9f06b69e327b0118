"""The collector as a user sees it, and programs that collect at nearly every allocation."""

from functools import partial
from pathlib import Path

from harness.java import compile_java
from harness.process import HEAP_LIMIT, TAZZA, tazza
from harness.programs import PROGRAMS, Program

# Between them these reach reflection, call sites, JNI, traces, references and monitors.
STRESSED = ["dispatch/HandleLookups", "reflection/InvokeConversions", "runtime/TracesAndWalkers",
            "runtime/FilesSocketsProcesses", "heap/Finalizers", "threads/WaitsAndInterrupts",
            "classes/Unloading", "classes/HiddenUnloading"]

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
    log = tazza("-Xshare:off", "-XX:+StressGC", "-verbose:gc", "-version").out
    assert log.count("Pause Young") > 1000 and "Pause Full" in log


def test_memory_is_given_back(folder: Path) -> None:
    source = folder / "GrowAndDrop.java"
    source.write_text(GROW_AND_DROP)
    grown, dropped = map(int, tazza("-cp", compile_java([source]), "GrowAndDrop").out.split())
    assert grown - dropped > 150, (grown, dropped)


def peaks_under_churn(*words: str) -> list[int]:
    classes = compile_java(sorted((Path(__file__).parent / "heap").glob("*.java")))
    # With this much initial heap, only the growth of metadata asks for a full collection.
    out = tazza("-Xms200m", "-Xmn4m", "-cp", classes, *words).out
    return [int(peak) for peak in out.split()]


def test_memory_stays_flat_while_loaders_come_and_go() -> None:
    peaks = peaks_under_churn("LoaderChurn")
    assert peaks[-1] - peaks[0] < 10, peaks


def test_memory_stays_flat_while_hidden_classes_come_and_go() -> None:
    for kind in ("defined", "handles"):
        peaks = peaks_under_churn("HiddenChurn", kind)
        assert peaks[-1] - peaks[1] < 20, (kind, peaks)


def test_the_limit_on_metadata_clears_soft_references() -> None:
    assert len(peaks_under_churn("-XX:MaxMetaspaceSize=24m", "HiddenChurn", "cached")) == 4


def test_a_refused_class_takes_no_metadata() -> None:
    assert peaks_under_churn("-XX:MaxMetaspaceSize=24m", "RefusedClasses") == [12_000]


def test_a_frame_that_deoptimises_in_a_full_heap_ends_properly() -> None:
    classes = compile_java([Path(__file__).parent / "heap/DeoptimisingWhenFull.java"])
    result = tazza("-Xmx8m", "-Xbatch", "-XX:-Inline", "-XX:+StressDeopt", "-cp", classes,
                   "DeoptimisingWhenFull")
    assert result.out == "0 0\n", result


def test_noclassgc_keeps_every_class() -> None:
    peaks = peaks_under_churn("-Xnoclassgc", "LoaderChurn")
    assert peaks[-1] - peaks[0] > 100, peaks


def test_a_heap_that_is_too_small_is_refused() -> None:
    assert "Too small maximum heap" in tazza("-Xmx1m", "-version", status=1).err
