"""Reads the output of -XX:+PrintIR back into the operations of each graph."""

import re
from dataclasses import dataclass, field

_TITLE = re.compile(r"== (?P<method>\S+) after (?P<phase>\S+)")
_BLOCK = re.compile(r"B\d+ \((?P<facts>.*?)\).*")
_NODE = re.compile(r"  +(?:[ilfda]\d+ )?(?P<operation>[A-Z]\w+(?:\[\S+\])?)(?: .*)?")


@dataclass(frozen=True)
class Graph:
    """Operations are written as they are printed: `Add`, `Guard[u<]` or `LoadField[next]`."""

    operations: list[str] = field(default_factory=list)
    looped: list[str] = field(default_factory=list)  # Those of them that are inside a loop.

    def count(self, wanted: str) -> int:
        """A name without brackets matches whatever is in them."""
        return sum(wanted in (each, each.partition("[")[0]) for each in self.operations)

    def __contains__(self, wanted: str) -> bool:
        return self.count(wanted) > 0

    @property
    def loops(self) -> "Graph":
        return Graph(self.looped)


def first_compiles(output: str) -> dict[str, dict[str, Graph]]:
    """For each method's first compile, the graph after each pass, in their order."""
    methods: dict[str, dict[str, Graph]] = {}
    graph = Graph()
    in_loop = False
    for line in output.splitlines():
        if title := _TITLE.fullmatch(line):
            graph = Graph()
            methods.setdefault(title["method"], {}).setdefault(title["phase"], graph)
        elif block := _BLOCK.fullmatch(line):
            in_loop = "loop" in block["facts"]
        elif node := _NODE.fullmatch(line):
            graph.operations.append(node["operation"])
            graph.looped.extend([node["operation"]] if in_loop else [])
    return methods
