"""Random Java expressions, from one table of forms for each type.

In a form, {int} or the name of any other type stands for an expression of that type. A name in
capitals stands for a choice from WORDS or for another table. A form may be listed with a weight.
Most forms cannot throw on tame inputs, so that a method runs to its end until it is compiled.
"""

import re
from dataclasses import dataclass, field
from random import Random

Form = str | tuple[int, str]

JAVA_TYPES = {"int": "int", "long": "long", "float": "float", "double": "double",
              "boolean": "boolean", "array": "int[]", "cell": "Cell", "base": "Base",
              "object": "Object", "box": "Integer", "string": "String"}

WORDS = {
    "ARITHMETIC": "+ - * + - & | ^".split(),
    "REAL": "+ - * / + - * %".split(),
    "SHIFT": "<< >> >>>".split(),
    "DIVIDE": "/ %".split(),
    "COMPARE": "== != < <= > >=".split(),
    "EQUAL": "== !=".split(),
    "NARROW": "byte char short".split(),
    "SMALL": [str(number) for number in range(8)],
    "DIVISOR": "1 2 3 5 7 8 10 16 641 1000 65536 0x40000000 0x7fffffff -1 -2 -7 0x80000000".split(),
    "EXTREME": "min max".split(),
    "BITS": "bitCount numberOfLeadingZeros numberOfTrailingZeros signum".split(),
    "ROUNDING": "floor ceil rint abs sqrt".split(),
    "SEARCH": "indexOf compareTo".split(),
    "VIRTUAL": "area edge first second third".split(),
    "CLASS": "Cell Base Shape Early1 Early2 Integer Number int[] Object[] Comparable".split(),
}

CONSTANTS = {
    "int": "0 1 2 3 4 5 8 -1 -2 31 32 100 127 128 255 0xffff 40000 0x7fffffff 0x80000000".split(),
    "long": "0L 1L -1L 8L 64L 0xffffffffL 0x80000000L 0x123456789abL Long.MAX_VALUE Long.MIN_VALUE"
            .split(),
    "float": "0f -0f 1f 2f 0.1f -2.5f 3e9f Float.NaN".split(),
    "double": "0d -0d 1d 2d 0.1 -2.5 1e19 Double.NaN Double.POSITIVE_INFINITY".split(),
    "boolean": ["phase > 0", "phase < 2", "phase == 3", "si > 4", "cell.z"],
    "array": ["ints", "new int[8]"],
    "cell": ["cell", "new Cell(1, 2)"],
    "base": ["base", "new Early1()", "new Base()"],
    "object": ["escaped", "(Object) cell", '(Object) "text"', "(Object) null"],
    "box": ["Integer.valueOf(5)", "Integer.valueOf(500)"],
    "string": ['""', '"a"', '"abcdefghijk"', '"abcdefghijl"', '"\\u00e9b"', '"a\\u1234"'],
}

# The places that hold each type, apart from locals.
PLACES: dict[str, list[Form]] = {
    "int": ["si", (3, "{cell}.i"), "{cell}.v", (3, "{array}[{INDEX}]"), "{base}.state",
            "{cell}.b", "{cell}.c", "{cell}.s", "bytes[{INDEX}]", "chars[{INDEX}]",
            "shorts[{INDEX}]"],
    "long": ["sl", "{cell}.l", "longs[{INDEX}]"],
    "float": ["sf", "{cell}.f", "floats[{INDEX}]"],
    "double": ["sd", "{cell}.d", "doubles[{INDEX}]"],
    "boolean": ["{cell}.z", "booleans[{INDEX}]"],
    "object": ["escaped", "{cell}.any", "objects[{INDEX}]"],
}

