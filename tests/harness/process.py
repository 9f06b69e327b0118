"""Runs a command to its end, or to a time limit, and keeps what it did."""

import os
import re
import shlex
import signal
import subprocess
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("TAZZA_BUILD", ROOT / "build")).resolve()
TAZZA = BUILD / "bin" / "tazza"

TIME_LIMIT = 120.0
# A later -Xmx replaces it.
HEAP_LIMIT = "-Xmx512m"

# These would change what a VM does or prints.
_UNWANTED = {"CLASSPATH", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"}
_ENVIRONMENT = {**{name: value for name, value in os.environ.items() if name not in _UNWANTED},
                "LC_ALL": "C.UTF-8", "TZ": "UTC"}

Word = str | Path


@dataclass(frozen=True)
class Run:
    command: str
    status: int | None  # None after a time-out, and -N after signal N.
    out: str
    err: str
    seconds: float

    def __str__(self) -> str:
        ending = "timed out" if self.status is None else f"exit code {self.status}"
        return f"$ {self.command}\n{ending}\n{_excerpt(self.out)}{_excerpt(self.err)}"


def _excerpt(text: str) -> str:
    lines = [f"  {line[:200]}\n" for line in text.splitlines()]
    return "".join(lines if len(lines) <= 30 else [*lines[:15], "  ...\n", *lines[-15:]])


def run(command: Sequence[Word], *, cwd: Path = ROOT, stdin: str = "",
        env: Mapping[str, Word] = {}, status: int | None = 0, limit: float = TIME_LIMIT) -> Run:
    """Fails unless the command ends in time with `status`. None accepts any ending."""
    words = [str(word) for word in command]
    variables = _ENVIRONMENT | {name: str(value) for name, value in env.items()}
    start = time.perf_counter()
    with subprocess.Popen(words, cwd=cwd, env=variables, start_new_session=True,
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          stderr=subprocess.PIPE) as process:
        try:
            out, err = process.communicate(stdin.encode(), limit)
            ending: int | None = process.returncode
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            out, err = process.communicate()
            ending = None
    result = Run(shlex.join(words), ending, out.decode(errors="backslashreplace"),
                 err.decode(errors="backslashreplace"), time.perf_counter() - start)
    assert status is None or ending == status, f"expected exit code {status}\n{result}"
    return result


def tazza(*arguments: Word, cwd: Path = ROOT, stdin: str = "", env: Mapping[str, Word] = {},
          status: int | None = 0) -> Run:
    return run([TAZZA, HEAP_LIMIT, *arguments], cwd=cwd, stdin=stdin, env=env, status=status)


def shell(command: str) -> Run:
    """Runs a command as the documentation writes it, on the build under test."""
    command = command.replace("bin/tazza", f"bin/tazza {HEAP_LIMIT}")
    return run(["bash", "-o", "pipefail", "-c",
                command.replace("build/", f"{shlex.quote(str(BUILD))}/")])


def assert_shows(result: Run, *fragments: str) -> None:
    """The fragments appear in order, each within one line; " ... " stands for any text."""
    lines = iter(result.out.splitlines())
    for fragment in fragments:
        pattern = ".*".join(map(re.escape, fragment.split(" ... ")))
        assert any(re.search(pattern, line) for line in lines), f"no '{fragment}' in\n{result}"
