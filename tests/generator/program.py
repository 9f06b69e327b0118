"""The class `Generated`: a hierarchy, small helpers to inline, and the subjects that are run."""

from random import Random

from generator.expressions import JAVA_TYPES, Expressions, Method
from generator.statements import KINDS, Body

EARLY_CLASSES = 5
LATE_CLASSES = 6
HELPERS = 16
VIRTUAL_METHODS = ["area", "edge", "first", "second", "third"]
INPUTS = {"int": "anyInt()", "long": "anyLong()", "float": "anyFloat()", "double": "anyDouble()",
          "boolean": "wild()", "array": "anyArray()", "cell": "anyCell()", "base": "anyBase()",
          "object": "anyObject()", "box": "anyInt()"}


def _indented(lines: list[str]) -> list[str]:
    return [f"  {line}" for line in lines]


def _signature(random: Random, name: str, result: str | None, count: int) -> Method:
    picker = Expressions(random, [])
    return Method(name, result or picker.pick(KINDS), [picker.pick(KINDS) for _ in range(count)])


def _method(modifiers: str, method: Method, body: Body, size: int) -> list[str]:
    parameters = [(kind, f"{kind}Argument{n}") for n, kind in enumerate(method.parameters)]
    body.expressions.variables += parameters
    declared = ", ".join(f"{JAVA_TYPES[kind]} {name}" for kind, name in parameters)
    return [f"{modifiers} {JAVA_TYPES[method.result]} {method.name}({declared}) {{",
            *_indented(body.whole(size)), "}"]


def _class(random: Random, head: str, overridden: list[str], has_super: bool) -> list[str]:
    lines = [] if has_super else ["int state = 3;"]
    for name in overridden:
        expressions = Expressions(random, [], may_dispatch=False, variables=[("int", "state")])
        method = _method(random.choice(["public"] * 5 + ["public synchronized"]),
                         Method(name, "int", ["int"]), Body(expressions, "int", 0, depth=2),
                         random.randint(0, 1))
        if has_super and random.random() < 0.4:
            method.insert(1, f"  intArgument0 += super.{name}(intArgument0);")
        lines += method
    return [f"static class {head} {{", *_indented(lines), "}"]


def _hierarchy(random: Random) -> list[str]:
    """Only late classes override the last two methods, which have one target until those load."""
    lines = _class(random, "Base implements Shape",
                   [name for name in VIRTUAL_METHODS if name != "edge"], False)
    supers = ["Base"]
    for prefix, count, names in [("Early", EARLY_CLASSES, VIRTUAL_METHODS[:3]),
                                 ("Late", LATE_CLASSES, VIRTUAL_METHODS)]:
        for number in range(count):
            lines += _class(random, f"{prefix}{number} extends {random.choice(supers)}",
                            random.sample(names, random.randint(0, 2)), True)
            supers.append(f"{prefix}{number}")
    return lines + _switch("Base early", [f"new Early{n}()" for n in range(EARLY_CLASSES)],
                           "new Base()")


def _switch(head: str, results: list[str], default: str) -> list[str]:
    cases = [f"    case {number}: return {result};" for number, result in enumerate(results)]
    return [f"static {head}(int which) {{", "  switch (which) {", *cases,
            f"    default: return {default};", "  }", "}"]


def generate(seed: int, subjects: int) -> str:
    random = Random(seed)
    lines = [f"static final int SUBJECTS = {subjects}, LATE_CLASSES = {LATE_CLASSES};",
             *_hierarchy(random)]
    helpers: list[Method] = []
    for number in range(HELPERS):
        helper = _signature(random, f"helper{number}", None, random.choice([1, 2, 3, 4, 9]))
        body = Body(Expressions(random, helpers[:HELPERS // 3]), helper.result,
                    random.choice([0, 0, 1]), depth=2)
        lines += _method("static", helper, body, random.randint(0, 4))
        helpers.append(helper)
    calls = []
    for number in range(subjects):
        subject = _signature(random, f"subject{number}", "long", random.randint(3, 10))
        body = Body(Expressions(random, helpers), "long", 3, depth=random.randint(1, 3))
        lines += _method("static", subject, body, random.choice([6, 10, 16, 30]))
        calls.append(f"{subject.name}({', '.join(INPUTS[kind] for kind in subject.parameters)})")
    lines += _switch("long call", calls, "0")
    return "\n".join(["class Generated extends Harness {", *_indented(lines), "}", ""])
