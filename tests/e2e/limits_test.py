"""The limits of docs/limits.md. Each VM runs under caps on its addresses and its processor time."""

import re
from functools import cache, partial
from pathlib import Path

from harness.java import compile_java, jdk_tool
from harness.process import BUILD, TAZZA, run

STRAIN = Path(__file__).parent / "limits" / "Strain.java"
MANY_METHODS_SUM = f"{sum(number for number in range(2000) if '7' in str(number))}\n"


def capped(*arguments, mebibytes=3000, heap=("-Xmx64m",), status=0):
    return run(["prlimit", f"--as={mebibytes << 20}", "--cpu=30", "--core=0", TAZZA, *heap,
                "-cp", compile_java([STRAIN]), *arguments], status=status)


def repeated(count, text):
    return "".join(text.replace("#", str(number)) + "\n" for number in range(count))


# A body, and the reason for which it is not compiled.
HUGE_METHODS = {
    "longest": (repeated(9361, "x = x * 31 + y;"), None),
    "branches": (repeated(4000, "if (x > y) y += 3; else x += y;"), None),
    "cases": ("switch (x) {" + repeated(4000, "case #: x += #; break;") + "}", None),
    "loops": (repeated(251, "for (int i = 0; i < y; i++) x += i;"), "more than 250 loops"),
    "fewerLoops": (repeated(250, "for (int i = 0; i < y; i++) x += i;"), None),
    "nested": (repeated(33, "for (int i# = 1; i# < y; i#++)") + "x++;",
               "loops nested more than 32 deep"),
    "lessNested": (repeated(32, "for (int i# = 1; i# < y; i#++)") + "x++;", None),
    "handlers": (repeated(3500, "try { x /= y - 2; } catch (ArithmeticException e) { x++; }"),
                 "more than 1000 exception handlers"),
    "locals": (repeated(2000, "int v# = x;") + repeated(2000, "if (x > y) v#++; x += v#;"),
               "too many locals and stack slots (2005) for so long a method"),
}


@cache
def huge_classes():
    methods = "".join(f"static int {name}(int x, int y) {{\n{body}return x; }}\n"
                      for name, (body, _) in HUGE_METHODS.items())
    calls = "".join(f'case "{name}" -> {name}(x, 2);' for name in HUGE_METHODS)
    source = BUILD / "Huge.java"
    source.write_text(f"""class Huge {{ {methods}
        public static void main(String[] arguments) {{
            long sum = 0;
            for (int x = 0; x < 20; x++) sum += switch (arguments[0]) {{ {calls} default -> 0; }};
            System.out.println(sum);
        }} }}""")
    return compile_java([source])


def test_huge_methods_run_and_are_compiled_or_say_why_not():
    for name, (_, reason) in HUGE_METHODS.items():
        program = ["-cp", huge_classes(), "Huge", name]
        result = capped("-Xcomp", "-XX:+PrintCompilation", "-XX:CompileCommand=quiet",
                        f"-XX:CompileCommand=compileonly,Huge::{name}", *program)
        assert result.out.endswith("\n" + run([jdk_tool("java"), "-Xint", *program]).out), result
        assert f"Huge::{name}" in result.out, result
        assert re.findall("SKIPPED: (.*)", result.out) == ([reason] if reason else []), result


def check_hierarchy(kind):
    assert capped("Strain", kind, "3000").out == "too deep at once\ntrue false\n"
    result = capped("-XX:MaxMetaspaceSize=32m", "Strain", kind, "30000", status=1)
    assert "OutOfMemoryError: Metaspace" in result.err, result


CASES = {f"thousands of levels of {kind}": partial(check_hierarchy, kind)
         for kind in ["classes", "interfaces"]}


def test_nearly_every_local_can_be_had():
    assert capped("Strain", "locals", "65000", "10").out == "ran\n"
    for locals_and_stores in [("65535", "10"), ("65000", "32000")]:
        assert "Wide.run() is too large" in capped("Strain", "locals", *locals_and_stores).out


def test_deeply_nested_json_is_refused(folder):
    (folder / "deep.json").write_text("[" * 100_000)
    result = capped(f"-H:ReflectionConfigurationFiles={folder}/deep.json", "Strain", "format",
                    status=1)
    assert "deep.json:1:33: broken JSON: too deep" in result.err, result


def test_a_program_goes_on_when_no_thread_can_start():
    """The cap on addresses leaves room for the stacks of some tens of threads."""
    lines = capped("Strain", "threads", "500").out.splitlines()
    assert len(lines) == 2, lines
    assert all(line.startswith("unable to create native thread") for line in lines), lines


def test_a_program_goes_on_when_the_code_cache_is_full():
    result = capped("-XX:ReservedCodeCacheSize=32k", "-Xbatch", "-XX:CompileThreshold=50",
                    "Strain", "format")
    assert result.out == MANY_METHODS_SUM and result.err.count("CodeCache is full") == 1, result


def test_a_low_limit_on_addresses_is_refused_with_one_that_will_do():
    for mode in ["-Xmixed", "-Xint"]:
        refusal = capped(mode, "Strain", "format", mebibytes=200, status=1)
        enough = int(re.search(r"needs `ulimit -v (\d+)'.* limit is 204800", refusal.err)[1]) >> 10
        assert capped(mode, "Strain", "format", mebibytes=enough).out == MANY_METHODS_SUM
        capped(mode, "Strain", "format", mebibytes=enough - 1, status=1)


def test_the_default_heap_fits_the_limit_on_addresses():
    result = capped("-XX:MaxRAMPercentage=100", "Strain", "format", mebibytes=2200, heap=())
    assert result.out == MANY_METHODS_SUM, result


def test_inlining_stops_before_its_frames_outgrow_the_stack(folder):
    locals_ = repeated(12_000, "long v#;") + "long last = x;"
    source = folder / "Wide.java"
    source.write_text(
        "class Wide { public static void main(String[] args) {"
        "for (int i = 0; i < 5000; i++) first(i); }"
        + "".join(f"static long {name}(long x) {{ {locals_} return {callee}(last); }}"
                  for name, callee in [("first", "second"), ("second", "third"), ("third", "")])
        + "}")
    log = run([TAZZA, "-Xmx64m", "-Xbatch", "-XX:+PrintInlining", "-cp", compile_java([source]),
               "Wide"]).out
    assert re.search(r"Wide::third .* too many locals.*72\d\d\d", log), log


def test_a_field_is_found_past_a_lattice_of_interfaces():
    source = Path(__file__).parent / "limits" / "FieldPastLattice.java"
    exports = "--add-exports=java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED"
    result = capped(exports, "-cp", compile_java([source], [exports]), "FieldPastLattice")
    assert result.out == "7\n", result
