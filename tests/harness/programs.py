"""Java programs that say in their own comments how to run them.

The .java files of a folder are compiled together, and each that has a `main` is a program. A line
of these forms, anywhere in it, adds to its command; {dir} stands for the folder.

    // options: -Xmx64m       for the VM; javac gets any --add-exports=... too
    // arguments: {dir}/in    for the program
    // jars: /path/to/a.jar   for the class path
    // exit: 3                the right exit code, if it is not 0

If there is a Name.c beside Name.java, System.loadLibrary("Name") finds it.
"""

import re
import shlex
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from harness.java import compile_java, compile_library
from harness.process import ROOT, Run, Word, run

PROGRAMS = ROOT / "tests" / "programs"
BENCHMARKS = ROOT / "samples" / "benchmarks"


def _declared(source: Path, key: str) -> list[str]:
    lines = re.findall(rf"^// {key}:(.*)$", source.read_text(encoding="utf-8"), re.MULTILINE)
    return [word.replace("{dir}", str(source.parent)) for word in shlex.split(" ".join(lines))]


def classes_of(folder: Path) -> Path:
    """Compiles the folder's own .java files, with the base class if they are benchmarks."""
    sources = sorted(folder.glob("*.java"))
    jars = {jar for source in sources for jar in _declared(source, "jars")}
    exports = {option for source in sources for option in _declared(source, "options")
               if option.startswith("--add-exports=")}
    if folder.parent == BENCHMARKS:
        sources.append(BENCHMARKS / "Benchmark.java")
    return compile_java(sources, [*sorted(exports), "-cp", ":".join(sorted(jars))])


@dataclass(frozen=True)
class Program:
    source: Path

    @property
    def name(self) -> str:
        return f"{self.source.parent.name}/{self.source.stem}"

    @property
    def status(self) -> int:
        return int((_declared(self.source, "exit") or ["0"])[0])

    @property
    def expected_file(self) -> Path:
        return self.source.with_suffix(".out")

    def words(self) -> list[str]:
        """All that follows the VM's own name and options."""
        options = _declared(self.source, "options")
        library = self.source.with_suffix(".c")
        if library.exists():
            options.append(f"-Djava.library.path={compile_library(library)}")
        class_path = [str(classes_of(self.source.parent)), *_declared(self.source, "jars")]
        return [*options, "-cp", ":".join(class_path), self.source.stem,
                *_declared(self.source, "arguments")]

    def run(self, vm: Sequence[Word], arguments: Sequence[str] = ()) -> Run:
        """In an empty working directory. Fails unless it ends with the right exit code."""
        with tempfile.TemporaryDirectory() as scratch:
            return run([*vm, *self.words(), *arguments], cwd=Path(scratch), status=self.status)


def programs_in(folder: Path) -> list[Program]:
    return [Program(source) for source in sorted(folder.glob("*.java"))
            if "static void main(" in source.read_text(encoding="utf-8")]


def programs_below(folder: Path) -> list[Program]:
    """Those in its direct subfolders. Anything deeper is some program's input."""
    return [program for area in sorted(folder.glob("*/")) for program in programs_in(area)]
