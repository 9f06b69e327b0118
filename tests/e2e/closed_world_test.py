"""Closed-world reflection: what needs an entry, how a gap is told, and recording."""

import json
import re
import shlex
import zipfile
from pathlib import Path

from harness.java import compile_library, jdk_tool
from harness.process import BUILD, HEAP_LIMIT, ROOT, TAZZA, run, tazza
from harness.programs import classes_of

SOURCES = Path(__file__).parent / "closed_world"
ON = "-XX:+ClosedWorldReflection"
THROW = "-H:+ThrowMissingRegistrationErrors"
ERROR = "org.graalvm.nativeimage.MissingReflectionRegistrationError"
FILES = [f"{kind}-config.json" for kind in ("jni", "proxy", "reflect", "resource", "serialization")]
TARGET = "Lookups$Target"

# How each lookup of Lookups.java ends with no entry: by this exception, or with this result.
REFUSALS = {
    "forName array loadClass findClass reflectively read": "ClassNotFoundException",
    "query invoke inherited astral constructor handle": "NoSuchMethodException",
    "field varHandle": "NoSuchFieldException",
    "newInstance allocate": "InstantiationException",
    "proxy jdkProxy": "UnsupportedFeatureError",
    "bundle": "MissingResourceException",
    "write": "NotSerializableException",
    "lambda": "InvalidObjectException",
    "jniClass": "NoClassDefFoundError",
    "jniMethod": "NoSuchMethodError",
    "jniField": "NoSuchFieldError",
    "module": "null", "methods fields": "[]", "components enumeration": "0",
    "resource stream": "false",
}
NEEDY = {name: ending for names, ending in REFUSALS.items() for name in names.split()}


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes((content if isinstance(content, str) else json.dumps(content)).encode())
    return path


def command(folder, *names, more_path=""):
    for name in ("one.txt", "deep/two.txt", "three.dat", "Words.properties"):
        write(folder / "path/data" / name, "word=found\n")
    return [f"-Djava.library.path={compile_library(SOURCES / 'Lookups.c')}",
            "-cp", f"{classes_of(SOURCES)}:{folder / 'path'}{more_path}", "Lookups", *names]


def outcomes(result):
    return dict(line.split(": ", 1) for line in result.out.splitlines())


def stock(folder):
    return outcomes(run([jdk_tool("java"), *command(folder)]))


def with_files(folder, files, *names, options=()):
    for name, content in files.items():
        write(folder / "config" / name, content)
    return tazza(f"-H:ConfigurationFileDirectories={folder / 'config'}", *options,
                 *command(folder, *names))


def end(option, name="Ending", ending="return", status=0):
    return tazza(f"-agentlib:native-image-agent={option}", "-cp", classes_of(SOURCES), "Ending",
                 name, ending, status=status)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_what_is_not_registered_does_not_exist(folder):
    expected = stock(folder)
    for mode in (["-Xint"], ["-Xbatch", "-XX:CompileThreshold=50"], ["-Xcomp"]):
        names = ["free c", "free l", "forName", "invoke"] if mode == ["-Xcomp"] else []
        found = outcomes(tazza(ON, *mode, *command(folder, *names)))
        assert "initialised" not in found and (names or set(found) == {*expected} - {"initialised"})
        for name, outcome in found.items():
            if name not in NEEDY:
                assert outcome == expected[name], (mode, name, outcome)
            elif NEEDY[name].endswith(("Exception", "Error")):
                assert re.match(rf"[\w.]+\.{NEEDY[name]}: .* add .* to .*-config.json", outcome), \
                    (mode, name, outcome)
            else:
                assert outcome == NEEDY[name], (mode, name, outcome)


