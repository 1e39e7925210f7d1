"""What the scanners of languages with braces share."""

import re
from collections.abc import Iterator

# Every closer is optional, so that nothing left open is read twice.
COMMENT = rb"//[^\n]*|/\*(?s:.*?)(?:\*/|\Z)"
STRING = rb'"[^"\\\n]*(?:\\.[^"\\\n]*)*"?'
CHARACTER = rb"'(?:[^'\\\n]|\\.[^'\n]{0,8})'"
NAME = rb"[A-Za-z_\x80-\xff][\w\x80-\xff]*"
NAME_START = rb"(?<![\w\x80-\xff])"


def blanked(source: bytes, noise: bytes) -> bytes:
    """The source without its comments and strings, and with each line where it was.

    A match of `noise` that is just `/*` opens a comment that may hold others. One in a group `keep` stays.
    """
    pieces: list[bytes] = []
    search, position = re.compile(noise).search, 0
    while match := search(source, position):
        start, end = match.span()
        if match[0] == b"/*":
            end = _end_of_nested_comment(source, start)
        if match.lastgroup == "keep":
            blank = match[0]
        else:
            newlines = source.count(b"\n", start, end)
            blank = b"\n" * newlines if newlines else b" "
        pieces += source[position:start], blank
        position = end
    return b"".join([*pieces, source[position:]])


def nested(code: bytes, pattern: bytes) -> Iterator[tuple[int, int, re.Match[bytes]]]:
    """Each match in blanked code, after its line and the number of braces open around it."""
    line, depth, position = 1, 0, 0
    for match in re.finditer(pattern, code):
        between, position = code[position : match.start()], match.start()
        line += between.count(b"\n")
        depth += between.count(b"{") - between.count(b"}")
        yield line, depth, match


def is_conditional(source: str, line: int) -> bool:
    """Whether a line lies between `#if` and `#endif`."""
    above = ["".join(each.split()).lstrip("\ufeff") for each in source.split("\n")[:line]]
    return sum(each.startswith("#if") for each in above) > sum(each.startswith("#endif") for each in above)


def text(word: bytes) -> str:
    return word.decode(errors="replace")


def _end_of_nested_comment(source: bytes, start: int) -> int:
    depth = 0
    for mark in re.compile(rb"/\*|\*/").finditer(source, start):
        depth += 1 if mark[0] == b"/*" else -1
        if not depth:
            return mark.end()
    return len(source)
