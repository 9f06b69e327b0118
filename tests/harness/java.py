"""The stock JDK, and Java and C sources compiled once for as long as they stay the same."""

import hashlib
import os
import re
import tempfile
import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

from harness.process import BUILD, Word, run

_COMPILED = BUILD / "compiled"
_locks: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)


@cache
def installed_jdks() -> dict[int, Path]:
    """A home for each feature version. JAVA_HOME has the last word on its own."""
    homes = [*sorted(Path("/usr/lib/jvm").glob("*")), Path(os.environ.get("JAVA_HOME") or "/")]
    return {int(version): home.resolve() for home in homes
            if (home / "bin/javac").exists() and (home / "release").exists()
            for version in re.findall(r'JAVA_VERSION="(\d+)', (home / "release").read_text())}


def jdk_tool(name: str) -> Path:
    return installed_jdks()[17] / "bin" / name


def _cached(inputs: Sequence[Word], make: Callable[[Path], object]) -> Path:
    """A folder that `make` has filled. Files among the inputs count by their names and bytes."""
    parts = [word if isinstance(word, str) else (word.name, word.read_bytes()) for word in inputs]
    key = hashlib.sha256(repr(parts).encode()).hexdigest()[:20]
    with _locks[key]:
        if not (_COMPILED / key).exists():
            _COMPILED.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=_COMPILED) as staging:
                draft = Path(staging, key)
                draft.mkdir()
                make(draft)
                draft.rename(_COMPILED / key)
    return _COMPILED / key


def javac() -> list[Word]:
    """The command, with the options that make it start quickly."""
    return [jdk_tool("javac"), "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC",
            "-encoding", "UTF-8", "-nowarn", "-proc:none", "-implicit:none"]


def compile_java(sources: Sequence[Path], options: Sequence[str] = ()) -> Path:
    """The folder that holds their classes."""
    return _cached([*javac(), *options, *sources],
                   lambda folder: run([*javac(), *options, "-d", folder, *sources]))


def compile_library(source: Path) -> Path:
    """The folder that holds libName.so, made from Name.c."""
    include = installed_jdks()[17] / "include"
    gcc = ["gcc", "-std=gnu23", "-shared", "-fPIC", "-O1", "-Wall", "-Werror", "-pthread",
           f"-I{include}", f"-I{include}/linux"]
    return _cached([*gcc, source],
                   lambda folder: run([*gcc, source, "-o", folder / f"lib{source.stem}.so"]))
