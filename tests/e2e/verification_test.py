"""The options that choose which classes are verified, and what a VerifyError says."""

from harness.java import jdk_tool
from harness.process import run, tazza

SOURCE = """public class Bad {
    static int unused(int x) { return x * 111; }
    public static void main(String[] args) { System.out.println("ran"); }
}"""


def make_bad_class(folder):
    """Turns the iload_0 of a method that never runs into an aload_0."""
    (folder / "Bad.java").write_text(SOURCE)
    run([jdk_tool("javac"), "Bad.java"], cwd=folder)
    file = folder / "Bad.class"
    file.write_bytes(file.read_bytes().replace(b"\x1a\x10\x6f\x68", b"\x2a\x10\x6f\x68"))


def test_an_error_gives_the_place_and_the_reason(folder):
    make_bad_class(folder)
    for options in [[], ["-Xverify"], ["-Xverify:all"], ["-noverify", "-Xverify:remote"]]:
        result = tazza(*options, "Bad", cwd=folder, status=1)
        for part in ["java.lang.VerifyError: Bad local variable type", "Bad.unused(I)I @0: aload_0",
                     "Type integer is not assignable to reference type"]:
            assert part in result.err, result


def test_it_can_be_turned_off(folder):
    make_bad_class(folder)
    for option in ["-noverify", "-Xverify:none"]:
        result = tazza(option, "Bad", cwd=folder)
        assert result.out == "ran\n" and "deprecated" in result.err, result


def test_an_unknown_mode_is_refused():
    result = tazza("-Xverify:some", "-version", status=1)
    assert "Unrecognized verification option: -Xverify:some" in result.err, result
