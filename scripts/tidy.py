#!/usr/bin/env python3
"""Runs clang-tidy on the given files, except those that it has already found clean.

A clean result is remembered outside the checkout, under a digest of all that it depends on: the
tool, its checks, the compiler's options, and the file with the project's headers that it includes.
"""

import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CLEAN = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "tazza" / "clang-tidy"
GCC_ONLY = ["-fno-crossjumping"]


def output_of(command: list[str]) -> str:
    return subprocess.run(command, cwd=ROOT, check=True, text=True, stdout=subprocess.PIPE).stdout


# g++ has the last word on warnings, and its standard library is the one to read.
GCC_HOME = Path(output_of(["g++", "-print-libgcc-file-name"]).strip()).resolve().parent
TIDY = ["clang-tidy-22", "--quiet", "--extra-arg=-w", f"--extra-arg=--gcc-install-dir={GCC_HOME}"]


def compiler_of(compile_command: str) -> list[str]:
    """The command without its files."""
    words = shlex.split(compile_command)
    return words[:words.index("-o")]


def digest_of(source: str, compile_command: str, settings: str) -> str:
    compiler = compiler_of(compile_command)
    rule = output_of([*compiler, "-MM", source]).replace("\\\n", " ")
    texts = [(ROOT / name).read_text() for name in shlex.split(rule)[1:]]
    options = " ".join(compiler).replace(str(ROOT), "")
    return hashlib.sha256(json.dumps([settings, options, texts]).encode()).hexdigest()


def is_clean(source: str, compile_command: str, settings: str) -> bool:
    mark = CLEAN / digest_of(source, compile_command, settings)
    if not mark.exists():
        options = [word for word in compiler_of(compile_command)[1:] if word not in GCC_ONLY]
        result = subprocess.run([*TIDY, source, "--", *options], cwd=ROOT, text=True,
                                capture_output=True)
        if result.returncode != 0:
            print(result.stdout or result.stderr, flush=True)
            return False
        mark.touch()
    return True


def main(sources: list[str]) -> int:
    CLEAN.mkdir(parents=True, exist_ok=True)
    output_of(["cmake", "-B", "build"])  # It lists files that are new since the last build.
    entries = json.loads((ROOT / "build/compile_commands.json").read_text())
    commands = {Path(entry["file"]).resolve(): entry["command"] for entry in entries}
    settings = repr([TIDY, output_of([TIDY[0], "--version"]).partition("Host CPU")[0],
                     (ROOT / ".clang-tidy").read_text()])
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(lambda name: is_clean(name, commands[ROOT / name], settings),
                                sources))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
