"""The options that start scripts carry: each is obeyed, or says that it is not."""

import signal
from pathlib import Path

from harness.java import compile_java, jdk_tool
from harness.process import TAZZA, Run, run, tazza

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


def test_a_command_runs_once_when_the_heap_is_full() -> None:
    lines = limits("heap", "-XX:OnOutOfMemoryError=test %p = $PPID && echo ran").out.splitlines()
    assert [line for line in lines if line[0] != "#"] == ["ran", *["caught Java heap space"] * 2]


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


def test_a_missing_record_is_warned_of(folder: Path) -> None:
    warnings = limits("gc", "-XX:+HeapDumpOnOutOfMemoryError", f"-XX:HeapDumpPath={folder}",
                      "-XX:-PrintGCDetails", f"-Xlog:safepoint:file={folder}/log").err.splitlines()
    assert len(warnings) == 2
    assert "HeapDumpOnOutOfMemoryError is not supported" in warnings[0]
    assert "safepoint" in warnings[1]


def test_settings_and_modules_are_listed() -> None:
    assert "\n    key = value\n" in tazza("-Dkey=value", "-XshowSettings:properties",
                                          "-version").err
    assert "Max. Heap Size: 512.00M" in tazza("-XshowSettings", "-version").err
    assert tazza("--list-modules").out == run([jdk_tool("java"), "--list-modules"]).out


def test_the_library_path_is_that_of_java() -> None:
    def path_of(vm: Path) -> str:
        settings = run([vm, "-XshowSettings:properties", "-version"],
                       env={"LD_LIBRARY_PATH": "/opt/mine"}).err
        return settings.split("java.library.path = ")[1].split(" = ")[0]

    assert path_of(TAZZA) == path_of(jdk_tool("java"))


def test_the_code_pool_reports_its_limit() -> None:
    assert limits("code", "-XX:ReservedCodeCacheSize=5m").out == f"{5 << 20}\n" * 2
