"""Makes a generated program smaller for as long as it still shows a fault.

The generator writes one statement to a line and indents each block, so a piece of a program can be
found without parsing Java. Pieces are taken out many at a time and then fewer: first whole
subjects, then the other methods, then statements from the outside in.
"""

import re
from collections.abc import Callable

Lines = dict[int, str]  # By their first numbers, which stay the same as others go.
Piece = set[int]

# Without these a program cannot compile, or cannot run.
_NEEDED = ("}", "else", "catch", "finally", "return", "default:", "static class", "static final",
           "static long call", "static Base early", "switch (which)", "int state")
_DECLARATION = re.compile(r"\s*(?:static )?[\w\[\]]+ (\w+\d)(?: =|\()")


def _depth(line: str) -> int:
    return (len(line) - len(line.lstrip())) // 2


def _piece_at(lines: Lines, first: int) -> Piece:
    """A statement or a method, with its blocks."""
    piece, depth = {first}, _depth(lines[first])
    for number, line in lines.items():
        if number > first:
            goes_on = line.lstrip().startswith(("}", "else", "catch", "finally"))
            if _depth(line) < depth or _depth(line) == depth and not goes_on:
                break
            piece.add(number)
    return piece


def _subjects(lines: Lines) -> list[Piece]:
    """Each with the line that calls it."""
    return [_piece_at(lines, number) | {at for at in lines if f"return {found[1]}" in lines[at]}
            for number, line in lines.items()
            if (found := re.match(r"  static long (subject\d+\()", line))]


def _is_used(lines: Lines, piece: Piece) -> bool:
    """Whether it declares a name that the rest of its scope has. This saves a run of javac."""
    first = min(piece)
    declared = _DECLARATION.match(lines[first])
    if not declared:
        return False
    for number, line in lines.items():
        if number > first and number not in piece:
            if _depth(line) < _depth(lines[first]):
                break
            if re.search(rf"\b{declared[1]}\b", line):
                return True
    return False


def _pieces(lines: Lines, depth: int) -> list[Piece]:
    pieces = [_piece_at(lines, number) for number, line in lines.items()
              if _depth(line) == depth and not line.lstrip().startswith(_NEEDED)
              and not re.match(r"\s*case \d+: return", line)]
    return [piece for piece in pieces if not _is_used(lines, piece)]


def _text(lines: Lines) -> str:
    return "".join(lines.values())


def _without(lines: Lines, pieces: list[Piece], fails: Callable[[str], bool]) -> Lines:
    """Takes out all of the pieces, or else what it can of each half."""
    gone = set[int]().union(*pieces)
    rest = {number: line for number, line in lines.items() if number not in gone}
    if not pieces or fails(_text(rest)):
        return rest
    half = len(pieces) // 2
    return _without(_without(lines, pieces[half:], fails), pieces[:half], fails) if half else lines


def shrink(source: str, fails: Callable[[str], bool]) -> str:
    """`fails` is false for a source that does not compile."""
    lines = dict(enumerate(source.splitlines(keepends=True)))
    lines = _without(lines, _subjects(lines), fails)
    size = 0
    while size != len(lines):
        size = len(lines)
        for depth in range(1, max(map(_depth, lines.values())) + 1):
            lines = _without(lines, _pieces(lines, depth), fails)
    return _text(lines)
