"""Call sites behave alike whoever links them, and the VM's way leaves java.lang.invoke alone."""

from functools import partial

from harness.process import tazza
from harness.programs import BENCHMARKS, PROGRAMS, classes_of

DISPATCH = PROGRAMS / "dispatch"
ASM = "--add-exports=java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED"


def check_through_bootstrap_methods(name):
    result = tazza("-XX:-LinkCallSitesInVM", ASM, "-cp", classes_of(DISPATCH), name)
    assert result.out == (DISPATCH / f"{name}.out").read_text(encoding="utf-8"), result


def test_the_flag_decides_whether_method_handles_are_used():
    command = ["-Xshare:off", "-verbose:class", "-cp", classes_of(BENCHMARKS / "startup"),
               "LambdasAndRecords"]
    assert "BootstrapMethodInvoker" not in tazza(*command).out
    assert "BootstrapMethodInvoker" in tazza("-XX:-LinkCallSitesInVM", *command).out


CASES = {f"{name} through bootstrap methods": partial(check_through_bootstrap_methods, name)
         for name in ["AssembledSites", "ConcatSites", "LambdaCapture", "MethodRefKinds",
                      "SealedAndRecords", "UnusualSites"]}
