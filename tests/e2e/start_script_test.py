"""The options that start scripts carry: each is obeyed, or says that it is not."""

import signal
from pathlib import Path

from harness.java import compile_java
from harness.process import Run, tazza

SOURCE = Path(__file__).parent / "library" / "Limits.java"


def limits(case: str, *options: str, status: int = 0) -> Run:
    return tazza("-Xmx32m", *options, "-cp", compile_java([SOURCE]), "Limits", case, status=status)


def test_a_full_heap_ends_the_process_only_on_request() -> None:
    assert limits("heap").out == "caught Java heap space\n" * 2
    assert (limits("heap", "-XX:+ExitOnOutOfMemoryError", status=3).out
            == "Terminating due to java.lang.OutOfMemoryError: Java heap space\n")
    crash = limits("heap", "-XX:+CrashOnOutOfMemoryError", status=-signal.SIGABRT)
    assert crash.out.startswith("Aborting due to") and "Limits::main" in crash.err


def test_a_lack_of_direct_memory_does_not_end_the_process() -> None:
    assert limits("direct", "-XX:+ExitOnOutOfMemoryError").out.startswith("caught Cannot reserve")


def test_the_limit_on_metadata_counts_only_classes_in_use() -> None:
    assert limits("keep", "-XX:MaxMetaspaceSize=24m").out == "caught Metaspace\n" * 2
    assert limits("drop", "-XX:MaxMetaspaceSize=24m").out == "done\n" * 2
    assert limits("keep").out == "done\n" * 2


def test_explicit_collections_can_be_disabled() -> None:
    assert "Pause Full" in limits("gc", "-verbose:gc").out
    assert "Pause Full" not in limits("gc", "-verbose:gc", "-XX:+DisableExplicitGC").out


def test_the_depth_of_traces() -> None:
    for depth, frames in ((7, 7), (1500, 1500), (0, 2003)):
        assert limits("trace", f"-XX:MaxJavaStackTraceDepth={depth}").out == f"{frames}\n" * 2


def test_null_pointer_messages_can_be_turned_off() -> None:
    assert limits("null").out.startswith("Cannot read the array length")
    assert limits("null", "-XX:-ShowCodeDetailsInExceptionMessages").out == "null\n" * 2
