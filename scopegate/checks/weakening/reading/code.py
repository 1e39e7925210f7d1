"""The text of a test file, searchable as code."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate

from scopegate.checks.weakening.languages.dialect import Dialect
from scopegate.checks.weakening.reading.layout import Guard, Indented, Layout, Span
from scopegate.checks.weakening.reading.parsed import Parsed
from scopegate.graph.syntax import parse
from scopegate.model.similarity import squeezed

_LONGEST_LINE = 1000
_CATCHES_FAILURE = r"\bcatch\b|\bexcept:|\b(?:except |suppress\()[^:\n]{0,200}\b(?:AssertionError|(?:Base)?Exception)\b"
_NEVER = r"if ?\(?(?:[^;\n]{1,200}; )?(?:[fF]alse|0)(?:\)|:|$| \{| &&| and )"


class Code:
    def __init__(self, path: str, text: str, dialect: Dialect) -> None:
        self.path, self.text, self.dialect = path, text, dialect
        # With one byte a character, the tree's offsets are the text's.
        tree = parse(path, (text if text.isascii() else re.sub(r"[^\0-\x7f]", "x", text)).encode())
        self.layout: Layout = Parsed(tree.root_node) if tree else Indented(text, dialect.prose)

    def find(self, regex: str, span: Span) -> Iterator[re.Match[str]]:
        """The matches that start in code."""
        matches = re.compile(regex, re.MULTILINE).finditer(self.text, *span)
        return (found for found in matches if self.layout.is_code(found.start()))

    def asserts_in(self, span: Span) -> bool:
        return bisect_left(self._assertions, span.start) < bisect_left(self._assertions, span.end)

    def mutes(self, guard: Guard, whole: Span, at: int) -> bool:
        """Whether this guard never reaches the assertion at an offset, or catches its failure and goes on."""
        span = Span(whole.start, min(whole.end, whole.start + _LONGEST_LINE))
        if guard is Guard.CONDITION:
            way_in = self.text[span.start : min(at, span.end)]
            return bool(re.match(_NEVER, way_in, re.MULTILINE)) and not re.search(r"\bel(?:se|s?if)\b", way_in)
        if guard is not Guard.TRY or not any(self.find(_CATCHES_FAILURE, span)):
            return False
        return not (any(self.find(r"\b(?:raise|throw|reject|done|fail)\b", span)) or self.asserts_in(whole))

    def line_at(self, at: int) -> int:
        return bisect_right(self._line_starts, at)

    def without_comments(self, code: str) -> str:
        marker = self.dialect.comment
        return re.sub(rf"{marker}(?<!\S{marker})(?!\{{).*", "", code)

    def line(self, number: int) -> str:
        start = self._line_starts[number - 1]
        return self.text[start : min(self._line_starts[number] - 1, start + _LONGEST_LINE)]

    def prose_on(self, numbers: Iterable[int]) -> set[str]:
        """Those of these lines that are comments, or inside a string that stands in for one; squeezed."""
        prose = set()
        for number in numbers:
            line = self.line(number)
            first = self._line_starts[number - 1] + len(line) - len(text := line.lstrip())
            if text and (text.startswith((self.dialect.comment, "/*")) or not self.layout.is_code(first)):
                prose.add(squeezed(text))
        return prose

    @cached_property
    def _assertions(self) -> list[int]:
        return [found.start() for found in self.find(self.dialect.assertion, Span(0, len(self.text)))]

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.text.split("\n"))]