FORMS: dict[str, list[Form]] = {
    "int": [
        (12, "{int} {ARITHMETIC} {int}"), (3, "{int} {SHIFT} {int}"), "-{int}", "~{int}",
        (2, "{int} {DIVIDE} {DIVISOR}"), "{int} {DIVIDE} ({int} | 1)", "{int} {DIVIDE} {VARIABLE}",
        (2, "(int) ({NARROW}) {int}"), (2, "(int) {long}"), "(int) {float}", "(int) {double}",
        (4, "{boolean} ? {int} : {int}"), (2, "{boolean} ? {SMALL} : {SMALL}"),
        "Math.{EXTREME}({int}, {int})", "Math.abs({int})", "Integer.{BITS}({int})",
        "Long.{BITS}({long})", "Integer.reverseBytes({int})", "Integer.rotateLeft({int}, {int})",
        "Long.compare({long}, {long})", "{array}.length", (2, "(int) {box}"),
        (4, "{base}.{VIRTUAL}({int})"), "((Shape) {base}).area({int})", "shape.edge({int})",
        "operator.applyAsInt({int}, {int})", "operator({int}).applyAsInt({int}, {int})",
        "{cell}.bump({int})", "{cell}.bumpWith({cell}, {int})", "handle({int}, {int})",
        "(new int[2][{SMALL} + 1])[{int} & 1].length", "{string}.{SEARCH}({string})",
        "{string}.indexOf('a' + {SMALL}, {int})", "{string}.hashCode()",
        "objects[2] != null && objects instanceof Cell[] ? ((Cell[]) objects)[2].i : 0",
        "invoke({int}, {base}, {int})", "java.lang.reflect.Array.getInt({array}, {INDEX})",
        "new Pair({int}, {long}).left()", "digest({object})",
        '("" + {int}).length()', '"a\\u1234cdefghijkl".charAt({INDEX}) + 0',
        "java.util.Objects.checkIndex({INDEX}, {array}.length)",
        "switch ({int} & 7) { case 0, 5 -> {int}; case 1 -> {int}; case 2 -> 9; case 3 -> 1;"
        " case 6 -> 0; default -> {int}; }"],
    "long": [
        (8, "{long} {ARITHMETIC} {long}"), (2, "{long} {SHIFT} {int}"), "-{long}",
        (2, "{long} {DIVIDE} {DIVISOR}"), "{long} {DIVIDE} 0x123456789L",
        "{long} {DIVIDE} ({long} | 1)", (3, "(long) {int}"), "(long) {float}", "(long) {double}",
        (2, "{boolean} ? {long} : {long}"), "Math.{EXTREME}({long}, {long})", "Math.abs({long})",
        "Math.multiplyHigh({long}, {long})", "Long.reverseBytes({long})", "bits({double})",
        "Long.rotateRight({long}, {int})", "(long) Long.valueOf({long})",
        "new Pair({int}, {long}).right()", "read({int}, {cell})"],
    "float": [
        (5, "{float} {REAL} {float}"), "-{float}", "(float) {int}", "(float) {long}",
        "(float) {double}", "{boolean} ? {float} : {float}", "Math.abs({float})",
        "Math.{EXTREME}({float}, {float})", "Float.intBitsToFloat({int})"],
    "double": [
        (6, "{double} {REAL} {double}"), "-{double}", "(double) {int}", "(double) {long}",
        "(double) {float}", "{boolean} ? {double} : {double}", (2, "Math.{ROUNDING}({double})"),
        "Double.longBitsToDouble({long})"],
    "boolean": [
        (8, "{int} {COMPARE} {int}"), (3, "({int} & {SMALL}) {COMPARE} {SMALL}"),
        (2, "{long} {COMPARE} {long}"), "{float} {COMPARE} {float}",
        (2, "{double} {COMPARE} {double}"), (2, "!{boolean}"), (2, "{boolean} && {boolean}"),
        (2, "{boolean} || {boolean}"), "{boolean} ^ {boolean}", (2, "{object} instanceof {CLASS}"),
        "{object} {EQUAL} {object}", "{cell} {EQUAL} {cell}", "{cell} {EQUAL} null",
        "{box} {EQUAL} {box}", "{CLASS}.class.isInstance({object})", "{string}.equals({string})",
        "{CLASS}.class.isAssignableFrom({object}.getClass())",
        "((Object) {base}).getClass() == Early1.class"],
    "array": [
        (2, "new int[] {{int}, {int}, 3, 4, 5, 6, 7, {int}}"), "new int[8 + ({int} & 7)]",
        "new int[java.util.Objects.checkIndex(8, {array}.length + 1)]",
        "{boolean} ? {array} : {array}", "{array}.clone()",
        "{LOCAL_OBJECT} instanceof int[] ? (int[]) {LOCAL_OBJECT} : {array}"],
    "cell": [
        (6, "new Cell({int}, {long})"), (2, "{boolean} ? {cell} : {cell}"), "{cell}.copy()",
        "construct({int}, {long})",
        "java.util.Objects.requireNonNullElse({cell}.next, {cell})", "(Cell) {LOCAL_OBJECT}"],
    "base": ["early({int} & 1)", "{boolean} ? {base} : {base}", "new Early2()"],
    "object": [(3, "(Object) {cell}"), "(Object) {base}", "(Object) {array}", "(Object) {box}",
               "(Object) Long.valueOf({long})", "(Object) Character.valueOf((char) {int})",
               "{boolean} ? {object} : {object}", "element({object}, {boolean})",
               "(Object) {string}"],
    "string": ["{string} + (char) {int}", "new String({string}.toCharArray())",
               "String.valueOf({int})", "{boolean} ? {string} : {string}"],
    "box": [(3, "Integer.valueOf({int})"), "{boolean} ? {box} : {box}"],
}

