"""Random loops of plain arithmetic over long arrays, which the compiler vectorises and unrolls.

The forms are written as in expressions.py. Here {AT} is an index near the counter, and {FIXED} an
int that the loop does not change.
"""

import re

from generator.expressions import WORDS, Expressions, Form

# In later phases `otherInts` is the same array as `rowInts`.
ELEMENTS: dict[str, list[Form]] = {
    "int": [(3, "rowInts[{AT}]"), (2, "otherInts[{AT}]"), "rowBytes[{AT}]", "rowChars[{AT}]",
            "rowShorts[{AT}]"],
    "long": ["rowLongs[{AT}]"], "float": ["rowFloats[{AT}]"], "double": ["rowDoubles[{AT}]"]}

FORMS: dict[str, list[Form]] = {
    "int": [(8, "{int} {ARITHMETIC} {int}"), (3, "{int} {SHIFT} {SMALL}"), "-{int}", (2, "{FIXED}"),
            "{AT}", "Math.{EXTREME}({int}, {int})", "Math.abs({int})", "({NARROW}) {int}",
            (2, "{int} {COMPARE} {int} ? {int} : {int}"), "(int) {long}", "{int} / {DIVISOR}"],
    "long": [(6, "{long} {ARITHMETIC} {long}"), (2, "{long} {SHIFT} {SMALL}"), "-{long}",
             (2, "(long) {int}"), "Math.{EXTREME}({long}, {long})"],
    "float": [(6, "{float} {REAL} {float}"), "-{float}", "Math.abs({float})", "(float) {int}",
              "(float) {double}", "{float} {COMPARE} {float} ? {float} : {float}"],
    "double": [(6, "{double} {REAL} {double}"), "Math.{ROUNDING}({double})", "(double) {int}",
               "(double) {float}", "{double} {COMPARE} {double} ? {double} : {double}"]}

STATEMENTS: list[Form] = [
    (3, "rowInts[{AT}] = {int};"), "otherInts[{AT}] += {int};", "rowBytes[{AT}] = (byte) {int};",
    "rowChars[{AT}] ^= {int};", "rowShorts[{AT}] = (short) {int};", "rowLongs[{AT}] = {long};",
    "rowFloats[{AT}] = {float};", "rowDoubles[{AT}] = {double};", (2, "SUM {ARITHMETIC}= {int};"),
    "SUM = 31 * SUM + {int};", "SUM = Math.{EXTREME}(SUM, {int});", "SUMWide += {long};",
    "if ({int} {COMPARE} {int}) SUM++;", "cell.i += {int};"]

# The last ones run past the arrays' end in the last phase.
HEADS: list[Form] = [
    (3, "int AT = 2; AT < rowInts.length - 2; AT++"),
    (3, "int AT = 2; AT < 50 + (FIXED & 15); AT++"),
    "int AT = 2 + (FIXED & 3); AT <= 65; AT++", "int AT = 66; AT > 2 + (FIXED & 7); AT--",
    "int AT = 2; AT < 60; AT += 3", "int AT = 2; AT < rowInts.length - 2 + phase / 3 * 3; AT++"]


def kernel(expressions: Expressions, number: int) -> list[str]:
    names = {"AT": f"at{number}", "FIXED": f"fixed{number}", "SUM": f"sum{number}"}

    def fill(form: str, depth: int) -> str:
        def word(hole: re.Match[str]) -> str:
            name = hole[1]
            if name == "AT":
                return "AT" + expressions.pick([(6, ""), " + 1", " - 1", " + 2"])
            if name in WORDS:
                return expressions.random.choice(WORDS[name])
            if name == "FIXED":
                return name
            forms = ELEMENTS if depth <= 0 or expressions.chance(0.3) else FORMS
            return f"({fill(expressions.pick(forms[name]), depth - 1)})"

        return re.sub(r"\{(\w+)\}", word, form)

    body = [f"  {fill(expressions.pick(STATEMENTS), 2)}"
            for _ in range(expressions.random.choice([1, 1, 2, 3]))]
    lines = [f"int FIXED = {expressions.of('int', 1)};", "int SUM = FIXED;", "long SUMWide = 1;",
             f"for ({expressions.pick(HEADS)}) {{", *body, "}", "note(SUM + SUMWide);"]
    for placeholder, name in names.items():
        lines = [line.replace(placeholder, name) for line in lines]
    return lines
