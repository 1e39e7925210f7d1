"""Syntax for a language with no grammar: a pattern says where a construct starts, and indentation where it ends."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from scopegate.code.spans import Span, Spans, gaps
from scopegate.code.syntax import Captures, Node, Tokens, span_of
from scopegate.languages.language import LinePatterns

_CONTINUES = re.compile(rb"[{})\]]|(?:end|fi|done|esac)\b")


class _Piece(NamedTuple):
    start_byte: int
    end_byte: int
    named_children: Sequence[Node] = ()


class IndentedSyntax:
    failure = ""
    errors: Sequence[Span] = ()

    def __init__(self, patterns: LinePatterns, source: bytes) -> None:
        self._patterns, self._source = patterns, source
        self.root = _Piece(0, len(source))
        self._comments: list[Span] = []
        self.strings: list[Span] = []
        for found in re.finditer(f"(?m)(?P<comment>{patterns.comments})|{patterns.strings}".encode(), source):
            (self.strings if found["comment"] is None else self._comments).append(Span(*found.span()))

    def matches(self, query: str, within: Span | None = None) -> Sequence[tuple[int, Captures]]:
        found: list[tuple[int, Captures]] = []
        if query == "definitions":
            found += [(0, {"comment": [_Piece(*comment)]}) for comment in self._comments]
        for number, (capture, pattern) in enumerate(self._patterns.queries.get(query, ())):
            for match in re.compile(pattern.encode(), re.MULTILINE).finditer(self._source, *within or ()):
                start = match.end() - len(match[0].lstrip())
                if not self._is_prose(start):
                    found.append((number, self._captures(capture, start, match)))
        return found

    def tokens(self, node: Node, skipped: Sequence[Span]) -> Tokens:
        """Only blank lines and trailing spaces are surely layout."""
        code = b"".join(self._source[start:end] for start, end in gaps(span_of(node), skipped))
        lines = [line.rstrip() for line in code.split(b"\n") if line.strip()]
        return Tokens(code.split(), lines)

    def chain(self, node: Node) -> Node:
        return node

    def _captures(self, capture: str, start: int, match: re.Match[bytes]) -> Captures:
        end = max(self._block_end(start), match.end())
        captures = {capture: [_Piece(start, end)]}
        if "name" in match.re.groupindex:
            captures["name"] = [_Piece(*match.span("name"))]
            heading_end = self._source.find(b"\n", match.end(), end)
            captures["body"] = [_Piece(match.end() if heading_end < 0 else heading_end, end)]
        return captures

    def _is_prose(self, offset: int) -> bool:
        prose = self._prose.around(offset)
        return bool(prose and (prose.start < offset or self._source[offset] not in b"\"'"))

    @cached_property
    def _prose(self) -> Spans:
        return Spans(self._comments + self.strings)

    def _block_end(self, offset: int) -> int:
        starts, ends = self._blocks
        return ends[max(bisect_right(starts, offset) - 1, 0)] if ends else offset

    @cached_property
    def _blocks(self) -> tuple[list[int], list[int]]:
        """For each line of code: where it starts, and where the block under it ends, closing line included."""
        code = bytearray(self._source)
        for start, end in self._comments:
            code[start:end] = b" " * (end - start)
        for start, end in self.strings:  # line ends go too, so that a command with a long string is one line
            code[start:end] = b"_" * (end - start)
        lines = list(re.finditer(rb"(?m)^([ \t]*)\S(?:.*\S)?", code.replace(b"\\\n", b"  ")))
        ends = [line.end() for line in lines]
        unclosed: list[tuple[int, int]] = []
        for number, line in enumerate(lines):
            depth = len(line[1])
            continues = bool(_CONTINUES.match(code, line.end(1)))
            while unclosed and (unclosed[-1][0] > depth or (unclosed[-1][0] == depth and not continues)):
                ends[unclosed.pop()[1]] = lines[number - 1].end()
            if not continues:
                unclosed.append((depth, number))
        for _, number in unclosed:
            ends[number] = lines[-1].end()
        return [line.end(1) for line in lines], ends
