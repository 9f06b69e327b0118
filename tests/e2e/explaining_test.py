"""The logs that explain dispatch, deoptimisation and code, and the options that steer them."""

import re
from functools import partial

from harness.compile_log import parse
from harness.explaining import FIXTURES, fixture, sample
from harness.java import jdk_tool
from harness.process import assert_shows, run, tazza


def line_marked(name):
    lines = (FIXTURES / "Surprise.java").read_text().splitlines()
    return 1 + next(index for index, line in enumerate(lines) if line.endswith(f"// {name}"))


def surprise(kind, method):
    return fixture("Surprise", "-XX:+TraceDeoptimization",
                   "-XX:CompileCommand=dontinline,*::maybe*",
                   f"-XX:CompileCommand=compileonly,Surprise::{method}", arguments=[kind])


def test_a_deoptimisation_names_its_frames_its_value_and_what_follows():
    assert_shows(surprise("bounds", "viaPair"),
                 "[deoptimization] Surprise::viaPair, compile 1: index out of bounds",
                 f"at ... Surprise::element (Surprise.java:{line_marked('element')})",
                 f"within ... Surprise::viaPair (Surprise.java:{line_marked('viaPair')})",
                 "running ... iaload", "assumed ... in range",
                 "found ... index 9 of int[] of length 7",
                 "next ... takes over 2 frames, and makes 1 removed object",
                 "the code is dropped; the method is compiled again after",
                 "ArrayIndexOutOfBoundsException")


def check_culprit(kind, method, reason, found):
    assert_shows(surprise(kind, method), f"Surprise::{method}, compile 1: {reason}",
                 f"found     {found}")


def test_a_frame_that_waits_in_invalidated_code_is_traced():
    assert_shows(surprise("load", "waiting"), "Surprise::waiting, compile 1: class loaded",
                 "assumed ... Surprise$Base::size is the only target", "found ... Surprise$Late",
                 "Surprise::waiting, compile 1: return to invalidated code",
                 "running ... invokestatic Surprise::maybeLoad")


def test_inline_caches_are_followed_to_megamorphic():
    site = "Sites::site (Sites.java:15) @ 1: "
    assert_shows(fixture("Sites", "-XX:+TraceICs", "-XX:TypeProfileWidth=2"),
                 f"{site}empty -> monomorphic (1 class); Sites$Copper selects Sites$Copper::worth",
                 f"{site}monomorphic -> polymorphic (2 classes); Sites$Silver",
                 f"{site}polymorphic -> megamorphic (over -XX:TypeProfileWidth=2); Sites$Gold")
    wide = fixture("Sites", "-XX:+TraceICs")
    assert_shows(wide, f"{site}polymorphic -> polymorphic (3 classes)",
                 "Sites::shared ... called from Sites::doubling ... empty -> monomorphic")
    assert "megamorphic" not in wide.out and "] java." not in wide.out, wide


def test_tables_show_who_declares_and_overrides():
    result = fixture("Sites", "-XX:+PrintVtables")
    assert_shows(result, "vtable of Sites$Coin", "Sites$Coin::worth()I   abstract, new",
                 "vtable of Sites$Gold", "java.lang.Object::hashCode()I   inherited",
                 "Sites$Gold::worth()I   overrides Sites$Coin::worth",
                 "itable of Sites$Gold, 1 method",
                 "Sites$Named::name()Ljava/lang/String; -> Sites$Named::name   default")
    assert len(set(re.findall(r"(\d+)  Sites\$\w+::worth", result.out))) == 1, result
    assert "vtable of java." not in result.out
    assert_shows(fixture("Sites", "-XX:+PrintVtables", "--log-only", "java.lang.String::*"),
                 "vtable of java.lang.String", "overrides java.lang.Object::hashCode")


def test_profiles_are_shown_for_each_caller():
    result = fixture("Sites", "-XX:+PrintMethodData")
    assert_shows(result, "Sites::shared( ... calls interpreted", "applyAsInt: polymorphic",
                 "Sites::doubling(I)I", "Sites::shared, for this caller alone:",
                 "applyAsInt: monomorphic")
    assert_shows(result, "Sites::main(", "if_icmpge ... not taken")
    assert_shows(fixture("Sites", "-Xint", "-XX:+PrintMethodData"), "Sites::site( ... 30000 calls",
                 *(f"10000 x Sites${coin} -> Sites${coin}::worth"
                   for coin in ("Copper", "Silver", "Gold")))


def test_call_sites_say_who_linked_them():
    for flag, target, linker in (("+", "Sites$$Lambda$", "the VM"),
                                 ("-", "java.lang.invoke.", "java.lang.invoke")):
        assert_shows(fixture("Sites", "-XX:+TraceInvokeDynamic", f"-XX:{flag}LinkCallSitesInVM"),
                     "[indy] Sites::doubling (Sites.java:25) @ 0: applyAsInt",
                     "bootstrap java.lang.invoke.LambdaMetafactory::metafactory",
                     "arguments ... Sites::lambda$doubling$", f"target    {target}",
                     f"linked by {linker}")


def test_generated_classes_are_saved_for_javap(folder):
    dump = folder / "new" / "dump"
    fixture("Sites", f"-XX:DumpGeneratedClasses={dump}")
    sample("Inflation", f"-XX:DumpGeneratedClasses={dump}")
    assert not (dump / "Sites.class").exists()
    listing = run([jdk_tool("javap"), "-J-XX:TieredStopAtLevel=1", "-c", "-p", *dump.iterdir()]).out
    for text in ("Method Sites.lambda$doubling$", "extends java.lang.reflect.Proxy",
                 "Method samples/Inflation.whoCalls"):
        assert text in listing, text


