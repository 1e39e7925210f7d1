"""The text of a test file, searchable as code."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate

from scopegate.checks.weakening.languages.dialect import Dialect
from scopegate.checks.weakening.reading.layout import Indented, Layout, Span
from scopegate.checks.weakening.reading.parsed import Parsed
from scopegate.checks.weakening.words import squeezed
from scopegate.graph.syntax import parse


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
        return any(self.find(self.dialect.assertion, span))

    def line_at(self, at: int) -> int:
        return bisect_right(self._line_starts, at)

    def without_comments(self, code: str) -> str:
        marker = self.dialect.comment
        return re.sub(rf"{marker}(?<!\S{marker}).*", "", code)

    def prose_on(self, numbers: Iterable[int]) -> str:
        """Those of these lines that are comments, or inside a string that stands in for one; squeezed."""
        prose = []
        for number in numbers:
            end = self._line_starts[number] - 1
            line = self.text[self._line_starts[number - 1] : end].lstrip()
            if line and (line.startswith((self.dialect.comment, "/*")) or not self.layout.is_code(end - len(line))):
                prose.append(line)
        return squeezed("".join(prose))

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.text.split("\n"))]
