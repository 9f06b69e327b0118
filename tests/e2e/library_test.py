"""The VM as the JDK's library sees it: its exports, how a process ends, and what is refused."""

import re
from pathlib import Path

from harness.java import compile_java, installed_jdks, jdk_tool
from harness.process import TAZZA, run, tazza

SOURCE = Path(__file__).parent / "library" / "Endings.java"


def ending(name, status=0):
    return tazza("-cp", compile_java([SOURCE]), "Endings", name, status=status)


def symbols(option, *files):
    return set(re.findall(r" ((?:JVM|jio)_\w+)", run(["nm", "-D", option, *files]).out))


def test_every_import_of_the_jdk_is_exported():
    imported = symbols("--undefined-only", *(installed_jdks()[17] / "lib").glob("*.so"))
    assert "JVM_StartThread" in imported
    assert imported - symbols("--defined-only", TAZZA) == set()


def test_hotspot_is_never_mapped():
    maps = ending("maps").out
    assert "libjava.so" in maps and "libnio.so" in maps
    assert "libjvm.so" not in maps


def test_hooks_wait_for_the_last_user_thread():
    assert ending("return").out == "worker\nhook\n"


def test_an_uncaught_exception_is_printed_and_fails():
    result = ending("throw", status=1)
    assert result.out == "hook\n"
    assert result.err.startswith('Exception in thread "main" java.lang.IllegalStateException: '
                                 "uncaught\n\tat Endings.main(Endings.java:")


def test_exit_runs_hooks_and_halt_does_not():
    assert ending("exit", status=7).out == "hook\n"
    assert ending("halt", status=9).out == ""


def test_sigterm_runs_hooks():
    assert ending("terminate", status=128 + 15).out == "hook\n"


def test_a_handler_sees_each_signal():
    assert ending("handle").out == "handled\nhook\n"


def test_an_unbound_native_names_itself():
    assert ("UnsatisfiedLinkError: 'long Endings.neverWritten(java.lang.String[])'"
            in ending("native", status=1).err)


def test_what_is_not_written_names_itself():
    assert "does not implement com.sun.management.internal.HotSpotDiagnostic::dumpHeap0" in ending(
        "heap dump", status=1).err


def test_the_jmx_agent_is_not_pretended():
    assert "start no JMX agent" in tazza("-Dcom.sun.management.jmxremote", "-version").err
    assert "JMX" not in tazza("-version").err


def test_the_count_of_processors_can_be_set():
    assert tazza("-XX:ActiveProcessorCount=37", "-cp", compile_java([SOURCE]), "Endings",
                 "processors").out == "37\nhook\n"


def test_the_boot_class_path_takes_folders_and_jars(folder):
    classes = compile_java([SOURCE.with_name("Appended.java")])
    run([jdk_tool("jar"), "cf", folder / "a.jar", "-C", classes, "."])
    for path in (classes, folder / "a.jar"):
        assert tazza(f"-Xbootclasspath/a:{folder}/absent", f"-Xbootclasspath/a:{path}",
                     "extra.Appended").out == "null package extra unnamed, resource true\n"
    assert "Could not find or load" in tazza("extra.Appended", status=1).err


def test_preview_features_need_their_option():
    source = SOURCE.with_name("Preview.java")
    classes = compile_java([source], ["--enable-preview", "--release", "17"])
    assert "Try running with '--enable-preview'" in tazza("-cp", classes, "Preview", status=1).err
    assert tazza("--enable-preview", "-cp", classes, "Preview").out == "number 4\n"
    assert tazza("--enable-preview", "--source", "17", source).out == "number 4\n"


def test_a_main_class_that_is_too_new_gets_advice(folder):
    original = (compile_java([SOURCE]) / "Endings.class").read_bytes()
    (folder / "Endings.class").write_bytes(original[:6] + bytes([0, 65]) + original[8:])
    errors = tazza("-cp", folder, "Endings", status=1).err
    assert "UnsupportedClassVersionError: Endings has been compiled by a more recent" in errors
    assert "javac --release 17" in errors
