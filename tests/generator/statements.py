"""Random method bodies. Every loop is bounded, and a method calls only those written before it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import count

from generator.expressions import JAVA_TYPES, PLACES, Expressions, Form
from generator.kernels import kernel

KINDS: list[Form] = [(6, "int"), (3, "long"), "float", (2, "double"), "boolean", (2, "array"),
                     (3, "cell"), "base", "object", "box"]

# What makes a value of each type visible in the output.
OBSERVED = {"int": "{}", "long": "{}", "float": "bits({})", "double": "bits({})",
            "boolean": "({} ? 1 : 0)", "array": "{}[1]", "cell": "{}.i", "base": "{}.state",
            "object": "digest({})", "box": "{}"}

EFFECTS: list[Form] = [
    (4, "note({long});"), (3, "tick();"), "{cell}.next = {cell};", "escaped = {object};",
    (3, "if (phase > 1 && {boolean}) escaped = {cell};"),
    "if (phase > 1 && {boolean}) note(digest({object}));",
    "System.arraycopy({array}, {INDEX}, {array}, {SMALL}, 1);", "base = {base};",
    "write({int}, {cell}, {int});",
    "if ({LOCAL_OBJECT} instanceof Object[]) ((Object[]) {LOCAL_OBJECT})[{SMALL}] = {cell};",
    # The access in the middle may or may not be to the same place.
    "ints[3] = {int}; ints[{INDEX}] = {int}; note(ints[3]);",
    "note(ints[si & 7]); {array}[{SMALL}] = {int}; note(ints[si & 7]);",
    "cell.i = {int}; {cell}.i = {int}; note(cell.i);"]

# The letter i stands for the counter.
LOOPS: list[Form] = [
    (4, "int i = 0; i < 6; i++"), (4, "int i = 0; i < {array}.length - 4 && i < 9; i++"),
    (3, "int i = 0, iEnd = Math.min({array}.length, 8); i < iEnd; i++"),
    (3, "int i = 0, iEnd = {int} & 7; i <= iEnd; i++"), "int i = {int} & 7; i >= 0; i--",
    "int i = 7, iEnd = {int} % 3; i > iEnd; i -= 2", "int i = {int} % 4; i < 8; i += 3",
    "int i = 0; i != 5; i++", "int i = 1; i < 8; i <<= 1", "int i = 0; i < ints.length; i++"]

CAUGHT: list[Form] = [(3, "RuntimeException"), "ArithmeticException", "NullPointerException",
                      "IndexOutOfBoundsException", "ClassCastException | ArrayStoreException",
                      (2, "Failure")]


@dataclass
class Body:
    """Writes the statements of one method."""

    expressions: Expressions
    result: str
    loop_depth: int  # How deep loops may nest.
    depth: int = 3  # Of expressions.
    labels: list[str] = field(default_factory=list)
    in_long_loop: bool = False
    numbers: Iterator[int] = field(default_factory=count)

    def fill(self, form: str) -> str:
        return self.expressions.fill(form, self.depth - 1)

    def value(self, kind: str) -> str:
        return self.expressions.of(kind, self.depth)

    def whole(self, size: int) -> list[str]:
        lines = self.statements(size)
        seen = [OBSERVED[kind].format(name) for kind, name in self.expressions.variables
                if self.expressions.chance(0.7 if size > 4 else 0.1)]
        return [*lines, *(f"note({each});" for each in seen), f"return {self.value(self.result)};"]

    def statements(self, size: int) -> list[str]:
        lines: list[str] = []
        while size > 0:
            if size > 1 and self.expressions.chance(0.4):
                share = self.expressions.random.randint(1, size - 1)
                lines += self.compound(share)
                size -= share
            else:
                lines.append(self.simple())
            size -= 1
        return lines

    def block(self, head: str, size: int, tail: str = "}") -> list[str]:
        outer = len(self.expressions.variables)
        lines = self.statements(max(size, 1))
        del self.expressions.variables[outer:]
        return [f"{head} {{", *(f"  {line}" for line in lines), tail]

    def simple(self) -> str:
        writers: list[Callable[[], str]] = [
            self.declaration, self.assignment, self.exit,
            lambda: self.fill(self.expressions.pick(EFFECTS))]
        return self.expressions.random.choices(writers, [3, 7, 1, 2])[0]()

    def declaration(self) -> str:
        kind = self.expressions.pick(KINDS)
        value = self.value(kind)
        if kind == "cell" and self.expressions.chance(0.6):
            value = self.fill("new Cell({int}, {long})")
        name = f"{kind}{next(self.numbers)}"
        self.expressions.variables.append((kind, name))
        return f"{JAVA_TYPES[kind]} {name} = {value};"

    def assignment(self) -> str:
        kind = self.expressions.pick(KINDS)
        if kind not in PLACES and not self.expressions.variable(kind):
            kind = "int"
        place = self.expressions.place(kind, 1)
        # Only a compound assignment narrows by itself.
        is_narrow = kind == "int" and not place.endswith((".i", ".v", ".state")) and (
            "." in place or place.startswith(("bytes", "chars", "shorts")))
        if is_narrow or kind in ("int", "long", "float", "double") and self.expressions.chance(0.5):
            return f"{place} {self.expressions.random.choice('++-*')}= {self.value(kind)};"
        return f"{place} = {self.value(kind)};"

    def exit(self) -> str:
        ways = [f"{jump} {label};" for label in self.labels for jump in ("break", "continue")]
        ways += [f"return {self.value(self.result)};", self.fill("throw new Failure({int});")]
        condition = self.expressions.pick(
            ["phase > 1 && {boolean}", "({int} & 15) == 3", "{int} == {SMALL} && {boolean}"])
        return f"if ({self.fill(condition)}) {self.expressions.random.choice(ways)}"

    def compound(self, size: int) -> list[str]:
        writers: list[Callable[[int], list[str]]] = [
            self.conditional, self.switch, self.attempt, self.locked, self.loop,
            lambda _: kernel(self.expressions, next(self.numbers))]
        loops = 6 if len(self.labels) < self.loop_depth else 0
        kernels = 3 if self.loop_depth > 1 and not self.labels else 0
        return self.expressions.random.choices(writers, [5, 1, 3, 1, loops, kernels])[0](size)

    def conditional(self, size: int) -> list[str]:
        head = f"if ({self.value('boolean')})"
        if size < 2 or self.expressions.chance(0.4):
            return self.block(head, size)
        return self.block(head, size // 2) + self.block("else", size // 2)

    def switch(self, size: int) -> list[str]:
        random = self.expressions.random
        spread = random.choice([1, 1, 1000])
        keys = random.sample(range(-2, 9), random.randint(2, 7))
        lines = [f"switch ({self.fill('{int}')} % 9 * {spread}) {{"]
        for label in [*(f"case {key * spread}:" for key in keys), "default:"]:
            lines += self.block(label, size // len(keys), random.choice(["} break;"] * 3 + ["}"]))
        return [*lines, "}"]

    def attempt(self, size: int) -> list[str]:
        lines = self.block("try", size)
        has_finally = self.expressions.chance(0.25)
        if not has_finally or self.expressions.chance(0.5):
            caught = self.expressions.pick(CAUGHT)
            lines += self.block(f"catch ({caught} thrown{next(self.numbers)})", 1)
        return lines + (self.block("finally", 1) if has_finally else [])

    def locked(self, size: int) -> list[str]:
        return self.block(self.fill("synchronized ({cell})"), size)

    def loop(self, size: int) -> list[str]:
        counter = f"counter{next(self.numbers)}"
        label = f"loop{next(self.numbers)}"
        if self.loop_depth > 1 and not self.in_long_loop and self.expressions.chance(0.3):
            return self.long_loop(label, counter, size)
        head = self.expressions.pick(LOOPS).replace("iEnd", counter + "End")
        head = " ".join(counter + word[1:] if word in ("i", "i++", "i--") else word
                        for word in head.split())
        head = self.expressions.fill(head, 0)
        self.labels.append(label)
        self.expressions.counters.append(counter)
        lines = self.block(f"{label}: for ({head})", size)
        self.expressions.counters.pop()
        self.labels.pop()
        return lines

    def long_loop(self, label: str, counter: str, size: int) -> list[str]:
        """Once in each phase it runs for long enough to be compiled and entered midway."""
        self.labels.append(label)
        self.in_long_loop = True
        head = f"int {counter} = trips; {counter} > 0; {counter}--"
        lines = self.block(f"{label}: for ({head})", size)
        self.in_long_loop = False
        self.labels.pop()
        return lines
