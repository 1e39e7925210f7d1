"""Statements, found by brackets and indentation. That is far quicker than a parser, and outlives new syntax."""

import re
from collections.abc import Iterator
from typing import NamedTuple

ANY_INDENT = r"[ \t]*"


class Statement(NamedTuple):
    line: int
    indent: int
    code: str


def masked(text: str, tokens: str) -> str:
    """Code without comments, and with a hash for each string. Lines keep their numbers.

    `tokens` matches comments and strings alike.
    """

    def mask(match: re.Match[str]) -> str:
        found = match[0]
        if found.startswith(("#", "//", "/*")):
            return "\n" * found.count("\n")
        return f'"{hash(found.strip(found[0])):x}' + "\\\n" * found.count("\n") + '"'

    return re.sub(tokens, mask, text)


def statements(code: str, indent: str = "") -> Iterator[Statement]:
    """Cut masked code at each line that has this indentation and does not continue the one before."""
    code = f"\n{code}\n."
    start, position, line, open_brackets = 1, 0, 1, 0
    for match in re.finditer(rf"\n(?={indent}[^\s)\]}}])(?<!\\\n)", code):
        open_brackets += depth(code[position : match.end()])
        position = match.end()
        if open_brackets <= 0 or position == len(code) - 1:
            piece = code[start:position]
            if statement := piece.lstrip():
                yield Statement(line, len(piece) - len(statement), statement)
            start, line, open_brackets = position, line + piece.count("\n"), 0


def depth(code: str) -> int:
    """How many brackets stay open."""
    count = code.count
    return count("(") + count("[") + count("{") - count(")") - count("]") - count("}")


def header(code: str, ends: str) -> str:
    """The code up to the first match of `ends` outside all brackets."""
    open_brackets = 0
    for mark in re.finditer(rf"({ends})|[][(){{}}]", code):
        if mark[1] and not open_brackets:
            return squeezed(code[: mark.start()])
        open_brackets += depth(mark[0])
    return squeezed(code)


def squeezed(code: str) -> str:
    """Without what a formatter may add or remove."""
    return "".join(code.replace("\\\n", "").split()).replace(",)", ")").replace(",]", "]").replace(",}", "}")