_HOLE = re.compile(r"\{([A-Za-z_]+)\}")


@dataclass(frozen=True)
class Method:
    name: str
    result: str
    parameters: list[str]


@dataclass
class Expressions:
    """Writes the expressions of one method."""

    random: Random
    callees: list[Method]
    may_dispatch: bool = True  # Virtual methods call none of their kind, so that all calls end.
    variables: list[tuple[str, str]] = field(default_factory=list)  # Each type and name in scope.
    counters: list[str] = field(default_factory=list)  # Of the enclosing loops; never assigned.

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def pick(self, forms: list[Form]) -> str:
        weighted = [(1, form) if isinstance(form, str) else form for form in forms]
        allowed = [(weight, text) for weight, text in weighted
                   if self.may_dispatch or not re.search(r"VIRTUAL|\.area|\.edge|invoke", text)]
        return self.random.choices([text for _, text in allowed],
                                   [weight for weight, _ in allowed])[0]

    def variable(self, kind: str) -> str | None:
        names = [name for each, name in self.variables if each == kind]
        return self.random.choice(names) if names else None

    def fill(self, form: str, depth: int) -> str:
        local_object = self.variable("object") or "escaped"

        def word(hole: re.Match[str]) -> str:
            name = hole[1]
            if name == "INDEX":
                return self.index(depth)
            if name == "VARIABLE":
                return self.variable("int") or "si"
            if name == "LOCAL_OBJECT":
                return local_object
            return self.random.choice(WORDS[name]) if name in WORDS else self.of(name, depth)

        return _HOLE.sub(word, form)

    def index(self, depth: int) -> str:
        if self.counters and self.chance(0.7):
            return self.random.choice(self.counters) + self.pick(
                [(8, ""), " + 1", " + 2", " - phase / 3", " + phase", " & 7"])
        return self.fill(self.pick([(4, "{SMALL}"), (4, "{int} & 7"), "{int} >>> 29"]), depth)

    def place(self, kind: str, depth: int) -> str:
        local = self.variable(kind)
        if local and (kind not in PLACES or self.chance(0.55)):
            return local
        return self.fill(self.pick(PLACES[kind]), depth)

    def call(self, callee: Method, depth: int) -> str:
        return f"{callee.name}({', '.join(self.of(kind, depth) for kind in callee.parameters)})"

    def leaf(self, kind: str) -> str:
        if kind == "int" and self.counters and self.chance(0.25):
            return self.random.choice(self.counters)
        local = self.variable(kind)
        return local if local and self.chance(0.78) else f"({self.random.choice(CONSTANTS[kind])})"

    def of(self, kind: str, depth: int) -> str:
        is_reference = JAVA_TYPES[kind] != kind
        if depth <= 0 or self.chance(0.6 if is_reference else 0.15):
            return self.leaf(kind)
        if kind in PLACES and self.chance(0.2):
            return f"(({JAVA_TYPES[kind]}) {self.place(kind, depth - 1)})"
        if kind in ("int", "long", "double") and self.chance(0.04):
            # An assignment inside an expression leaves its value on the operand stack.
            step = self.pick(["++", "--", f" += {{{kind}}}"])
            return f"(({kind}) ({self.place(kind, depth - 1)}{self.fill(step, depth - 1)}))"
        callees = [callee for callee in self.callees if callee.result == kind]
        if callees and self.chance(0.1):
            return self.call(self.random.choice(callees), depth - 1)
        return f"({self.fill(self.pick(FORMS[kind]), depth - 1)})"
