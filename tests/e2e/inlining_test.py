"""For each program of tests/programs/inlining: the compiler's decision, and the opposite one."""

from harness.compile_log import parse
from harness.process import HEAP_LIMIT, TAZZA, tazza
from harness.programs import PROGRAMS, Program, classes_of

FOLDER = PROGRAMS / "inlining"


def log_of(program, *options, arguments=()):
    return tazza("-Xbatch", "-XX:+PrintInlining", "-XX:CompileCommand=quiet", *options,
                 "-cp", classes_of(FOLDER), program, *arguments).out


def apart(method):
    """Makes sure that the method gets a compile of its own."""
    return f"-XX:CompileCommand=dontinline,{method}"


def entries(log, method):
    return [entry for entry in parse(log) if entry.method == method and not entry.is_osr]


def first_tree(log, method):
    found = entries(log, method)
    assert found and not found[0].message, f"{method} was not compiled: {found}"
    return found[0]


def calls(method, callee, *options):
    """What the first compile of `method` decided about the callees whose names end so."""
    log = log_of(method.partition("::")[0], apart(method), *options)
    return first_tree(log, method).calls_of(callee)


def expect(found, *verdicts):
    assert len(found) == len(verdicts) and all(
        verdict in call.verdict for call, verdict in zip(found, verdicts)), (found, verdicts)


GUARDED = "inline (hot); type guard, a miss deoptimises"
VIRTUAL = "virtual call; vtable"


def test_depth_stops_where_the_flag_says():
    for level, options in [(15, []), *((n, [f"-XX:MaxInlineLevel={n}"]) for n in (0, 1, 4))]:
        chain = calls("InlineDepth::link01", "", *options)
        expect(chain, *["inline (hot); static binding"] * level,
               f"inlining too deep; static binding; measured {level + 1}, "
               f"limit -XX:MaxInlineLevel={level}")
        assert [call.depth for call in chain] == list(range(level + 1))
    expect(calls("InlineDepth::link01", "", "-XX:MaxInlineLevel=19"), *["inline (hot)"] * 19)


def test_recursion_stops_where_the_flag_says():
    for level, options in [(1, []), *((n, [f"-XX:MaxRecursiveInlineLevel={n}"]) for n in (0, 3))]:
        copies = first_tree(log_of("InlineRecursion", *options), "InlineRecursion::digitSum").calls
        expect(copies, *["inline (hot)"] * level, "recursive inlining is too deep")
        assert copies[-1].verdict.endswith(f"limit -XX:MaxRecursiveInlineLevel={level}"), copies


def test_one_implementor_is_inlined_by_cha():
    for site, target, table in [("viaClass", "::tick", "vtable"),
                                ("viaInterface", "::ring", "itable")]:
        site = f"InlineOneImplementor::{site}"
        expect(calls(site, target), "inline (hot); CHA")
        expect(calls(site, target, "-XX:-UseCHA"), GUARDED)
        expect(calls(site, target, "-XX:-UseCHA", "-XX:-UseTypeProfile"), f"virtual call; {table}")


def test_two_receivers():
    expect(calls("InlineTwoReceivers::play", "::from"), GUARDED, GUARDED)
    expect(calls("InlineTwoReceivers::play", "::from", "-XX:-UseTypeProfile"), VIRTUAL)
    assert not any(call.inlined for call in calls("InlineTwoReceivers::play", "", "-XX:-Inline"))


def test_three_receivers():
    expect(calls("InlineThreeReceivers::evenSite", "::worth"), GUARDED, GUARDED, GUARDED)
    narrow = calls("InlineThreeReceivers::evenSite", "::worth", "-XX:TypeProfileWidth=2")
    assert sum(call.inlined for call in narrow) <= 2, narrow
    expect(narrow[-1:], VIRTUAL)


def test_the_commonest_receiver_is_tested_first():
    first = calls("InlineThreeReceivers::skewedSite", "::worth")[0]
    assert first.inlined and first.callee.endswith("$Copper::worth"), first


def test_a_new_object_has_an_exact_type():
    blind = "-XX:-UseTypeProfile"
    expect(calls("InlineExactType::freshReceiver", "::on", blind),
           "inline (hot); exact type InlineExactType$Tenth")
    expect(calls("InlineExactType::unknownReceiver", "::on", blind), VIRTUAL)


def test_a_cast_narrows_the_receiver():
    blind = "-XX:-UseTypeProfile"
    expect(calls("InlineCheckcast::withCast", "$Foot::toMillimetres", blind), "inline (hot)")
    expect(calls("InlineCheckcast::withoutCast", "::toMillimetres", blind), VIRTUAL)