def test_the_entries_that_errors_name_are_the_ones_to_add(folder):
    options = [THROW]
    for step in range(3):  # A method is first found, and then called.
        result = tazza(*options, *command(folder))
        found = outcomes(result)
        failed = {name for name, outcome in found.items() if outcome.startswith(ERROR)}
        assert step > 0 or failed == set(NEEDY)
        assert "Lookups.findsWith" in result.err  # It swallows the error.
        for name in failed:
            advice = re.search(r'add (.*) to (?:"(\w+)" in )?(\S+)$', found[name])
            entry, key, file = advice.groups()
            content = f'{{"{key}": [{entry}]}}' if key else f"[{entry}]"
            path = write(folder / f"{name}{step}" / file,
                         f'{{"resources": {content}}}' if key == "includes" else content)
            options.append(f"-H:ConfigurationFileDirectories={path.parent}")
    assert found == stock(folder)


def test_a_recorded_run_replays(folder):
    expected = stock(folder)
    program = command(folder, *NEEDY, "free c")
    for name, mode in (("first", "-Xint"), ("second", "-XX:+StressGC")):
        recording = tazza(mode, f"-agentlib:native-image-agent=config-output-dir={folder / name}",
                          *program)
        assert outcomes(recording).items() <= expected.items() and not recording.err, recording
    assert contents(folder / "first") == contents(folder / "second")
    recorded = {name: json.loads(text) for name, text in contents(folder / "first").items()}
    assert sorted(recorded) == FILES
    assert {"name": "Lookups$Colour"} in recorded["jni-config.json"]  # By JNI_OnLoad.
    assert all(entry["name"].startswith("Lookups") for entry in recorded["jni-config.json"])
    replay = tazza(THROW, f"-H:ConfigurationFileDirectories={folder / 'first'}", *program)
    assert replay.out == recording.out and not replay.err, replay


def test_warnings_list_each_gap_once_with_its_caller(folder):
    result = tazza("-H:MissingRegistrationReportingMode=Warn", *command(folder))
    assert outcomes(result) == stock(folder)
    lines = result.err.splitlines()
    assert len(set(lines)) == len(lines) > len(NEEDY)
    assert len([line for line in lines if re.search(
        r'Lookups.findsWith\(Lookups.java:\d+\) .* add {"name": "Lookups\$Native"} to reflect',
        line)]) == 1, result


def test_a_value_that_may_vary_is_no_constant(folder):
    found = outcomes(tazza(ON, *command(folder, "other branches", "other changed")))
    assert "ClassNotFoundException" in found["other branches"]
    assert "NoSuchMethodException" in found["other changed array"]


def test_a_query_allows_no_call_and_a_list_omits_the_rest(folder):
    found = outcomes(with_files(folder, {"reflect-config.json": [
        {"name": TARGET, "queriedMethods": [{"name": "twice"}], "methods": [{"name": "greet"}]}]},
        "query", "invoke", "other public", "other unreflect"))
    assert found["query"] == "twice" and found["other public"] == "[greet, twice, twice]"
    assert found["invoke"].startswith(ERROR) and found["other unreflect"].startswith(ERROR)


def test_registered_members_start_with_a_generated_accessor(folder):
    files = {"reflect-config.json": [{"name": TARGET, "allPublicMethods": True}]}
    result = with_files(folder, files, "other accessor", "inherited")
    assert outcomes(result) == {"inherited": "inherited",
                                "other accessor": "jdk.internal.reflect.GeneratedMethodAccessor"}


def test_reachability_metadata(folder):
    result = with_files(folder, {"reachability-metadata.json": {
        "comment": "ours",
        "reflection": [
            {"type": "Lookups$Point"}, {"type": TARGET}, {"type": "int[][]"},
            {"type": "Lookups$Read", "serializable": True},
            {"type": "Lookups$Native", "jniAccessible": True, "fields": [{"name": "count"}]},
            {"type": {"proxy": ["Lookups$Greeter", "java.lang.Runnable"]}},
            {"type": "Lookups$Loud", "condition": {"typeReached": "no.Such"}},
            {"type": "Lookups$Loaded", "condition": {"typeReached": "Lookups"}}],
        "jni": [{"type": "Lookups$Found"}],
        "serialization": [{"type": "Lookups$Written"}],
        "resources": [{"glob": "data/**/*.txt"}, {"glob": "*.dat"}, {"bundle": "data.Words"}]}},
        *NEEDY)
    found, expected = outcomes(result), stock(folder)
    assert {name for name in NEEDY if found[name] == expected[name]} == set(
        "methods fields components query array read jniField proxy loadClass jniClass write "
        "resource stream bundle".split()) and not result.err, result
    assert found["field"].startswith(ERROR)


