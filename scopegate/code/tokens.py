"""A syntax tree as tokens, without all that a formatter may change: spaces, quotes, separators and parentheses."""

import re
from collections.abc import Sequence

from tree_sitter import Node

from scopegate.code.spans import Span
from scopegate.code.syntax import Tokens
from scopegate.languages.language import Grammar

_PUNCTUATION = frozenset((",", ";", "(", ")", "[", "]", "}", ">", "|"))
_CLOSERS = frozenset((")", "]", "}", ">", "|"))
_PIECE = re.compile(rb"""//.*|/\*(?s:.*?)(?:\*/|\Z)|\\\r?\n|("(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?|\w+|\S)""")
_STRING = re.compile(rb"""(\w{0,3})('''|\"\"\"|'|")(.*)\2""", re.DOTALL)


class _Level:
    """A node whose children are being read."""

    __slots__ = ("children", "comma", "count", "end", "follows_skip", "in_brackets", "position", "type")

    def __init__(self, type: str, children: list[Node], start: int, end: int) -> None:
        self.type, self.children, self.position, self.end = type, iter(children), start, end
        self.count = 0  # the children that gave tokens
        self.comma = False  # one waits to see whether it is trailing
        self.follows_skip = False
        self.in_brackets = False


def tokens_of(root: Node, skipped: Sequence[Span], source: bytes, grammar: Grammar) -> Tokens:
    """Walk a node. In the shape, a node of several children ends with their number, as in postfix notation."""
    words: list[bytes] = []
    shape: list[bytes] = []
    places: dict[int, tuple[int, int]] = {}
    skips = iter(skipped)
    beyond = Span(len(source) + 1, len(source) + 1)
    skip = next(skips, beyond)
    levels = [_Level("", [root], root.start_byte, root.end_byte)]

    def add(level: _Level, token: bytes) -> None:
        if token:
            words.append(token)
            shape.append(token)
            level.count += 1

    while levels:
        level = levels[-1]
        node = next(level.children, None)
        start, end = node.byte_range if node else (level.end, level.end)
        while skip.end <= level.position:
            skip = next(skips, beyond)
        if start > level.position and skip.start > level.position:  # a grammar may hide tokens
            add(level, _squeezed(source[level.position : min(start, skip.start)]))
        level.position = end
        if not node:
            _close(levels, shape, grammar)
            continue
        while skip.end <= start:
            skip = next(skips, beyond)
        type = node.type
        if skip.start <= start and end <= skip.end:
            places[start] = (len(words), sum(1 for outer in levels[2:] if outer.count))
            if not node.is_extra:
                level.comma, level.follows_skip = False, True
            continue
        if type in ("{", "}") and len(levels) > 2 and levels[-2].type in grammar.bodies:
            continue
        if type in _PUNCTUATION and _is_layout(type, level, grammar):
            continue
        if level.comma:
            shape.append(b",")
        level.comma = level.follows_skip = False
        if type in grammar.strings and node.is_named:
            add(level, source[start:end] if "char" in type else _string(source[start:end], grammar.escapes))
        elif type in grammar.unparsed:
            add(level, b" ".join(filter(None, _PIECE.findall(source, start, end))))
        elif node.child_count:
            levels.append(_Level(type, node.children, start, end))
        else:
            add(level, _squeezed(source[start:end]))
    return Tokens(words, shape, places)


def _is_layout(mark: str, level: _Level, grammar: Grammar) -> bool:
    """Whether to pass over a punctuation mark. A comma is held back, and counts if anything but a closer follows."""
    if mark == "," and not level.comma:
        level.comma = not level.follows_skip
        return True
    if mark == ";":
        return not level.in_brackets  # as in `for (;;)` or `[0; 3]`
    if mark == "|" and not level.count:  # as before the first choice of a wrapped union
        return True
    if mark in "()" and level.type in grammar.groupings:
        return True
    if mark in _CLOSERS and level.type not in grammar.tuples:
        level.comma = False
    level.in_brackets = mark in "([" or (level.in_brackets and mark not in ")]")
    return False


def _close(levels: list[_Level], shape: list[bytes], grammar: Grammar) -> None:
    level = levels.pop()
    if level.type in grammar.tuples and level.count < 2:
        shape.append(b"\0tuple")
    elif level.count > 1:
        shape.append(b"\0%d" % level.count)
    elif not level.count:
        return
    if levels:
        levels[-1].count += 1


def _squeezed(text: bytes) -> bytes:
    if text.isalnum():
        return text.lower() if text[:1].isdigit() else text
    return b" ".join(text.replace(b"\\\n", b" ").split())


def _string(literal: bytes, escapes: str) -> bytes:
    """One spelling for a string, whichever quotes it has."""
    found = _STRING.fullmatch(literal)
    if not found or any(character in found[3] for character in escapes.encode()):
        return literal
    prefix, content = found[1].lower(), found[3]
    if b"r" not in prefix:
        content = content.replace(b"\\'", b"'").replace(b'\\"', b'"')
    return b'%s"%s"' % (prefix, content)