def test_commands():
    def decided(callee, *commands):
        # Late enough for the rare call to have run.
        return calls("InlineCommands::caller", f"::{callee}", "-XX:CompileThreshold=20000", *(
            f"-XX:CompileCommand={command},InlineCommands::{callee}" for command in commands))

    expect(decided("small"), "inline (hot)")
    expect(decided("small", "dontinline"), "disallowed by CompileCommand")
    expect(decided("small", "exclude"), "disallowed by CompileCommand")
    assert not any(call.inlined for call in decided("bulky"))
    expect(decided("bulky", "inline"), "force inline by CompileCommand")


def test_exclude_and_compileonly():
    small = "InlineCommands::small"
    assert entries(log_of("InlineCommands", apart(small)), small)
    excluded = tazza("-Xbatch", "-XX:+PrintCompilation", f"-XX:CompileCommand=exclude,{small}",
                     "-cp", classes_of(FOLDER), "InlineCommands").out
    assert f"### Excluding compile: static {small}\n" in excluded and not entries(excluded, small)
    only = parse(log_of("InlineCommands", f"-XX:CompileCommand=compileonly,{small}"))
    assert {entry.method for entry in only} == {small}, only


def test_size_limits():
    site = ("InlineCommands::caller", "::small", "-XX:MaxInlineSize=7")
    expect(calls(*site, "-XX:FreqInlineSize=7"),
           "hot method too big; static binding; measured 8, limit -XX:FreqInlineSize=7")
    expect(calls(*site, "-XX:FreqInlineSize=8"), "inline (hot)")


def late_load(*options):
    """The entries for `charge` before, during and after the load of Child."""
    charge = "InlineLateLoad::charge"
    before, _, rest = log_of("InlineLateLoad", apart(charge), *options).partition("loading Child\n")
    return [entries(part, charge) for part in (before, *rest.split("loaded Child\n"))]


def test_a_load_invalidates_before_the_class_is_used():
    before, during, after = late_load()
    expect(before[-1].calls, "inline (hot); CHA")
    assert [entry.message.partition(";")[0] for entry in during] == [
        "made not entrant: class loaded (InlineLateLoad$Child)"], during
    expect([entry for entry in after if not entry.message][0].calls[:1], "type guard")


def test_a_load_leaves_guarded_code_alone():
    before, during, _ = late_load("-XX:-UseCHA")
    expect(before[-1].calls, GUARDED)
    assert not during, during


def unseen_receiver(*arguments):
    play = "InlineUnseenReceiver::play"
    before, after = log_of("InlineUnseenReceiver", apart(play), "-XX:TypeProfileWidth=2",
                           arguments=arguments).split("new receiver\n")
    return first_tree(before, play).calls, entries(after, play), after.splitlines()[-1]


def test_an_unseen_receiver_deoptimises_a_complete_profile():
    decisions, later, total = unseen_receiver()
    expect(decisions, GUARDED, GUARDED)
    assert later and later[0].message.startswith(
        "made not entrant: unseen receiver (InlineUnseenReceiver$Fa)"), later
    assert total == "13900349"


def test_an_unseen_receiver_takes_the_call_of_an_incomplete_profile():
    decisions, later, total = unseen_receiver("rare")
    expect(decisions, *["inline (hot); type guard, a miss calls"] * 2, VIRTUAL)
    assert not later, later
    assert total == "13936349"


def test_a_reflective_call_is_inlined_unless_the_shared_profile_overflows():
    def inlines_target(*options, arguments=()):
        log = parse(log_of("InlineReflectiveCall", *options, arguments=arguments))
        last = [entry for entry in log
                if entry.method == "InlineReflectiveCall::drive" and not entry.message][-1]
        return any(call.inlined for call in last.calls_of("InlineReflectiveCall::target"))

    assert inlines_target()
    assert inlines_target(arguments=["pollute"])
    assert not inlines_target("-XX:TypeProfileWidth=2", "-XX:-UseCallerProfiles",
                              arguments=["pollute"])


def test_a_short_run_prints_its_tree_every_time():
    for _ in range(10):
        result = tazza("-XX:+PrintInlining", "-cp", classes_of(FOLDER), "InlineShortRun")
        assert any(call.inlined for entry in parse(result.out)
                   for call in entry.calls_of("InlineShortRun::small")), result


def test_hot_loops_are_compiled_unless_that_is_turned_off():
    def main_is_compiled(*options):
        return any(entry.is_osr and entry.method == "InlineShortRun::main"
                   for entry in parse(log_of("InlineShortRun", *options)))

    assert main_is_compiled()
    assert not main_is_compiled("-XX:-UseOnStackReplacement")
    assert not parse(log_of("InlineShortRun", "-Xint"))


def test_no_compile_of_javac_or_rhino_gives_up():
    for name in ("Javac", "Rhino"):
        log = Program(PROGRAMS / "apps" / f"{name}.java").run(
            [TAZZA, HEAP_LIMIT, "-XX:+PrintCompilation"]).out
        failures = [line for line in log.splitlines() if "COMPILE SKIPPED" in line]
        assert parse(log) and not failures, failures
