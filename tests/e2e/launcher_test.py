"""The command line as a user meets it. Where stock java has the same form, it is the oracle."""

import re
import shutil
import subprocess
import zipfile
from functools import partial

from harness.java import compile_java, installed_jdks, jdk_tool
from harness.process import HEAP_LIMIT, ROOT, TAZZA, run, tazza
from harness.programs import classes_of

FIXTURES = ROOT / "tests" / "e2e" / "launcher"


def classes():
    return classes_of(FIXTURES)


def like_java(*arguments, status=0, **settings):
    stock = run([jdk_tool("java"), HEAP_LIMIT, *arguments], status=status, **settings)
    ours = tazza(*arguments, status=status, **settings)
    assert (ours.out, ours.err) == (stock.out, stock.err), f"{stock}{ours}"
    return ours


def make_jar(path, manifest=""):
    with zipfile.ZipFile(path, "w") as jar:
        jar.writestr("META-INF/MANIFEST.MF", f"Manifest-Version: 1.0\n{manifest}\n")
        for file in classes().rglob("*.class"):
            jar.write(file, file.relative_to(classes()))
    return path


def test_arguments_and_properties():
    result = like_java("-cp", classes(), "-Dcolour=a b=c", "tools.Show", "-Xmx1", "", "é", "@x")
    assert result.out == "arguments [-Xmx1, , é, @x]\ncolour a b=c\nassertions false\n"


def test_the_name_of_the_vm_cannot_be_changed():
    shown = tazza("-Djava.vm.name=other", "-cp", classes(), "tools.Property", "java.vm.name")
    assert shown.out == "tazza\n"


def test_class_path_defaults_to_the_variable_and_then_the_working_directory():
    like_java("tools.Show", env={"CLASSPATH": classes()})
    like_java("tools.Show", cwd=classes())
    like_java("-cp", "nowhere", "tools.Show", env={"CLASSPATH": classes()}, status=1)


def test_wildcard(folder):
    make_jar(folder / "a.jar")
    like_java("-cp", f"nowhere/*:{folder}/*", "tools.Property", "java.class.path")
    like_java("-cp", "*", "tools.Property", "java.class.path", cwd=folder)


def test_jar(folder):
    jar = make_jar(folder / "a.jar", "Main-Class: tools.Property\n")
    like_java("-cp", "ignored", "-jar", jar, "java.class.path", "sun.java.command")
    like_java("-jar", folder / "absent.jar", status=1)
    like_java("-jar", make_jar(folder / "no-main.jar"), status=1)
    (folder / "text.jar").write_text("not a jar")
    like_java("-jar", folder / "text.jar", status=1)


def test_class_file(folder):
    assert "arguments [x]" in tazza(classes() / "tools/Show.class", "x").out
    assert "arguments []" in tazza("Show.class", cwd=classes() / "tools").out
    shutil.copy(classes() / "tools/Show.class", folder)
    assert tazza("Show.class", cwd=folder, status=1).err == (
        "Error: Show.class holds the class tools.Show, so its path must end in tools/Show.class\n")
    like_java("Absent.class", cwd=folder, status=1)


def test_bad_class_file(folder):
    good = (classes() / "tools/Show.class").read_bytes()
    (folder / "tools").mkdir()
    target = folder / "tools/Show.class"
    for damaged in (b"\xde\xad\xbe\xef" + good[4:], good[:40]):
        target.write_bytes(damaged)
        like_java("tools.Show", cwd=folder, status=1)
        assert "java.lang.ClassFormatError" in tazza(target, status=1).err
    target.write_bytes(good[:6] + bytes([0, 69]) + good[8:])
    for name in ("tools.Show", target):
        errors = tazza(name, cwd=folder, status=1).err
        assert "UnsupportedClassVersionError" in errors and "javac --release 17" in errors, errors


def test_missing_class_or_main():
    like_java("Absent", status=1)
    like_java("java.lang.Object", status=1)


def test_source_file(folder):
    like_java("-Dcolour=red", FIXTURES / "Show.java", "x")
    (folder / "script").write_text("#!/usr/bin/tazza\n" + (FIXTURES / "Show.java").read_text())
    like_java("--source", "17", folder / "script", "y")


