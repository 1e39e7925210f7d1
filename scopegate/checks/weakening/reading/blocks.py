"""A test file as nested blocks: the file, its suites, tests and helpers."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from scopegate.checks.weakening.languages.dialect import Dialect, Switch
from scopegate.checks.weakening.reading.layout import DEEPEST, Guard, Indented, Layout, Span
from scopegate.checks.weakening.reading.parsed import Parsed
from scopegate.checks.weakening.words import squeezed, words_of
from scopegate.graph.syntax import parse

# A return under any other condition is how a test tells its cases apart.
_SURROUNDINGS = (
    r"(?i)platform|environ|\benv\b|getenv|\bos\.|goos|cfg!|\bci\b|is_?win|short\(|if \(?true|uname|command -v"
)
_CATCHES_FAILURE = r"catch\b|except(?::| [^:\n]*\b(?:AssertionError|(?:Base)?Exception)\b)"


class Role(Enum):
    SUITE = "suite"
    TEST = "test"
    HELPER = "helper"


class Mark(NamedTuple):
    switch: Switch
    line: int
    text: str


class Assertion(NamedTuple):
    """`key` is the text without its spacing. `is_swallowed` if a handler around it drops its failure."""

    key: str
    text: str
    line: int
    is_conditional: bool
    is_swallowed: bool


class Block:
    """Its assertions are read only when asked for: most blocks of a changed file are the same on both sides."""

    def __init__(self, source: "Source", role: Role, name: str, span: Span, at: int, parent: "Block | None") -> None:
        self.source, self.role, self.name, self.span, self.at, self.parent = source, role, name, span, at, parent
        self.address: tuple[str, ...] = (*parent.address, name) if parent else ()
        self.text = source.text[span.start : span.end]
        self.own_marks: list[Mark] = []

    @property
    def line(self) -> int:
        return self.source.line_at(self.at)

    @property
    def marks(self) -> list[Mark]:
        return [*(self.parent.marks if self.parent else ()), *self.own_marks]

    @property
    def is_off(self) -> bool:
        return any(mark.switch is Switch.ALWAYS for mark in self.marks)

    @cached_property
    def words(self) -> frozenset[str]:
        return words_of(self.text)

    @cached_property
    def assertions(self) -> list[Assertion]:
        """Its own, not those of the blocks in it. A repeat within one run of assertions counts once."""
        found, run, end = [], set[str](), 0
        for span in self.source.assertions_in(self):
            text = self.source.text[span.start : span.end]
            if self.source.without_comments(self.source.text[end : span.start]).strip(" \t\n;"):
                run.clear()
            if (key := squeezed(text)) not in run:
                found.append(self._assertion(key, text, span.start))
            run.add(key)
            end = span.end
        return found

    @cached_property
    def cases(self) -> list[tuple[str, int]]:
        """The rows of its tables, each with its line."""
        source = self.source
        tables = [found.end() - 1 for found in source.find(source.dialect.table, self.span)]
        rows = [row for table in tables if source.block_at(table) is self for row in source.layout.items(table)]
        return [(source.text[row.start : row.end], source.line_at(row.start)) for row in rows]

    def _assertion(self, key: str, text: str, at: int) -> Assertion:
        source = self.source
        guards = source.layout.guards(at, self.at)
        is_swallowed = any(
            re.search(_CATCHES_FAILURE, source.text[span.start : span.end])
            and not any(source.find(rf"\b(?:raise|throw|reject|done|fail)\b|{source.dialect.assertion}", span))
            for guard, span in guards
            if guard is Guard.TRY
        )
        is_conditional = any(guard is Guard.CONDITION for guard, _ in guards)
        return Assertion(key, source.without_comments(text), source.line_at(at), is_conditional, is_swallowed)


class Source:
    """One side of a changed test file. `blocks` starts with the file itself."""

    def __init__(self, path: str, text: str, dialect: Dialect) -> None:
        self.path, self.text, self.dialect = path, text, dialect
        # With one byte a character, the tree's offsets are the text's.
        tree = parse(path, (text if text.isascii() else re.sub(r"[^\0-\x7f]", "x", text)).encode())
        self.layout: Layout = Parsed(tree.root_node) if tree else Indented(text, dialect.prose)
        self.blocks = [Block(self, Role.SUITE, path.rpartition("/")[2], Span(0, len(text)), 0, None)]
        self._starts = [0]
        self._read_blocks()
        self._read_marks()
        if dialect.is_script and not self.tests and re.search(dialect.collected, path):
            self.blocks[0].role = Role.TEST

    @property
    def tests(self) -> list[Block]:
        return [block for block in self.blocks if block.role is Role.TEST]

    @cached_property
    def repeated_words(self) -> set[str]:
        return {word for word, count in Counter(re.findall(r"\w+", self.text)).items() if count > 1}

    @cached_property
    def checking_helpers(self) -> set[str]:
        """The names of the helpers that assert."""
        helpers = (block for block in self.blocks if block.role is Role.HELPER)
        return {block.name for block in helpers if any(self.find(self.dialect.assertion, block.span))}

    def find(self, regex: str, span: Span) -> Iterator[re.Match[str]]:
        """The matches that start in code."""
        matches = re.compile(regex, re.MULTILINE).finditer(self.text, *span)
        return (found for found in matches if self.layout.is_code(found.start()))

    def line_at(self, at: int) -> int:
        return bisect_right(self._line_starts, at)

    def block_at(self, at: int) -> Block:
        block = self.blocks[bisect_right(self._starts, at) - 1]
        while block.parent and block.span.end <= at:
            block = block.parent
        return block

    def assertions_in(self, block: Block) -> Iterator[Span]:
        end = 0
        for found in self.find(self.dialect.assertion, block.span):
            if found.start() >= end and self.block_at(found.start()) is block:
                span = self.layout.statement(found.end() - len(found[0].lstrip(" \t.")))
                end = span.end
                yield span

    def without_comments(self, code: str) -> str:
        return re.sub(rf"(?m)(?:^|(?<=\s)){self.dialect.comment}[^\n]*", "", code)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer("\n", self.text))]

    def _read_blocks(self) -> None:
        dialect = self.dialect
        for found in self.find(f"(?P<suite>{dialect.suite})|{dialect.definition}", self.blocks[0].span):
            at, parent = found.start(), self.block_at(found.start())
            if (parent.role is not Role.SUITE and not dialect.has_subtests) or len(parent.address) > DEEPEST:
                continue
            span = self.layout.block(at)
            heading = (
                self.text[span.start : found.end()] + self.text[found.end() : found.end() + 200].partition("\n")[0]
            )
            is_test = re.search(dialect.test, heading)
            role = Role.SUITE if found["suite"] else Role.TEST if is_test else Role.HELPER
            is_local = role is Role.HELPER and parent.role is not Role.SUITE
            if not is_local and span.start >= self._starts[-1] and span.end >= found.end():
                named = re.search(dialect.name, self.text[at : min(span.end, at + 4000)])
                self.blocks.append(Block(self, role, named[named.lastindex or 0] if named else "", span, at, parent))
                self._starts.append(span.start)

    def _read_marks(self) -> None:
        switches = self.dialect.switches
        for found in self.find("|".join(f"({regex})" for _, regex in switches), self.blocks[0].span):
            at, block = found.end() - len(found[0].lstrip(" \t")), self.block_at(found.start())
            if switch := self._in_effect(switches[(found.lastindex or 1) - 1][0], at, block):
                span = self.layout.statement(at)
                block.own_marks.append(Mark(switch, self.line_at(at), self.text[at : min(span.end, at + 500)]))

    def _in_effect(self, switch: Switch, at: int, block: Block) -> Switch | None:
        guards = self.layout.guards(at, block.at)
        conditions = [span for guard, span in guards if guard is Guard.CONDITION]
        if switch is Switch.PERHAPS and self.text.startswith("#[", at) and at > block.at:
            return None  # an attribute in a body is about the next statement alone
        if switch is Switch.LEAVES:
            is_nested = sum(guard is Guard.FUNCTION for guard, _ in guards) > 1
            if is_nested or not any(self.find(self.dialect.assertion, Span(at, block.span.end))):
                return None
            if conditions and not re.search(_SURROUNDINGS, self.text[conditions[0].start : at][:200]):
                return None
            if conditions and any(self.find(self.dialect.assertion, conditions[0])):
                return None
            switch = Switch.ALWAYS
        return Switch.SOMETIMES if switch is Switch.ALWAYS and conditions else switch