def test_excludes_and_the_deny_list_override_entries(folder):
    deny = write(folder / "deny.json", [{"name": "Lookups$Read"}])
    found = outcomes(with_files(folder, {
        "resource-config.json": {"resources": {"includes": [{"pattern": r"data/.*\.txt"}],
                                               "excludes": [{"pattern": ".*/deep/.*"}]}},
        "serialization-config.json": [{"name": "Lookups$Read"}, {"name": "Lookups$Written"}]},
        "resource", "stream", "read", "write",
        options=[f"-H:SerializationDenyConfigurationFiles={deny}"]))
    assert (found["resource"], found["stream"], found["write"]) == ("true", "false", "true")
    assert "deny list" in found["read"]


def test_files_are_merged_from_the_class_path_and_the_options(folder):
    write(folder / "path/META-INF/native-image/a/b/reflect-config.json", [{"name": "[[I"}])
    with zipfile.ZipFile(folder / "outer.jar", "w") as jar:
        jar.writestr("META-INF/MANIFEST.MF", "Manifest-Version: 1.0\nClass-Path: inner.jar\n")
    with zipfile.ZipFile(folder / "inner.jar", "w", zipfile.ZIP_DEFLATED) as jar:
        jar.writestr("META-INF/native-image/c/reflect-config.json", '[{"name": "Lookups$Found"}]')
    options = [f"-H:{kind}ConfigurationFiles={write(folder / kind, content)}" for kind, content in {
        "Reflection": [{"name": "Lookups$Loaded"}], "JNI": [{"name": "Lookups$Found"}],
        "DynamicProxy": [["Lookups$Greeter", "java.lang.Runnable"]],
        "Resource": {"resources": [{"pattern": ".*one.*"}]},
        "Serialization": {"types": [{"name": "Lookups$Read"}]}}.items()]
    names = "array findClass loadClass jniClass proxy resource read".split()
    result = tazza(*options, *command(folder, *names, more_path=f":{folder / 'outer.jar'}"))
    expected = stock(folder)
    assert outcomes(result) == {name: expected[name] for name in names}, result


def test_files_as_people_write_them(folder):
    lines = ["\ufeff// Ours.", "[",
             '  {"name": "Lookups$Point", /**all**/ "allDeclaredFields": "true"},',
             '  {"name": "no.Such\\u001b"},', "",
             '  {"name": "Lookups$Base", "allMethods": 1, "methods": [{"name": "nil"}]},',
             "] // End."]
    result = with_files(folder, {"reflect-config.json": "\r\n".join(lines)}, "fields")
    assert outcomes(result) == {"fields": "[x, y]"}
    assert re.findall(r"reflect-config.json:(.*)", result.err) == [
        "7:1: a trailing comma, which GraalVM refuses",
        '3:39: "true" in quotes, which GraalVM refuses',
        '6:28: unknown key "allMethods"',
        "4:4: the class no.Such\\u001b does not exist on the class path, or cannot be loaded",
        "6:58: Lookups$Base declares no method nil"], result


def test_a_file_that_cannot_be_understood_stops_the_launch(folder):
    for kind, text, complaint in [
            ("Reflection", '[\n {"name" "A"}]', ":2:10: broken JSON"),
            ("Reflection", "", ":1:1: broken JSON"),
            ("Reflection", "[] []", ":1:4: broken JSON"),
            ("Reflection", "[" * 1000, "broken JSON"),
            ("Reflection", '{"name": "A"}', ":1:1: expected an array"),
            ("JNI", '[{"fields": []}]', ':1:3: this object has no "name"'),
            ("Reflection", '[{"name": "A", "allSigners": 1}]', ":1:16: expected true or false"),
            ("Resource", '{"resources": [{"pattern": "("}]}', ':1:17: "(" is no regular')]:
        path = write(folder / "bad.json", text)
        err = tazza(f"-H:{kind}ConfigurationFiles={path}", "-version", status=1).err
        assert str(path) in err and complaint in err, err