def test_module(folder):
    (folder / "module-info.java").write_text("module shown {}")
    module = compile_java([folder / "module-info.java", FIXTURES / "Show.java"])
    like_java("-p", module, "-m", "shown/tools.Show", "-x")
    like_java(f"--module-path={module}", "--add-modules", "shown", "tools.Show")


def test_add_opens():
    assert like_java("-cp", classes(), "tools.Pry").out == "false\n"
    assert like_java("--add-opens", "java.base/java.lang=ALL-UNNAMED", "-cp", classes(),
                     "tools.Pry").out == "true\n"


def test_assertions():
    for options, enabled in [(["-ea"], "true"), (["-ea:tools..."], "true"), (["-ea:b..."], "false"),
                             (["-ea", "-da:tools.Show"], "false")]:
        assert f"assertions {enabled}" in like_java(*options, "-cp", classes(), "tools.Show").out


def test_argument_files(folder):
    (folder / "options").write_text(f'-cp "{classes()}" # where\r\n-Dcolour="a\\\n   b"\n')
    (folder / "main").write_text("tools.Show first")
    like_java("@options", "@main", "@options", cwd=folder)
    like_java("@absent", cwd=folder, status=1)
    (folder / "marked").write_text("-Dcolour=red", encoding="utf-8-sig")
    assert "colour red" in tazza("@options", "@marked", "@main", cwd=folder).out
    (folder / "wide").write_text("-Dcolour=red", encoding="utf-16")
    assert "save it as UTF-8" in tazza("@wide", cwd=folder, status=1).err


def test_options_from_the_environment():
    for name in ("JDK_JAVA_OPTIONS", "JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS"):
        like_java("-cp", classes(), "-Dcolour=line", "tools.Show", env={name: "-ea '-Dcolour=a b'"})
    like_java("tools.Show", env={"JDK_JAVA_OPTIONS": "-jar"}, status=1)


def test_heap_and_stack_sizes():
    limit = int(tazza("-Xmx48m", "-cp", classes(), "tools.Limits", "heap").out)
    assert 40 << 20 <= limit <= 48 << 20, limit
    small, large = (int(tazza("-Xint", size, "-cp", classes(), "tools.Limits", "stack").out)
                    for size in ("-Xss256k", "-Xss8m"))
    assert large > 8 * small, (small, large)


def collections(*options):
    result = tazza("-verbose:gc", *options, "-cp", classes(), "tools.Limits", "churn")
    return re.findall(r"^\[[\d.]+s\]\[info\]\[gc\] GC\(\d+\) Pause (\w+) \d+M->", result.out, re.M)


def test_nursery_and_initial_heap_sizes():
    assert collections("-Xmn2m").count("Young") > 8 * collections("-Xmn64m").count("Young") > 0
    assert "Full" in collections("-Xmn2m") and "Full" not in collections("-Xmn2m", "-Xms256m")


def test_class_log_keeps_its_place_among_the_output():
    lines = tazza("-verbose:class", "-cp", classes(), "tools.LoadLate").out.splitlines()
    first = r"\[[\d.]+s\]\[info\]\[class,load\] java.lang.Object source: shared objects file"
    assert re.fullmatch(first, lines[0]), lines[0]
    loaded = next(i for i, line in enumerate(lines) if f"$Late source: file:{classes()}/" in line)
    assert lines.index("before") < loaded < lines.index("after")


def test_version_and_help():
    version = tazza("-version")
    assert version.out == ""
    assert re.match(r'openjdk version "17.*\n.*\ntazza ', version.err), version
    assert tazza("--version").out.startswith("openjdk 17")
    assert "arguments" in tazza("-showversion", "-cp", classes(), "tools.Show").out
    assert tazza("--help").out == tazza("-help").err == tazza(status=1).err


def test_flags_are_listed():
    listing = tazza("-XX:+PrintFlagsFinal", "-XX:MaxInlineLevel=3", "-version").out
    assert re.search(r"intx MaxInlineLevel += 3 +\{product\} \{command line\}", listing)
    assert re.search(r"bool UseCHA += true +\{product\} \{default\}", listing)


def test_every_option_is_documented():
    page = "".join(path.read_text() for path in (ROOT / "docs").glob("*.md"))
    options, ignored = tazza("--help").out.split("accepted and ignored:\n")
    names = [*re.findall(r"^  (?:-XX:[+-]?)?(-*[\w@-]+)", options, re.M), *ignored.split()]
    assert not (absent := [name for name in names if name not in page]), absent


