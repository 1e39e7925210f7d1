"""A file's tests, with their suites, helpers, marks, cases and assertions."""

import re
from collections import defaultdict
from collections.abc import Iterator
from enum import Enum, IntEnum
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from scopegate.code.definition import FUNCTIONS, VALUES, Definition
from scopegate.code.spans import Span, Spans
from scopegate.code.syntax import Node, span_of
from scopegate.model.similarity import identifiers_in, squeezed

if TYPE_CHECKING:
    from scopegate.code.parsed import ParsedFile

_MARK = "mark."
# A return under any other condition is how a test tells its cases apart.
_SURROUNDINGS = (
    r"(?i)platform|environ|(?:\b|_)env(?:\b|_?var)|getenv|\bos\.|goos|cfg!|\bci\b|is_?win|short\(|if \(?true|uname"
    r"|command -v|\bwhich\(|lookpath\("
)


class Role(Enum):
    SUITE = "suite"
    TEST = "test"
    HELPER = "helper"


class MarkEffect(IntEnum):
    """How a mark keeps a test from counting, mildest first."""

    PERHAPS = 1  # a mark that often skips, such as @requires_docker
    SOMETIMES = 2
    MAY_FAIL = 3
    ALWAYS = 4  # under a condition, this counts as SOMETIMES
    SHADOWED = 5  # by a later definition of the same name
    FOCUS = 6  # switches off every other test


class Mark(NamedTuple):
    effect: MarkEffect
    line: int
    text: str


class Assertion(NamedTuple):
    """`key` is the text without its layout. It `is_muted` if it is never reached, or its failure is dropped."""

    key: str
    text: str
    line: int
    span: Span
    is_muted: bool


class Case(NamedTuple):
    """A row of a table that a test runs over."""

    text: str
    line: int


class Tests:
    """What a language's `tests` query finds. `blocks` are in order, and start with the file itself."""

    def __init__(self, file: "ParsedFile") -> None:
        self.file = file
        self._spans: dict[str, Spans] = {}
        self._nodes: dict[str, list[Node]] = defaultdict(list)
        self._handled: list[tuple[Span, Span]] = []
        marks: dict[int, tuple[str, Node]] = {}
        for _, captures in sorted(file.syntax.matches("tests"), key=lambda match: match[0]):
            for capture, nodes in captures.items():
                self._nodes[capture] += nodes
                if capture.startswith(_MARK):
                    marks.setdefault(nodes[0].start_byte, (capture.removeprefix(_MARK), nodes[0]))
            if "handler" in captures:
                self._handled.append((span_of(captures["handled"][0]), span_of(captures["handler"][0])))
        self.is_script = "script" in self._nodes
        self._by_definition: dict[Definition, Block] = {}
        self._nest()
        self.blocks = list(self._by_definition.values())
        for _, (effect, node) in sorted(marks.items()):
            self.block_at(node.start_byte).captured[_MARK].append((effect, node))
        for capture in ("assertion", "table", "case"):
            for node in sorted(set(self._nodes[capture]), key=lambda node: (node.start_byte, -node.end_byte)):
                self.block_at(node.start_byte).captured[capture].append((capture, node))

    def spans(self, capture: str) -> Spans:
        if capture not in self._spans:
            self._spans[capture] = Spans(map(span_of, self._nodes[capture]))
        return self._spans[capture]

    def block_at(self, offset: int) -> "Block":
        return self.block_of(self.file.definition_at(offset))

    def block_of(self, definition: Definition) -> "Block":
        """A definition's own block, or for a value, that of the definition around it."""
        while definition not in self._by_definition and definition.parent:
            definition = definition.parent
        return self._by_definition[definition]

    def is_test_code(self, definition: Definition) -> bool:
        """Whether a definition exists only for testing, in a file that may also hold other code."""
        return not self._for_testing.isdisjoint((definition, *definition.ancestors))

    @cached_property
    def assertion_spans(self) -> set[Span]:
        """Each assertion with all that is chained to it."""
        return {span_of(self.file.syntax.chain(node)) for node in self._nodes["assertion"]}

    @cached_property
    def muted(self) -> Spans:
        """Code that is never reached or called, or whose failure a handler catches and drops."""
        passes_on = Spans([*self.spans("rethrow"), *self.spans("assertion")])
        dropped = (handled for handled, handler in self._handled if not passes_on.any_within(handler))
        names = (self.file.name_in(node) for node in self._nodes["nested"])
        uncalled = (
            node for node, name in zip(self._nodes["nested"], names, strict=True) if not self.file.is_used(name)
        )
        closures = (self.spans("closure").around(node.start_byte) for node in uncalled)
        return Spans([*self.spans("muted"), *dropped, *filter(None, closures)])

    @cached_property
    def _for_testing(self) -> set[Definition]:
        tests = {block.definition for block in self.blocks[1:] if block.role is Role.TEST}
        holders = {test.parent for test in tests if test.parent and test.parent.parent}
        return tests | holders | self._marked("test_only")

    def _marked(self, capture: str) -> set[Definition]:
        return {self.file.definition_at(node.start_byte) for node in self._nodes[capture]}

    def _nest(self) -> None:
        tests, hidden = self._marked("test") - self._marked("helper"), self._marked("hidden")
        overruled = set(self._nodes["helper"])
        tests = {test for test in tests if test.section not in overruled}
        for definition in self.file.module.walk():
            if definition.kind in VALUES:
                continue
            role = Role.HELPER if definition.kind in FUNCTIONS else Role.SUITE
            if definition.kind == "test" or (role is Role.HELPER and definition in tests):
                role = Role.TEST
            parent = self.block_of(definition.parent) if definition.parent else None
            self._by_definition[definition] = Block(self, definition, role, parent, definition in hidden)
        if self.file.language.redefines:
            self._find_shadows()

    def _find_shadows(self) -> None:
        blocks = self._by_definition.values()
        last = {(block.parent, block.name): block for block in blocks}
        for block in blocks:
            later = last[block.parent, block.name]
            if later is not block and block.role is not Role.HELPER:
                is_one_branch = self.spans("condition").around(block.span.start)
                block.shadow = None if is_one_branch else later