def test_bad_options_are_refused(folder):
    for option, complaint in [
            (f"-H:ReflectionConfigurationFiles={folder}/none", "none: No such file"),
            (f"-H:ConfigurationFileDirectories={folder}/none", "none: No such file"),
            ("-H:ReflectConfigurationFiles=a", "-H:ReflectionConfigurationFiles="),
            ("-H:MissingRegistrationReportingMode=Exit", "Warn or Throw"),
            ("-agentlib:native-image-agent=trace-output=a", "not 'trace-output=a'"),
            (f"-agentlib:native-image-agent=config-output-dir={write(folder / 'file', '')}",
             "cannot record into")]:
        assert complaint in tazza(option, "-version", status=1).err, option


def test_the_record_is_saved_however_the_program_ends(folder):
    for ending, status in (("return", 0), ("exit", 3), ("throw", 1), ("signal", 143)):
        end(f"config-output-dir={folder}/{ending}/{{pid}}", ending=ending, status=status)
        [saved] = (folder / ending).glob("[0-9]*/reflect-config.json")
        assert json.loads(saved.read_text()) == [{"name": "Ending"}]


def test_merging_keeps_what_was_there(folder):
    earlier = {
        "reflect-config.json": [
            {"name": "A", "condition": {"typeReachable": "B"}, "allPublicMethods": True},
            {"name": "Ending", "fields": [{"name": "f", "allowWrite": True}]}],
        "resource-config.json": {"resources": {"includes": [], "excludes": [{"pattern": "x"}]},
                                 "bundles": [{"name": "b", "locales": ["de"]}]}}
    for name, content in earlier.items():
        write(folder / name, content)
    end(f"config-merge-dir={folder}")
    assert all(json.loads((folder / name).read_text()) == earlier[name] for name in earlier)
    end(f"config-merge-dir={folder}", "Lookups")
    assert json.loads((folder / "reflect-config.json").read_text()) == [
        *earlier["reflect-config.json"], {"name": "Lookups"}]


def test_a_failure_damages_no_file(folder):
    write(folder / "serialization-config.json", [{"name": f"A{n}"} for n in range(500)])
    end(f"config-merge-dir={folder}")
    before = contents(folder)
    result = run(["prlimit", "--fsize=2000", TAZZA, HEAP_LIMIT,
                  f"-agentlib:native-image-agent=config-merge-dir={folder}",
                  "-cp", classes_of(SOURCES), "Ending", "Lookups", "return"])
    assert "was not saved" in result.err and contents(folder) == before, result
    before["jni-config.json"] = write(folder / "jni-config.json", "[{").read_bytes()
    assert "jni-config.json:1:3" in end(f"config-merge-dir={folder}", status=1).err
    assert contents(folder) == before


def test_the_example_in_the_docs(folder):
    page = (ROOT / "docs/closed-world.md").read_text()
    write(folder / "Plugins.java", re.search(r"```java\n(.*?)```", page, re.S)[1])
    steps = re.findall(r"^\$ (.*)\n((?:[^$`].*\n)*)", page, re.M)
    assert len(steps) > 5
    for line, shown in steps:
        line = line.replace("tazza", f"{shlex.quote(str(BUILD))}/bin/tazza {HEAP_LIMIT}")
        line = line.replace("javac", shlex.quote(str(jdk_tool("javac"))))
        out = run(["bash", "-c", f"{line} 2>&1"], cwd=folder, status=None).out
        assert re.sub(r"(?m)^\tat .*\n", "", out) == shown, f"{line}\n{out}"
