"""What goes on inside definitions: statements, branches and assignments, from a language's `flow` query."""

from bisect import bisect_left
from collections import defaultdict
from typing import NamedTuple

from scopegate.code.definition import FUNCTIONS, Definition
from scopegate.code.parsed import ParsedFile
from scopegate.code.spans import Span, Spans
from scopegate.code.syntax import Node, span_of

_AND, _OR = ("&&", "and"), ("||", "or")


class Conditional(NamedTuple):
    """`outcome` runs if the condition holds, or if it does not and the branch `is_else`."""

    span: Span
    condition: Node
    outcome: Span
    is_else: bool


class Clause(NamedTuple):
    """A part of a condition that holds no `and`, `or` or `not` at its top."""

    node: Node
    is_negated: bool


class KeyedValue(NamedTuple):
    """A key or a variable, with the value that it is given."""

    name: Span
    value: Span


class Flow:
    """docs/guards.md describes the captures. A language without the query has none of them."""

    def __init__(self, file: ParsedFile) -> None:
        self._file = file
        self.branches: list[Conditional] = []
        self.pairs: list[KeyedValue] = []
        self.assignments: list[KeyedValue] = []
        self.results: list[Node] = []
        spans: dict[str, list[Span]] = defaultdict(list)
        for _, captures in file.syntax.matches("flow"):
            first = {capture: span_of(nodes[0]) for capture, nodes in captures.items()}
            for capture, nodes in captures.items():
                spans[capture] += map(span_of, nodes)
            self.results += captures.get("result", ())
            if "branch" in first:
                outcome = first.get("then") or first["else"]
                self.branches.append(Conditional(first["branch"], captures["condition"][0], outcome, "else" in first))
            elif "key" in first:
                self.pairs.append(KeyedValue(first["key"], first.get("value", first["key"])))
            elif "variable" in first:
                self.assignments.append(KeyedValue(first["variable"], first["value"]))
        self.statements = Spans(span for span in spans["statement"] if not file.comments.around(span.start))
        self.strings = Spans(span for span in spans["string"] if not file.comments.around(span.start))
        self.exits, self.operands = Spans(spans["exit"]), Spans(spans["operand"])
        self.variables = Spans(spans["variable"])
        self.marks, self.bases = spans["mark"], spans["base"]
        self.blocks = Spans((*spans["block"], *spans["then"], *spans["else"]))
        self._in_block: dict[Span | None, list[Span]] = defaultdict(list)
        for statement in self.statements:
            self._in_block[self.block_around(statement)].append(statement)

    def block_around(self, span: Span) -> Span | None:
        """The innermost block that holds all of a span."""
        block = self.blocks.around(span.start)
        while block and not block.holds(span):
            block = self.blocks.outer(block)
        return block

    def statements_of(self, block: Span | None) -> list[Span]:
        """Those that stand in a block itself, and in none inside it."""
        return self._in_block.get(block, [])

    def statement_after(self, span: Span) -> Span | None:
        """The next statement in the same block, if only space and comments lie before it."""
        statements = self.statements_of(self.block_around(span))
        index = bisect_left(statements, Span(span.end, span.end))
        if index < len(statements) and not self._file.code_in(Span(span.end, statements[index].start)).strip():
            return statements[index]
        return None

    def end_of(self, function: Definition) -> int:
        """Where a function stops for certain: after an exit that stands in its body under no condition."""
        body = function.body if function.kind in FUNCTIONS else None
        blocks = self.blocks.within(body) if body else []
        statements = self.statements_of(blocks[0]) if body and blocks and blocks[0].end == body.end else []
        exits = (statement for statement in statements if self.exits.around(statement.start) == statement)
        return next((statement.end for statement in exits), function.span.end)

    def alternatives(self, condition: Node, is_negated: bool) -> list[list[Clause]]:
        """The ways in which a condition, or its negation, can hold. Each is a list of clauses that all must."""
        return [self._split(each, _AND, _OR) for each in self._split(Clause(condition, is_negated), _OR, _AND)]

    def _split(self, whole: Clause, operators: tuple[str, ...], when_negated: tuple[str, ...]) -> list[Clause]:
        found, pending = [], [whole]
        while pending:
            node, is_negated = clause = pending.pop()
            parts = [part for part in node.named_children if not self._file.comments.around(part.start_byte)]
            if len(parts) == 1 and (prefix := self._between(node.start_byte, parts[0].start_byte)) in ("(", "!", "not"):
                pending.append(Clause(parts[0], is_negated != (prefix != "(")))
            elif len(parts) == 2 and self._between(parts[0].end_byte, parts[1].start_byte) in (
                when_negated if is_negated else operators
            ):
                pending += (Clause(part, is_negated) for part in reversed(parts))
            else:
                found.append(clause)
        return found

    def _between(self, start: int, end: int) -> str:
        return self._file.code_in(Span(start, end)).strip(" \t\n\\")
