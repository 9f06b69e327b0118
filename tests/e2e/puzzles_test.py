"""Fifteen things that puzzle the readers of HotSpot's logs (docs/puzzles.md), in that order."""

import re

from harness.compile_log import parse
from harness.explaining import fixture, sample
from harness.process import assert_shows

TREES = "-XX:+PrintInlining"


def calls_in(method, result):
    return next(entry for entry in parse(result.out) if entry.method == method).calls


def test_01_three_receivers_are_inlined_and_a_narrow_profile_is_named():
    wide = calls_in("Sites::site", fixture("Sites", TREES, "-XX:TypeProfileWidth=3"))
    assert sum(call.inlined for call in wide) == 3, wide
    assert_shows(fixture("Sites", TREES, "-XX:TypeProfileWidth=2"),
                 "virtual call; vtable, receivers Sites$Copper ( ... others ( ... "
                 "measured over 2 classes, limit -XX:TypeProfileWidth=2")


def test_02_a_polluted_reflective_call_shows_its_accessors_and_inlines_its_target():
    result = sample("PollutedInvoke", TREES, "-XX:+PrintMethodData", "--log-only=*::callOften")
    assert_shows(result, "PollutedInvoke::wanted ... inline (hot)",
                 "Method::invoke, for this caller alone", " x ... GeneratedMethodAccessor3")


def test_03_copies_of_a_site_say_that_each_knows_its_class():
    result = fixture("Sites", TREES, "-XX:-UseTypeProfile")
    assert calls_in("Sites::site", result)[0].verdict == "virtual call; vtable; -XX:-UseTypeProfile"
    assert_shows(result, "Sites::eachByName (", *(f"{coin}::worth ... ; exact type Sites${coin}"
                                                  for coin in ("Copper", "Silver", "Gold")))


def test_04_each_inlined_call_says_how_its_target_was_found():
    for name in ("FiveInvokes", "Handles"):
        calls = [call for entry in parse(sample(name, TREES).out) for call in entry.calls]
        ways = "static binding|exact type|CHA|type guard|(constant )?method handle|[vi]table"
        assert calls and all(re.search(f"; ({ways})", call.verdict) for call in calls), calls
    assert_shows(sample("HierarchyAnalysis", TREES),
                 "inline (hot); CHA, one target below ... Units")


def test_05_machine_code_tells_a_direct_call_from_an_inlined_one():
    result = sample("Guards", "-XX:CompileCommand=print,*::apply",
                    "-XX:CompileCommand=dontinline,*Twice::on")
    assert_shows(result, "; direct call of samples.Guards$Twice::on, not inlined: disallowed by")
    assert_shows(result, ";; samples.Guards$Negate::on ... inlined")
    assert "call of samples.Guards$Negate" not in result.out, result


def test_06_assembly_needs_no_plug_in():
    assert_shows(sample("Guards", "-XX:+PrintAssembly"), "Machine code of samples.Guards::apply",
                 "  cmp ", "  ret")


def test_07_only_a_broken_assumption_makes_code_not_entrant():
    bettered = fixture("VeryHot", "-XX:+PrintCompilation", "-XX:+TraceDeoptimization",
                       "-XX:CompileCommand=exclude,*::main", "--log-only=VeryHot::*")
    assert_shows(bettered, "VeryHot::caller (", "VeryHot::caller ( ... replaces")
    assert not re.search("not entrant|deoptimization", bettered.out), bettered
    assert_shows(sample("LateClassLoad", "-XX:+PrintCompilation"),
                 "made not entrant: class loaded (samples.LateClassLoad$Child)")


def test_08_an_early_load_is_put_down_to_the_verifier():
    result = fixture("Sites", "-XX:+TraceClassLoadCause")
    assert_shows(result, "Sites$Early source: ... cause: the verifier, to check Sites")
    assert_shows(result, "Sites$Named source: ... cause: a supertype of Sites$Coin")
    assert_shows(sample("LateClassLoad", "-XX:+TraceClassLoadCause"),
                 "$Child source: ... cause: invokestatic java.lang.Class::forName at "
                 "samples.LateClassLoad::main (LateClassLoad.java:")