def test_machine_code_is_annotated():
    result = fixture("Sites", "-XX:CompileCommand=print,Sites::site", "-XX:TypeProfileWidth=2")
    assert_shows(result, "Machine code of Sites::site", ";; Sites::site (Sites.java:15)",
                 "; guard that the reference is not null", "cmp ... ; test for Sites$",
                 "; vtable call of Sites$Coin::worth", "ret", "call ... ; deoptimise: null pointer")
    assert set(re.findall(r"Machine code of (\S+),", result.out)) == {"Sites::site"}


def test_all_machine_code_disassembles():
    result = fixture("Sites", "-XX:+PrintAssembly")
    assert not re.search(r"^  0x\w+  db ", result.out, re.M), result
    assert_shows(result, ";; Sites::choose (Sites.java:30) ... inlined")
    listing = result.out.split("Machine code of Sites::choose")[1].split("Machine code")[0]
    starts = {int(address, 16) for address in re.findall(r"^  0x(\w+)", listing, re.M)}
    entries = {int(address, 16) for address in re.findall(r"  dd 0x(\w+)", listing)}
    assert len(entries) >= 7 and entries <= starts, listing


def test_logs_can_be_limited_and_sent_to_a_file(folder):
    logs = ["-XX:+PrintInlining", "-XX:+PrintIR", "-XX:+TraceICs", "--log-only=Sites::site"]
    for option in ("--log-file=", "-XX:LogFile="):
        result = fixture("Sites", *logs, f"{option}{folder}/%p.log")
        [file] = folder.iterdir()
        log = file.read_text()
        file.unlink()
        assert re.fullmatch(r"\d+\n", result.out) and re.fullmatch(r"pid\d+\.log", file.name)
        assert {entry.method for entry in parse(log)} == {"Sites::site"}, log
        assert set(re.findall(r"(?:^==|inlinecache\]) (\S+)", log, re.M)) == {"Sites::site"}, log


def test_one_method_can_have_its_tree_printed():
    for command in ("PrintInlining,Sites::site", "option,Sites::site,PrintInlining"):
        log = parse(fixture("Sites", f"-XX:CompileCommand={command}").out)
        assert {entry.method for entry in log} == {"Sites::site"} and log[0].calls, log


def test_a_file_that_cannot_be_written_is_named(folder):
    (folder / "file").touch()
    for options in (["--log-file=file/a"], ["--report=file/a.html"],
                    ["-XX:DumpGeneratedClasses=file/a"],
                    ["-XX:+LogCompilation", "-XX:LogFile=file/a"]):
        result = fixture("Sites", *options, cwd=folder, status=1)
        assert re.fullmatch(r"Error: could not .*file/a.*: Not a directory\n", result.err), result
    result = fixture("Sites", "-XX:+PrintInlining", "--log-file=/dev/full")
    assert result.err == "tazza warning: could not write /dev/full: No space left on device\n"


def test_annotations_in_programs_need_a_flag():
    def verdicts(*options):
        result = fixture("Annotated", "-XX:+PrintInlining", "-XX:FreqInlineSize=10", *options)
        assert "top\n" in result.out, result
        tree = next(entry for entry in parse(result.out) if entry.method == "Annotated::both")
        return [call.verdict.split(";")[0] for call in tree.calls]

    assert verdicts() == ["inline (hot)", "hot method too big"]
    assert verdicts("-XX:-RestrictReservedAnnotations") == ["don't inline by annotation",
                                                            "force inline by annotation"]
    assert_shows(sample("PollutedInvoke", "-XX:+PrintInlining"),
                 "Method::invoke ... force inline by annotation")


def compiles_in_a_small_cache(mode):
    options = ["-XX:CompileCommand=compileonly,*Work::applyAsInt", "-XX:+PrintCompilation"]
    result = fixture("ManyCompiles", *options, "-XX:ReservedCodeCacheSize=16k", arguments=[mode])
    assert result.err.count("CodeCache is full") == 1 and "ReservedCodeCacheSize=16k" in result.err
    assert result.out.endswith(fixture("ManyCompiles", "-Xint", arguments=[mode]).out), result
    messages = [entry.message for entry in parse(result.out)]
    return messages.count(""), messages.count("COMPILE SKIPPED: the code cache is full")


def test_a_full_code_cache_is_reported_and_survived():
    compiled, skipped = compiles_in_a_small_cache("keep")
    assert 0 < compiled < 100 and skipped == 1, (compiled, skipped)
    assert "at least 16k" in tazza("-XX:ReservedCodeCacheSize=1k", "-version", status=1).err


def test_dead_code_makes_room_in_the_cache():
    compiled, skipped = compiles_in_a_small_cache("drop")
    assert compiled == 150 and skipped > 0, (compiled, skipped)


CASES = {f"a deoptimisation by {case[0]} shows its culprit": partial(check_culprit, *case)
         for case in (("cast", "length", "failed cast", "java.lang.StringBuilder"),
                      ("division", "quotient", "division by zero", "840, 0"),
                      ("branch", "sign", "branch never taken before", "-42"),
                      ("null", "hash", "null pointer", "null"))}
