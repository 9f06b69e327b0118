"""What is printed when the process faults, and the thread dump of SIGQUIT."""

import re
import signal
import subprocess
import threading
from pathlib import Path

from harness.java import compile_java, compile_library
from harness.process import HEAP_LIMIT, TAZZA, TIME_LIMIT, tazza
from harness.programs import PROGRAMS

SOURCES = Path(__file__).parent / "library"


def report_of(fault, *options, ending=signal.SIGSEGV):
    return tazza(*options, f"-Djava.library.path={compile_library(SOURCES / 'Faults.c')}", "-cp",
                 compile_java([SOURCES / "Faults.java"]), "Faults", fault, status=-ending).err


def test_a_fault_in_native_code_shows_both_stacks():
    report = report_of("native")
    assert re.search(r'SIGSEGV at pc 0x\w+, address 0x0\nThread: "main"\nJava stack:\n'
                     r"  Faults::dereferenceNull, native\n  Faults::main @ \d+, line \d+\n"
                     r"Native stack:\n  libFaults.so\+0x\w+ Java_Faults_dereferenceNull\n", report)
    assert "tazza::jdk::" in report


def test_a_fault_in_the_interpreter_names_the_method():
    assert "  Faults::read @ " in report_of("unsafe", "-Xint")


def test_a_fault_in_compiled_code_names_it_and_its_callers():
    report = report_of("unsafe", "-Xbatch", "-XX:CompileThreshold=50",
                       "-XX:CompileCommand=dontinline,Faults::read")
    assert "Running compiled code: Faults::read (compile " in report
    assert "Java stack:\n  Faults::read, compiled\n  Faults::main @ " in report


def test_an_overflow_of_the_native_stack_is_reported():
    assert report_of("overflow").count("Java_Faults_overflowStack") > 50


def test_an_abort_inside_malloc_is_reported_in_full():
    report = report_of("malloc", ending=signal.SIGABRT)
    assert "Faults::abortInMalloc, native" in report and "tazza::jdk::" in report


def test_a_fault_in_the_report_loses_one_section():
    report = report_of("nameless")
    assert "could not be read" in report and "Faults::main" in report


def test_of_several_faults_one_is_reported():
    assert report_of("threads").count("crashed with") == 1


def test_atomic_accesses_to_a_truncated_file_do_not_crash():
    classes = compile_java([PROGRAMS / "natives" / "TruncatedMapping.java"])
    for mode in ("-Xint", "-Xbatch"):
        out = tazza(mode, "-cp", classes, "TruncatedMapping", "atomics").out
        assert out.count(": true true false\n") == 3, out


def test_sigquit_prints_the_threads_and_goes_on():
    command = [TAZZA, HEAP_LIMIT, "-cp", compile_java([SOURCES / "Endings.java"]), "Endings",
               "deadlock"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as vm:
        limit = threading.Timer(TIME_LIMIT, vm.kill)
        limit.start()
        assert vm.stdout and vm.stdout.readline() == "stuck\n"
        vm.send_signal(signal.SIGQUIT)
        dump = ""
        while not re.search(r"deadlock:\n(.+\n)+\n", dump) and (line := vm.stdout.readline()):
            dump += line
        rest = vm.communicate()[0]
        limit.cancel()
    assert (vm.returncode, rest) == (0, "hook\n")
    assert re.search(r'"first" #\d+ daemon prio=5\n   java.lang.Thread.State: BLOCKED .*\n'
                     r"\tat Endings.lockBoth\(Endings.java:\d+\)\n"
                     r'\t- waiting to lock <0x\w+> \(a java.lang.String\), held by "second"\n'
                     r"\t- locked <0x\w+> \(a java.lang.String\)\n", dump)
    assert dump.count("Found one Java-level deadlock") == 1
