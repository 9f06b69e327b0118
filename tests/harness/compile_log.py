"""Reads the output of -XX:+PrintInlining back into trees."""

import re
from dataclasses import dataclass, field

_HEAD = re.compile(r" *\d+ +\d+ (?P<osr>[% ])[s ][! ][b ][n ] 4 {7}(?P<method>\S+)"
                   r"(?: @ \d+)? \(\d+ bytes\)(?:   (?P<message>.*))?")
_CALL = re.compile(r" {14}[s ][! ][m ] {13}(?P<indent> *)@ \d+   (?P<callee>\S+) \(.*?\)   "
                   r"(?P<verdict>.*)")
_INLINED = ("inline (hot)", "accessor", "force inline", "(intrinsic)")


@dataclass(frozen=True)
class Call:
    depth: int  # 0 in the compiled method itself.
    callee: str
    verdict: str

    @property
    def inlined(self) -> bool:
        return self.verdict.startswith(_INLINED)


@dataclass(frozen=True)
class Compile:
    method: str
    is_osr: bool
    message: str  # Why it failed or, in a later entry, why it was made not entrant.
    calls: list[Call] = field(default_factory=list)

    def calls_of(self, ending: str) -> list[Call]:
        return [call for call in self.calls if call.callee.endswith(ending)]


def parse(output: str) -> list[Compile]:
    compiles: list[Compile] = []
    for line in output.splitlines():
        if head := _HEAD.fullmatch(line):
            compiles.append(Compile(head["method"], head["osr"] == "%", head["message"] or ""))
        elif call := _CALL.fullmatch(line):
            compiles[-1].calls.append(
                Call(len(call["indent"]) // 2, call["callee"], call["verdict"]))
    return compiles
