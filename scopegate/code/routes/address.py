"""Addresses: read from code, and compared without the names of their placeholders."""

import re
from collections.abc import Iterable

from scopegate.code.parsed import ParsedFile
from scopegate.code.syntax import Node, span_of

UNKNOWN = "…"  # a part that the code computes
PLACEHOLDER = "{}"
_DEEPEST = 8
_STRING = re.compile(r"""[A-Za-z@$]{0,2}(?:"([^"]*)"|'([^']*)'|`([^`]*)`)|:(\w+)""")
_LIST = ("[", "{", "arrayOf(", "%w", "%i")
# Innermost first: `{id:[0-9]{4}}` and `(?P<id>(a|b))` take two rounds.
_BRACKETED = re.compile(r"\{[^{}]*\}|\(\?P<[^()]*\)|\[\[?(?:\.\.\.)?\w+\]\]?|(?<!\?P)<[^<>]*>")
_MARKED = re.compile(r"(?<![^/.(-])[:*]\w+(?:\([^()]*\))?\??")


def spellings(file: ParsedFile, node: Node) -> list[str]:
    """The address that a node gives, or each one of a list."""
    if file.text_in(span_of(node)).startswith(_LIST):
        items = [item for item in node.named_children if not file.comments.around(item.start_byte)]
        return [_value(file, item) for item in items]
    return [_value(file, node)]


def _value(file: ParsedFile, node: Node, depth: int = 0) -> str:
    """A string, a constant of the same file, or a sum of those."""
    text = file.text_in(span_of(node))
    if string := _STRING.fullmatch(text):
        value = string[string.lastindex or 0]
        if text.startswith(("f", "$", "rf")):
            return re.sub(r"(?<!\{)\{[^{}]+\}(?!\})", UNKNOWN, value)
        return re.sub(r"[$#]\{[^{}]*\}", UNKNOWN, value)
    if depth < _DEEPEST:
        parts = node.named_children
        if len(parts) == 2 and file.source[parts[0].end_byte : parts[1].start_byte].strip() == b"+":
            return "".join(_value(file, part, depth + 1) for part in parts)
        constants = file.named(text)
        if len(constants) == 1 and (body := constants[0].captures.get("body")):
            return _value(file, body[-1], depth + 1)
    return UNKNOWN


def segments(address: str) -> tuple[str, ...]:
    """Split an address at the slashes outside its placeholders, without the anchors of a regular expression."""
    found, depth = [""], 0
    for character in address.removeprefix("~").removeprefix("^").removesuffix("$").removesuffix("/?"):
        depth += (character in "{[<") - (character in "}]>")
        if character == "/" and depth <= 0:
            found.append("")
        else:
            found[-1] += character
    return tuple(filter(None, found))


def shape(parts: Iterable[str]) -> tuple[str, ...]:
    """Segments as a client sees them: every placeholder is alike."""
    found = []
    for part in parts:
        for _ in range(2):
            part = _BRACKETED.sub("\0", part)
        found.append(_MARKED.sub("\0", part).replace("\0", PLACEHOLDER).replace("\\", ""))
    return tuple(found)


def may_be_same(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    """Whether two shapes are equal, or could be if what only one of them computes were known."""
    vague, exact = sorted(("/".join(one), "/".join(other)), key=lambda address: -address.count(UNKNOWN))
    if vague.count(UNKNOWN) == exact.count(UNKNOWN):
        return vague == exact
    known = vague.split(UNKNOWN)
    return exact.startswith(known[0].rstrip("/")) and exact.endswith(known[-1].lstrip("/"))
