"""--report as JSON and as a page in headless Chromium, and the XML of -XX:+LogCompilation."""

import html
import json
import os
import re
import signal
import subprocess
from pathlib import Path
from xml.etree import ElementTree

from harness.explaining import FIXTURES, fixture, sample
from harness.process import BUILD, HEAP_LIMIT, TAZZA, run, tazza
from harness.programs import classes_of

ODD_CLASS = "OddNames$<img src='x\"&amp>"
ODD_METHOD = "a'b\"c&d\\u001be\\u000af g"
ODD_FILE = "</script><b>'"
# All that the page's views are made of. Any other element would have come from the program.
TAGS = set("a article button code dd details div dl dt em h2 h3 h4 p pre section small span strong "
           "summary table tbody td th thead tr".split())


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


def name_of(report, method):
    row = report["methods"][method]
    return f"{report['classes'][row['class']]['name']}::{row['name']}"


def events(report, kind, method):
    return [event for event in report["events"]
            if event["type"] == kind and name_of(report, event["method"]) == method]


def visit(page, *steps):
    """What visit.js saw: on each tab, and where each step's search and choice led."""
    script = f"const steps = {json.dumps(steps)};\n{(FIXTURES / 'visit.js').read_text()}"
    with page.open("a") as file:
        file.write(f"<script>{script}</script>")
    dump = run(["chromium", "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
                "--disable-background-networking", "--disable-component-update", "--disable-sync",
                *(["--no-sandbox"] if os.geteuid() == 0 else []),
                f"--user-data-dir={page.parent}/profile",
                "--window-size=1400,900", "--virtual-time-budget=10000", "--dump-dom",
                page.as_uri()]).out
    seen = json.loads(html.unescape(dump[dump.index("{"):dump.rindex("}") + 1]))
    assert not seen["errors"] and set(seen["tags"]) <= TAGS, (seen["errors"], seen["tags"])
    assert not [view for view in seen["views"].values()
                if re.search(r"undefined|NaN|\[object", view)]
    return seen


def holds(text, *fragments):
    assert not (absent := [each for each in fragments if each not in text]), (absent, text)


def test_json_holds_the_decisions_and_counts_the_calls(folder):
    fixture("Sites", f"--report={folder}/r.json", "-XX:CompileCommand=dontinline,Sites::site",
            "-XX:CompileCommand=compileonly,Sites::eachByName", "-XX:CompileThreshold=1000")
    report = read(folder / "r.json")
    [compile] = events(report, "compile", "Sites::eachByName")
    refused = [call for call in compile["calls"]
               if name_of(report, call["callee"]) == "Sites::site"]
    assert [(call["reason"], call["line"]) for call in refused] == [("RefusedByCommand", 18)] * 3
    # The thousandth call is the first in compiled code.
    assert {call["count"] for call in refused} == {10_000 - 999}, refused
    assert report["flags"]["CompileThreshold"] == 1000 and report["program"] == ["Sites"]
    assert {"load", "link"} <= {event["type"] for event in report["events"]}


def test_json_tells_better_code_from_a_deoptimisation(folder):
    fixture("VeryHot", f"--report={folder}/r.json", "-XX:CompileCommand=exclude,*::main")
    report = read(folder / "r.json")
    first, second = events(report, "compile", "VeryHot::caller")
    assert second["replaces"] == first["compile"]
    assert not events(report, "invalidation", "VeryHot::caller")


