"""A short run of the generator of programs. tests/generate.py runs more seeds."""

from generator.compare import HARNESS, check_seed
from generator.program import generate
from generator.shrink import shrink
from harness.java import compile_java


def test_the_compiler_agrees_with_the_interpreter_and_stock_java(folder):
    check_seed(1, 60, folder)


def test_shrinking_keeps_only_what_a_fault_needs(folder):
    source = generate(1, 20)
    subject = source[source.index("long subject7("):source.index("long subject8(")]
    culprit = max(subject.splitlines(), key=lambda line: ("note(" in line, len(line)))
    base = source[source.index("class Base"):source.index("class Early0")]
    small = shrink(source, lambda text: culprit in text and base in text)
    assert culprit in small and small.count("long subject") == 1, small
    assert len(small) < len(source) / 10, small
    (folder / "Generated.java").write_text(small)
    compile_java([folder / "Generated.java", HARNESS])