def test_09_an_excluded_target_keeps_its_guard_and_its_place_in_the_profile():
    assert_shows(sample("Guards", TREES, "-XX:+PrintMethodData",
                        "-XX:CompileCommand=exclude,*Twice::on"),
                 "Twice::on ... disallowed by CompileCommand; type guard ... Command=exclude",
                 " x samples.Guards$Twice")


def test_10_compile_commands_do_not_fail_quietly():
    def warnings(*commands):
        return sample("Guards", *(f"-XX:CompileCommand={each}" for each in commands)).err

    assert_shows(sample("Guards", TREES, "-XX:CompileCommand=dontinline,samples/Guards$Twice::on"),
                 "Twice::on ... disallowed by CompileCommand")
    assert not warnings("compileonly,samples.*::*", "exclude,*::main", "inline,*::on",
                        "inline,*Twice::on,false", "dontinline,*Twice::on")
    assert re.fullmatch(r".*'inline,Guards::apply' matched no method.*such as samples.Guards\n",
                        warnings("inline,Guards::apply"))
    assert "samples.Guards declares no such method" in warnings("inline,samples.Guards::aply")
    assert re.fullmatch(r".*'inline,\*::on' conflicts with 'dontinline,.*; the second wins\n",
                        warnings("inline,*::on", "dontinline,samples.*::on"))
    assert "conflicts with 'exclude," in warnings("compileonly,*::on", "exclude,*::on")


def test_11_a_refusal_names_its_flag_limit_and_measure():
    chain = calls_in("samples.DepthLimit::first",
                     sample("DepthLimit", TREES, "-XX:MaxInlineLevel=2"))
    assert [call.inlined for call in chain] == [True, True, False], chain
    assert chain[-1].verdict.endswith("measured 3, limit -XX:MaxInlineLevel=2")
    assert_shows(sample("DepthLimit", TREES, "-XX:FreqInlineSize=10"),
                 "(11 bytes)   hot method too big ... measured 11, limit -XX:FreqInlineSize=10")
    everything = parse(fixture("Sites", TREES, "-XX:CompileThreshold=20",
                               "-XX:-LinkCallSitesInVM").out)
    limited = [call.verdict for entry in everything for call in entry.calls
               if re.match("(hot method )?too |already compiled|NodeCount|(recursive )?inlining",
                           call.verdict)]
    assert limited and all(re.search(r"measured \d+, limit .*\d", each)
                           for each in limited), limited


def test_12_two_runs_log_the_same():
    def log():
        out = fixture("Sites", TREES, "-XX:+TraceDeoptimization", "-XX:+TraceICs",
                      "-XX:+PrintMethodData",
                      "-XX:+TraceInvokeDynamic", "-XX:+TraceClassLoadCause",
                      "-XX:CompileThreshold=200").out
        return re.sub(r"^ *\d+ (?= *\d+ [% ])|^\[[\d.]+s\]|0x[0-9a-f]+", "", out, flags=re.M)

    first = log()
    assert "inline (hot)" in first and first == log()


def test_13_an_accessor_names_its_target_and_the_call_that_made_it():
    assert_shows(sample("Inflation", "-XX:+TraceClassLoadCause"),
                 "GeneratedMethodAccessor1 ... cause: inflation of samples.Inflation::whoCalls at "
                 "samples.Inflation::main (Inflation.java:", "call 17 comes from")


def test_14_a_handle_says_whether_it_was_a_constant():
    result = sample("Handles", TREES)
    assert any(call.inlined and call.verdict.endswith("constant method handle")
               and "square" in call.callee
               for call in calls_in("samples.Handles::constant", result)), result
    assert any(call.verdict == "receiver not constant; method handle"
               for call in calls_in("samples.Handles::variable", result)), result


def test_15_conflicting_defaults_are_named():
    assert_shows(fixture("Conflict", "-XX:+PrintVtables"), "itable of Conflict$Both",
                 "-> conflicting default methods Conflict$Lamp::glow Conflict$Torch::glow",
                 "IncompatibleClassChangeError: Conflicting default methods: "
                 "Conflict$Lamp.glow Conflict$Torch.glow")