def test_the_report_is_written_however_the_program_ends(folder):
    def check(ending):
        report = read(folder / f"{ending}.json")
        [event] = events(report, "deoptimization", f"{ODD_CLASS}::applyAsInt")
        assert name_of(report, event["frames"][0]["method"]) == f"{ODD_CLASS}::{ODD_METHOD}"
        assert (event["reason"], event["found"]) == ("DivisionByZero", "100, 0"), event

    for ending, status in (("return", 0), ("exit", 3), ("throw", 1)):
        fixture("OddNames", f"--report={folder}/{ending}.json", "-XX:-UseOnStackReplacement",
                arguments=[ending], status=status)
        check(ending)
    command = ["env", "--default-signal=INT", TAZZA, HEAP_LIMIT, "-Xbatch",
               "-XX:-UseOnStackReplacement",
               f"--report={folder}/wait.json", "-cp", classes_of(FIXTURES), "OddNames", "wait"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"ran\n"
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
    check("wait")


def test_a_name_that_is_neither_html_nor_json_is_refused(folder):
    (folder / "Main.java").write_text("precious")
    assert ".html or .json" in tazza("--report", "Main.java", "Main", cwd=folder, status=1).err
    assert (folder / "Main.java").read_text() == "precious"


def test_sources_are_read_as_users_save_them(folder):
    lines = (FIXTURES / "Sites.java").read_bytes().splitlines()
    (folder / "Sites.java").write_bytes(b"\r\n".join([b"\xef\xbb\xbf// caf\xe9", *lines[1:]]))
    fixture("Sites", "--report=r.json", cwd=folder)
    assert read(folder / "r.json")["sources"]["Sites.java"][1:] == [line.decode()
                                                                    for line in lines[1:]]


def test_a_missing_disassembler_names_itself(folder):
    for library in Path("/usr/lib").glob("*/libZydis.so.*"):
        (folder / library.name).touch()
    broken = {"LD_LIBRARY_PATH": folder}
    program = BUILD / "samples" / "Guards.class"
    assert "Zydis" in tazza("-XX:+PrintAssembly", program, env=broken, status=1).err
    tazza("-Xbatch", f"--report={folder}/r.json", program, env=broken)
    report = read(folder / "r.json")
    assert "libZydis" in report["noDisassembler"]
    assert events(report, "compile", "samples.Guards::apply")[0]["calls"]


def test_the_page_answers_why_a_call_was_not_inlined(folder):
    page = folder / "r.html"
    sample("PollutedInvoke", f"--report={page}", "-XX:TypeProfileWidth=2", "-XX:-UseCallerProfiles",
           "-XX:FreqInlineSize=100", "-XX:CompileCommand=dontinline,*::wanted")
    assert not re.search(r"https?:|\b(src|href)=", page.read_text())
    seen = visit(page, {"query": "callOften", "choose": "callOften", "row": "method.invoke"},
                 {"query": "GeneratedMethodAccessor3",
                  "choose": "jdk.internal.reflect.GeneratedMethodAccessor3"},
                 {"query": "java.lang.Object", "choose": "java.lang.Object"})
    views = seen["views"]
    holds(views["first"], "PollutedInvoke::wanted", "Leave out that -XX:CompileCommand=dontinline",
          "MethodAccessorImpl::invoke", "Try -XX:TypeProfileWidth=8", "classes that found no room")
    holds(views["Timeline"], "Class loads", "Collections", "PollutedInvoke::callOften")
    holds(views["Reflection"], "Method::invoke", "samples.PollutedInvoke::wanted",
          "GeneratedMethodAccessor3")
    holds(views["callOften"], "Method::invoke", "The code assumes that", "guard")
    holds(views["GeneratedMethodAccessor3"], "inflation of samples.PollutedInvoke::wanted")
    holds(views["java.lang.Object"], "Vtable", "hashCode()I")
    source, bytecode, machine = seen["marked"]
    holds(source, "method.invoke")
    holds(bytecode, "invokevirtual java.lang.reflect.Method::invoke")
    assert machine, seen["marked"]


def test_the_page_shows_odd_names_as_text(folder):
    page = folder / "r.html"
    fixture("OddNames", f"--report={page}", "-XX:-UseOnStackReplacement", "--source-path", FIXTURES,
            arguments=["return", "</script><img src=x>"])
    views = visit(page, {"query": "<img ::applyAsInt", "choose": "applyAsInt"},
                  {"query": "OddNames::markup", "choose": "OddNames::markup"})["views"]
    holds(views["first"], f"{ODD_CLASS}::{ODD_METHOD}", ODD_FILE, "division by zero", "100, 0")
    holds(views["Classes"], ODD_CLASS)
    holds(views["<img ::applyAsInt"], ODD_METHOD, "idiv")
    holds(views["OddNames::markup"], 'ldc "</script><img src=x>"', '"<!--😀"')


def test_the_xml_log_has_trees_and_keeps_odd_names_as_text(folder):
    fixture("OddNames", "-XX:+LogCompilation", "-XX:-UseOnStackReplacement", arguments=["exit"],
            cwd=folder, status=3)
    [file] = folder.glob("hotspot_pid*.log")
    assert all(line.count("<") <= 1 for line in file.read_text().splitlines())
    log = ElementTree.parse(file)
    [task] = [each for each in log.iter("task")
              if each.get("method") == f"{ODD_CLASS} applyAsInt (I)I"]
    queued = [each.get("compile_id") for each in log.findall("tty/task_queued")]
    assert queued == [each.get("compile_id") for each in log.iter("task")]
    callee = task.find("parse/method")
    assert callee.get("name") == ODD_METHOD and task.find("parse/inline_success") is not None
    assert task.find("parse/parse").get("method") == callee.get("id")
    trap = log.find(f"tty/uncommon_trap[@compile_id='{task.get('compile_id')}']")
    assert trap.get("reason") == "division by zero" and len(trap) == 2


def test_the_xml_log_sets_apart_methods_that_have_no_class_file(folder):
    fixture("Sites", "-XX:-Inline", "-XX:+LogCompilation", f"-XX:LogFile={folder}/log.xml")
    tasks = list(ElementTree.parse(folder / "log.xml").iter("task"))
    assert any("Sites$$Lambda" in task.get("generated", "") for task in tasks)
    assert not any("$$Lambda" in task.get("method", "") for task in tasks)
