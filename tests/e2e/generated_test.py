"""A short run of the generator of programs. tests/generate.py runs more seeds."""

from generator.compare import check_seed


def test_the_compiler_agrees_with_the_interpreter_and_stock_java(folder):
    check_seed(1, 60, folder)