class Block:
    """The file, a suite, a test or a helper. A suite `is_hidden` if runners pass over it for its name.

    What it holds is read when first asked for: most blocks of a changed file are the same on both sides.
    """

    def __init__(
        self, tests: Tests, definition: Definition, role: Role, parent: "Block | None", is_hidden: bool
    ) -> None:
        self.tests, self.definition, self.role, self.parent, self.is_hidden = tests, definition, role, parent, is_hidden
        self.file, self.name, self.span = tests.file, definition.own_name, definition.span
        owner = [definition.owner] if definition.owner else []
        self.address: tuple[str, ...] = (*parent.address, *owner, self.name) if parent else ()
        self.captured: dict[str, list[tuple[str, Node]]] = defaultdict(list)  # outside the blocks in it
        self.shadow: Block | None = None  # a later definition that takes its name

    @property
    def line(self) -> int:
        return self.definition.line

    @cached_property
    def text(self) -> str:
        return self.file.text_in(self.span)

    @cached_property
    def words(self) -> frozenset[str]:
        return identifiers_in(self.file.code_in(self.span))

    @cached_property
    def body(self) -> str:
        """What follows its heading, without layout."""
        return squeezed(self.file.code_in(self.definition.body or self.span))

    @property
    def inherited_marks(self) -> list[Mark]:
        shadowed = [Mark(MarkEffect.SHADOWED, self.shadow.line, "")] if self.shadow else []
        return [*(self.parent.marks if self.parent else ()), *shadowed]

    @cached_property
    def marks(self) -> list[Mark]:
        return self.inherited_marks + [mark for mark in self.own_marks if mark.effect is not MarkEffect.FOCUS]

    @cached_property
    def own_marks(self) -> list[Mark]:
        found = []
        for name, node in self.captured[_MARK]:
            if effect := self._effect(name, node.start_byte):
                found.append(Mark(effect, self.file.line_at(node.start_byte), self._text_of_mark(node)))
        return sorted(found)

    @property
    def is_off(self) -> bool:
        return any(mark.effect >= MarkEffect.ALWAYS for mark in self.marks)

    @property
    def is_live_test(self) -> bool:
        return self.role is Role.TEST and not self.is_off

    @property
    def checks_anything(self) -> bool:
        return self.tests.spans("assertion").any_within(self.span)

    @cached_property
    def assertions(self) -> list[Assertion]:
        """Its own, not those of the blocks in it. A repeat within one run of assertions counts once."""
        found, run, end = [], set[str](), self.span.start
        for span in self._assertion_spans():
            if self.file.code_in(Span(end, span.start)).strip(" \t\n;"):
                run.clear()
            text, end = self.file.code_in(span).strip(), span.end
            if (key := squeezed(text)) not in run:
                run.add(key)
                is_muted = bool(self._around(self.tests.muted, span.start))
                found.append(Assertion(key, text, self.file.line_at(span.start), span, is_muted))
        return found

    @property
    def has_table(self) -> bool:
        return bool(self.captured["table"] or self.captured["case"])

    @cached_property
    def cases(self) -> list[Case]:
        rows = [row for _, table in self.captured["table"] for row in table.named_children]
        rows += [row for _, row in self.captured["case"]]
        return [self._case(row) for row in rows if not self.file.comments.around(row.start_byte)]

    def _assertion_spans(self) -> Iterator[Span]:
        """An assertion ends at the code that it exercises, or at the next link of its chain that asserts."""
        end = self.span.start
        for _, node in self.captured["assertion"]:
            if node.start_byte < end:
                continue
            start, end = span_of(self.file.syntax.chain(node))
            if exercised := self.tests.spans("exercised").within(Span(start, end)):
                end = exercised[0].start
            links = [link.start for link in self.tests.spans("link").within(Span(start, end))]
            yield from map(Span._make, pairwise([start, *links, end]))

    def _case(self, node: Node) -> Case:
        return Case(self.file.text_in(span_of(node)), self.file.line_at(node.start_byte))

    def _text_of_mark(self, node: Node) -> str:
        """A mark that opens the test, as `it.skipIf(a)(...)` does, ends where the test's body starts."""
        start, end = span_of(self.file.syntax.chain(node))
        body = self.definition.body
        return self.file.text_in(Span(start, body.start if body and start < body.start < end else end))

    def _effect(self, name: str, at: int) -> MarkEffect | None:
        if name == "none" or (name == "leaves" and not self._cuts_short(at)):
            return None
        effect = MarkEffect.ALWAYS if name == "leaves" else MarkEffect[name.upper()]
        return MarkEffect.SOMETIMES if effect is MarkEffect.ALWAYS and self._condition_around(at) else effect

    def _cuts_short(self, at: int) -> bool:
        """Whether a return or an exit passes by assertions, always or for a reason outside the test."""
        assertions, condition = self.tests.spans("assertion"), self._condition_around(at)
        if self._is_in_closure(at) or not assertions.any_within(Span(at, self.span.end)):
            return False
        if not condition:
            return True
        if self.role is Role.HELPER or assertions.any_within(condition):
            return False
        heading = Span(condition.start, at) if condition.start < at else condition  # Ruby's `return if ...`
        return bool(re.search(_SURROUNDINGS, self.file.text_in(heading)))

    def _is_in_closure(self, at: int) -> bool:
        closure, body = self.tests.spans("closure").around(at), self.definition.body or self.span
        return bool(closure and closure.start >= body.start and closure != body)

    def _condition_around(self, at: int) -> Span | None:
        return self._around(self.tests.spans("condition"), at)

    def _around(self, spans: Spans, at: int) -> Span | None:
        """The innermost of some spans that holds an offset, if it lies in this block."""
        span = spans.around(at)
        return span if span and span.start >= self.span.start else None
