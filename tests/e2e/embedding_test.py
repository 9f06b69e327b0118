"""libjvm.so, under the JDK's own launchers and under a C program."""

from pathlib import Path

from harness.java import compile_java, installed_jdks, jdk_tool
from harness.process import BUILD, HEAP_LIMIT, run, tazza

LIBRARY = BUILD / "lib"
SOURCES = Path(__file__).parent / "library"


def alternate_java(*arguments, status=0):
    return run([jdk_tool("java"), f"-XXaltjvm={LIBRARY}", HEAP_LIMIT, *arguments], status=status)


def ending(name, status=0):
    return alternate_java("-cp", compile_java([SOURCES / "Endings.java"]), "Endings", name,
                          status=status)


def test_java_runs_on_our_library_alone():
    assert "\ntazza (build" in alternate_java("-version").err
    maps = ending("maps").out
    assert f"{LIBRARY}/libjvm.so" in maps and "server/libjvm.so" not in maps


def test_a_program_ends_as_it_would_on_java():
    assert ending("return").out == "worker\nhook\n"
    assert ending("exit", status=7).out == "hook\n"
    assert ending("throw", status=1).err.startswith('Exception in thread "main" java.lang.Illegal')


def test_a_refused_option_is_reported_once():
    errors = alternate_java("-XX:+Bogus", "-version", status=1).err
    assert errors.startswith("Unrecognized VM option 'Bogus'")
    assert errors.count("Could not create the Java Virtual Machine") == 1


def test_javac_compiles(folder):
    run([jdk_tool("javac"), f"-J-XXaltjvm={LIBRARY}", f"-J{HEAP_LIMIT}", "-d", folder,
         SOURCES / "Endings.java"])
    assert tazza("-cp", folder, "Endings", "exit", status=7).out == "hook\n"


def test_a_c_program_creates_uses_and_destroys_a_vm(folder):
    include = installed_jdks()[17] / "include"
    run(["gcc", "-Wall", "-Werror", "-pie", "-fPIE", "-pthread", f"-I{include}",
         f"-I{include}/linux", SOURCES / "host.c", f"-L{LIBRARY}", "-ljvm",
         f"-Wl,-rpath,{LIBRARY}", "-o", folder / "host"])
    host = [folder / "host", f"-Djava.class.path={compile_java([SOURCES / 'Endings.java'])}"]
    start = "VMs 0\nrefused -6\ncreated 0\nagain -5\nVMs 1\nlocked 0\n"
    assert run([*host, "return"]).out == start + "worker\nhook\ndestroyed 0\nVMs 0\n"
    assert run([*host, "exit"], status=7).out == start + "hook\nexit hook 7\n"
