"""Includes go one way, from the parts above to the parts below."""

import re

from harness.process import ROOT

CORE = ["classfile", "vm/core"]
MAY_INCLUDE = {
    "classfile": [],
    "vm/core": ["classfile"],
    "interpreter": CORE,
    "jit": [*CORE, "interpreter"],
    "reflect": CORE,
    "vm/jdk": [*CORE, "reflect"],
    "vm/report": CORE,
    "vm/launcher": [*CORE, "interpreter", "jit", "reflect", "vm/jdk", "vm/report"],
}


def wrong_includes(part, text):
    allowed = tuple(f"{folder}/" for folder in [part, *MAY_INCLUDE[part]])
    ours = tuple(f"{folder}/" for folder in MAY_INCLUDE)
    return [path for quote, path in re.findall(r'^\s*#\s*include\s*(["<])(.*?)[">]', text, re.M)
            if (quote == '"' or path.startswith(ours))
            and (".." in path or not path.startswith(allowed))]


def test_includes_go_one_way():
    for part in MAY_INCLUDE:
        sources = [path for path in (ROOT / part).rglob("*") if path.suffix in (".cpp", ".h")]
        assert sources, f"{part} has no sources"
        for source in sources:
            wrong = wrong_includes(part, source.read_text())
            assert not wrong, f"{source.relative_to(ROOT)} may not include {wrong}"


def test_an_include_that_goes_up_is_noticed():
    text = '#include <vector>\n#include "classfile/a.h"\n#include "jit/b.h"\n#include <vm/jdk/c.h>'
    assert wrong_includes("vm/core", text) == ["jit/b.h", "vm/jdk/c.h"]
