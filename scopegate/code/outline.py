"""From the matches of a language's `definitions` query to a tree of definitions."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from operator import itemgetter
from typing import TYPE_CHECKING, NamedTuple

from scopegate.code.definition import FUNCTIONS, TYPES, VALUES, Definition, Wrapper
from scopegate.code.spans import Span
from scopegate.code.syntax import Captures, Node, span_of

if TYPE_CHECKING:
    from scopegate.code.parsed import ParsedFile

_DEFINITION = "definition."
# Of captures with one span, the lowest rank is the outermost. A definition's rank is the number of its pattern.
_RANKS = {"wrapper": -2, "section": -1, "local": 1_000, "trailer": 1_000}
_IDLE_WHEN_LOCAL = ("local", "wrapper", "section")
_DEEPEST = 100
_SPACE = re.compile(rb"\s*")
_AS_MEMBER = {"function": "method", "variable": "field"}


# A capture that nests: its start, its negated end and its rank, which order it, then its name and its match.
_Item = tuple[int, int, int, str, Captures]


class _Open(NamedTuple):
    """What holds from here to `end`. In code that `is_local`, only tests are definitions."""

    end: int
    definition: Definition
    is_local: bool = False
    wrapper: Wrapper | None = None


class Outline:
    """`module` holds the file's definitions. Those nested absurdly deep count as code of the one around them."""

    def __init__(self, file: "ParsedFile", matches: Sequence[tuple[int, Captures]]) -> None:
        self._file = file
        self._sections: dict[Definition, Node] = {}
        self.comments: list[Node] = []
        self.decorators: list[Node] = []
        self.module = Definition(file, "module", file.syntax.root, {}, None)
        self.module.span = self.module.documented = Span(0, len(file.source))
        self._nest(self._items(matches))
        self._attach_headings()

    def _items(self, matches: Sequence[tuple[int, Captures]]) -> list[_Item]:
        """In the order of nesting. Of the patterns that define one name, the first wins."""
        items, by_name, first_patterns = [], dict[int, _Item](), dict[int, int]()
        for pattern, captures in matches:
            for capture, nodes in captures.items():
                if capture == "comment":
                    self.comments += nodes
                elif capture == "decorator":
                    self.decorators += nodes
                elif capture in _RANKS:
                    items.append((nodes[0].start_byte, -nodes[0].end_byte, _RANKS[capture], capture, captures))
                elif capture.startswith(_DEFINITION) and not _is_missing(captures["name"][0]):
                    name = captures["name"][0].start_byte
                    if pattern < first_patterns.get(name, pattern + 1):
                        first_patterns[name] = pattern
                        by_name[name] = nodes[0].start_byte, -nodes[0].end_byte, pattern, capture, captures
        return sorted([*items, *by_name.values()], key=itemgetter(0, 1, 2))

    def _nest(self, items: list[_Item]) -> None:
        stack = [_Open(len(self._file.source) + 1, self.module)]
        for start, negated_end, _, capture, captures in items:
            while stack[-1].end <= start:
                stack.pop()
            outer = stack[-1]
            if outer.is_local and capture in _IDLE_WHEN_LOCAL:  # as most are
                continue
            end, node = -negated_end, captures[capture][0]
            if capture.startswith(_DEFINITION):
                kind = capture.removeprefix(_DEFINITION)
                if (kind in ("test", "suite") or not outer.is_local) and len(stack) < _DEEPEST:
                    stack.append(_Open(end, self._define(kind, node, captures, outer), is_local=kind in FUNCTIONS))
            elif capture == "trailer":
                self._attach_trailer(node, outer.definition)
            elif capture == "section":
                self._sections[outer.definition] = node
            elif capture == "wrapper":
                stack.append(_Open(end, outer.definition, wrapper=outer.wrapper or Wrapper(self._file, node)))
            elif not _is_body_of(outer.definition, Span(start, end)):
                stack.append(_Open(end, outer.definition, is_local=True))

    def _define(self, kind: str, node: Node, captures: Captures, outer: _Open) -> Definition:
        parent = outer.definition
        if parent.kind in (*TYPES, *VALUES, "extension") or "owner" in captures:
            kind = _AS_MEMBER.get(kind, kind)
        definition = Definition(self._file, kind, node, captures, parent)
        definition.section = self._sections.get(parent)
        definition.wrapper = outer.wrapper
        if outer.wrapper:
            outer.wrapper.members.append(definition.span)
        parent.children.append(definition)
        return definition

    def _attach_trailer(self, trailer: Node, parent: Definition) -> None:
        """Add a heredoc's text to the body of the definition that ends on the line before it, if one does."""
        last = parent.children[-1] if parent.children else None
        if last and self._file.source.find(b"\n", last.span.end, trailer.start_byte) < 0:
            last.captures = {**last.captures, "body": [*last.captures.get("body", ()), trailer]}
            last.span = Span(last.span.start, trailer.end_byte)

    def _attach_headings(self) -> None:
        """Give each definition its decorators and the comments above it, and its wrapper if it has one to itself."""
        source = self._file.source
        decorators = sorted(self.decorators, key=lambda node: node.start_byte)
        starts = [node.start_byte for node in decorators]
        trivia = sorted([(*span_of(node), False) for node in self.comments] + [(*span_of(d), True) for d in decorators])
        ends = [end for _, end, _ in trivia]
        for definition in list(self.module.walk())[1:]:
            wrapper = definition.wrapper
            start, end = wrapper.span if wrapper and len(wrapper.members) == 1 else definition.span
            end = max(end, definition.span.end)
            top = position = start
            for index in reversed(range(bisect_right(ends, start))):
                first, last, is_decorator = trivia[index]
                if not _is_blank(source, last, position):
                    break
                if is_decorator:
                    start = top = first
                elif top == position and _is_just_above(source, Span(first, last), position):
                    top = first
                elif not decorators:
                    break
                position = first
            definition.span, definition.documented = Span(start, end), Span(top, end)
            if decorators:
                name = definition.captures["name"][0].start_byte
                definition.decorator_nodes = decorators[bisect_left(starts, start) : bisect_left(starts, name)]
                if wrapper and len(wrapper.members) > 1:
                    shared = slice(bisect_left(starts, wrapper.span.start), bisect_left(starts, wrapper.members[0][0]))
                    definition.decorator_nodes = list(dict.fromkeys([*decorators[shared], *definition.decorator_nodes]))


def _is_body_of(definition: Definition, span: Span) -> bool:
    """Whether a block or a closure only holds the members of a suite or a namespace."""
    body = definition.body
    return bool(body and definition.kind not in VALUES and span.holds(body))


def _is_missing(node: Node) -> bool:
    """Whether the parser made it up to get past an error."""
    return node.start_byte == node.end_byte


def _is_blank(source: bytes, start: int, end: int) -> bool:
    space = _SPACE.match(source, start)
    return bool(space and space.end() >= end)


def _is_just_above(source: bytes, comment: Span, position: int) -> bool:
    """Whether a comment has its lines to itself, and no blank line follows it."""
    line_start = source.rfind(b"\n", max(comment.start - 200, 0), comment.start) + 1
    return source.count(b"\n", comment.end - 1, position) == 1 and _is_blank(source, line_start, comment.start)
