"""One block of a test file: the file itself, a suite, a test or a helper."""

import re
from collections.abc import Iterator
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from scopegate.checks.weakening.languages.dialect import Switch
from scopegate.checks.weakening.reading.claims import Claim, Grade, claim_of, opposite_of
from scopegate.checks.weakening.reading.code import Code
from scopegate.checks.weakening.reading.layout import Guard, Span
from scopegate.model.similarity import squeezed, words_of

# A return under any other condition is how a test tells its cases apart.
_SURROUNDINGS = (
    r"(?i)platform|environ|(?:\b|_)env(?:\b|_?var)|getenv|\bos\.|goos|cfg!|\bci\b|is_?win|short\(|if \(?true|uname"
    r"|command -v|\bwhich\(|lookpath\("
)
_DEFINES = ("def ", "fn ", "func ", "function ", "void ")  # the heading of `def assert_sorted` is no assertion
_ASSERTS_TEXT = r"""assert f?(?:"[^"]+"|'[^']+')(?:,.*)?"""  # in a shell, the text is a command
_MOST_MARKS = 20


class Role(Enum):
    SUITE = "suite"
    TEST = "test"
    HELPER = "helper"


class Mark(NamedTuple):
    switch: Switch
    line: int
    text: str


class Assertion(NamedTuple):
    """`key` is the text without its spacing. `is_muted` if it is never reached, or its failure is dropped."""

    key: str
    text: str
    line: int
    is_conditional: bool
    is_muted: bool
    is_constant: bool = False

    @property
    def claim(self) -> Claim:
        return Claim(Grade.VACUOUS) if self.is_constant else claim_of(self.text)


class Block:
    """It starts with its decorators, and `at` is where its definition does.

    What it holds is read only when asked for: most blocks of a changed file are the same on both sides.
    """

    def __init__(self, code: Code, role: Role, name: str, span: Span, at: int, parent: "Block | None") -> None:
        self.code, self.role, self.name, self.span, self.at, self.parent = code, role, name, span, at, parent
        self.address: tuple[str, ...] = (*parent.address, name) if parent else ()
        self.text = code.text[span.start : span.end]
        self.children: list[Block] = []
        self.shadow: Block | None = None  # a later definition that takes its name

    @property
    def line(self) -> int:
        return self.code.line_at(self.at)

    @property
    def inherited_marks(self) -> list[Mark]:
        shadowed = [Mark(Switch.SHADOWED, self.shadow.line, "")] if self.shadow else []
        return [*(self.parent.marks if self.parent else ()), *shadowed]

    @cached_property
    def marks(self) -> list[Mark]:
        return self.inherited_marks + [mark for mark in self.own_marks if mark.switch is not Switch.FOCUS]

    @cached_property
    def own_marks(self) -> list[Mark]:
        found = []
        for match in self._own(self.code.dialect.any_switch):
            at = match.end() - len(match[0].lstrip(" \t"))
            if switch := self._in_effect(self.code.dialect.switches[(match.lastindex or 1) - 1][0], at):
                end = min(self.code.layout.statement(at).end, at + 500)
                found.append(Mark(switch, self.code.line_at(at), self.code.text[at:end]))
        return sorted(found)[-_MOST_MARKS:]

    @property
    def is_hidden(self) -> bool:
        return bool(re.compile(self.code.dialect.hidden_suite).match(self.code.text, self.at))

    @property
    def is_off(self) -> bool:
        return any(mark.switch >= Switch.ALWAYS for mark in self.marks)

    @property
    def is_live_test(self) -> bool:
        return self.role is Role.TEST and not self.is_off

    @property
    def checks_anything(self) -> bool:
        return self.code.asserts_in(self.span)

    @cached_property
    def body(self) -> str:
        """What follows its heading, squeezed."""
        return squeezed(self.code.without_comments(self.code.text[self.at : self.span.end]).partition("\n")[2])

    @cached_property
    def words(self) -> frozenset[str]:
        return words_of(self.code.without_comments(self.text))

    @cached_property
    def assertions(self) -> list[Assertion]:
        """Its own, not those of the blocks in it. A repeat within one run of assertions counts once."""
        code, found, run, end = self.code, [], set[str](), self.span.start
        for match in self._own(code.dialect.assertion):
            if match.start() < end or code.text.endswith(_DEFINES, 0, match.start()):
                continue
            span = code.layout.statement(match.end() - len(match[0].lstrip(" \t.")))
            if span.start - end > 500 or code.without_comments(code.text[end : span.start]).strip(" \t\n;"):
                run.clear()
            text, end = code.without_comments(code.text[span.start : span.end]).strip(), span.end
            if (key := squeezed(text)) not in run:
                run.add(key)
                found.append(self._assertion(key, text, span.start))
        return found

    @cached_property
    def conditions(self) -> list[Assertion]:
        """Go's `if got != 3 { t.Fatal() }`, as the assertion `got == 3`."""
        regex, line_at = self.code.dialect.fails_if, self.code.line_at
        claims = ((opposite_of(found[1]), found.start()) for found in (self._own(regex) if regex else ()))
        return [Assertion(text, f"assert {text}", line_at(at), False, False) for text, at in claims if text]

    @cached_property
    def tables(self) -> list[int]:
        """Where each of its tables of cases opens."""
        return [found.end() - 1 for found in self._own(self.code.dialect.table)]

    @cached_property
    def cases(self) -> list[tuple[str, int]]:
        """The rows of its tables, each with its line."""
        code = self.code
        rows = (row for table in self.tables for row in code.layout.items(table))
        return [(code.text[row.start : row.end], code.line_at(row.start)) for row in rows]

    def _own(self, regex: str) -> Iterator[re.Match[str]]:
        """The matches outside its children."""
        edges = [self.span.start, *(edge for child in self.children for edge in child.span), self.span.end]
        for start, end in zip(edges[::2], edges[1::2], strict=True):
            yield from self.code.find(regex, Span(start, end))

    def _assertion(self, key: str, text: str, at: int) -> Assertion:
        code = self.code
        guards = code.layout.guards(at, self.at)
        is_muted = any(code.mutes(guard, span, at) for guard, span in guards)
        is_conditional = any(guard is Guard.CONDITION for guard, _ in guards)
        is_constant = not code.dialect.is_script and bool(re.fullmatch(_ASSERTS_TEXT, text))
        return Assertion(key, text, code.line_at(at), is_conditional, is_muted, is_constant)

    def _in_effect(self, switch: Switch, at: int) -> Switch | None:
        code = self.code
        guards = code.layout.guards(at, self.at)
        conditions = [span for guard, span in guards if guard is Guard.CONDITION]
        if code.text.startswith("#[", at) and at > self.at:
            return None  # an attribute in a body is about the next item alone
        if switch is Switch.LEAVES:
            is_nested = sum(guard is Guard.FUNCTION for guard, _ in guards) > 1
            if is_nested or (self.role is Role.HELPER and conditions):
                return None
            if conditions and not re.search(
                _SURROUNDINGS, code.text[conditions[0].start : min(at, conditions[0].start + 200)]
            ):
                return None
            if not code.asserts_in(Span(at, self.span.end)) or any(map(code.asserts_in, conditions[:1])):
                return None
            switch = Switch.ALWAYS
        return Switch.SOMETIMES if switch is Switch.ALWAYS and conditions else switch