def test_compile_command_file(folder):
    for ending in ("\n", "\r\n", "\r"):
        (folder / "commands").write_text("# why\ndontinline A::m\n\nexclude p/B.* # too\n",
                                         newline=ending)
        assert tazza("-XX:CompileCommandFile=commands", "-version", cwd=folder).out == (
            "CompileCommand: dontinline A.m bool dontinline = true\n"
            "CompileCommand: exclude p/B.* bool exclude = true\n")
    (folder / "bad").write_text("quiet\nexclude A\n")
    assert "of bad, line 2" in tazza("-XX:CompileCommandFile=bad", "X", cwd=folder, status=1).err
    assert "could not open" in tazza("-XX:CompileCommandFile=no", "X", cwd=folder, status=1).err


def test_a_jdk_of_another_version_is_passed_over_unless_it_was_named(folder):
    (folder / "bin").mkdir()
    (folder / "bin/java").touch(0o755)
    (folder / "release").write_text('JAVA_VERSION="21.0.2"\n')
    home = installed_jdks()[17]
    for variables in ({"JAVA_HOME": folder, "PATH": f"{folder}/bin:{home}/bin"},
                      {"JAVA_HOME": home, "PATH": ""}):
        assert tazza("-cp", classes(), "tools.Property", "java.home", env=variables).out == (
            f"{home}\n")
    errors = tazza("--jdk", folder, "-version", status=1).err
    assert f"{folder} (--jdk) is version 21.0.2" in errors and "openjdk-17-jdk-headless" in errors
    assert "is not a JDK" in tazza("--jdk", folder / "bin", "-version", status=1).err


def test_hotspot_is_never_mapped():
    maps = tazza("-cp", classes(), "tools.Echo", "/proc/self/maps").out
    assert "libjava.so" in maps and "libjvm.so" not in maps


TIMES = r"interpreted +[\d.]+ s\ncompiled +[\d.]+ s\nspeed-up +[\d.]+ x\n"


def test_compare_gives_both_runs_the_input_and_shows_the_output_once():
    text = "a line\n" * 50_000
    result = tazza("--compare", "-cp", classes(), "tools.Echo", stdin=text)
    assert result.out.startswith(text), result
    assert re.fullmatch(f"\nThe outputs agree.\n{TIMES}", result.out.removeprefix(text)), result


def test_compare_does_not_wait_for_input_that_nobody_reads():
    command = [TAZZA, HEAP_LIMIT, "--compare", "-cp", classes(), "tools.Show"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
        assert process.wait(60) == 0


def test_compare_reports_a_difference():
    result = tazza("--compare", "-cp", classes(), "tools.Property", "java.vm.info", status=1)
    assert re.search("The outputs differ, first at line 1:\n  interpreted: interpreted mode\n"
                     f"  compiled:    mixed mode\n{TIMES}", result.out), result


def test_compare_shows_logs_without_counting_them():
    result = tazza("--compare", "-verbose:class", "-cp", classes(), "tools.LoadLate")
    assert re.search(r"^before\n(.*\n)*?\[.*\$Late source.*\n(.*\n)*?after\n", result.out, re.M)
    assert "The outputs agree" in result.out and "\x1e" not in result.out


def test_compare_passes_a_failure_on():
    result = tazza("--compare", "Absent", env={"JAVA_TOOL_OPTIONS": "-ea"}, status=1)
    assert result.err.count("Could not find or load") == result.err.count("Picked up") == 1, result
    assert "both runs exit with 1" in result.out


def check_refusal(option):
    """Apart from the line that suggests a valid option, the words are stock java's."""
    stock = run([jdk_tool("java"), option, "-version"], status=1).err.splitlines()
    ours = tazza(option, "-version", status=1).err.splitlines()
    assert re.match("Did you mean '|The nearest valid one is '", ours.pop(-3)), ours
    assert ours == stock, (ours, stock)


CASES = {f"refuses {option}": partial(check_refusal, option)
         for option in ("-bogus", "-Xbogus", "--bogus", "-XX:+Bogus", "-Xmxfoo", "-Xssfoo",
                        "-XX:MaxInlineLevel=abc", "-XX:TypeProfileWidth=9", "-XX:+MaxInlineLevel",
                        "-XX:PrintCompilation")}
