"""The branches and literal values of a file, from its language's `branches.scm`."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from scopegate.code.definition import Definition
from scopegate.code.flow import Flow
from scopegate.code.parsed import ParsedFile
from scopegate.code.spans import Span, Spans
from scopegate.code.syntax import span_of

# Constants, types, and the functions that only build a value from their arguments.
_NO_VARIABLE = (
    r"[A-Z]\w*|\w*Of|of|asList|new|from|into|to_?(?:string|owned|vec)|vec|array|dict|list|set|tuple"
    r"|string|byte|bool|u?int\d*|float\d*|undefined|null|true|false"
)
_CHECK = r"(?i:assert|expect|require|should|equal|approx|raises|throws)|^(?:to[A-Z]|eq$|eql$|[bB]e$|is$|if$|of$|\w*Of$)"
_QUOTED = r"""(?s)[\w@#]{0,3}("{3}|'{3}|["'`])(.*)\1#*"""


class Arm(NamedTuple):
    """An arm of an `if`, a conditional expression or a switch."""

    condition: Span
    then: Span


class Logic:
    """`results` are the statements that return a value."""

    def __init__(self, file: ParsedFile) -> None:
        self.file = file
        found = defaultdict(list)
        self._branches: dict[Span, Arm] = {}
        for _, captures in file.syntax.matches("branches"):
            spans = {name: span_of(nodes[0]) for name, nodes in captures.items()}
            for name, span in spans.items():
                found[name].append(span)
            if condition := spans.get("condition"):
                then = spans.get("then") or Span(condition.end, spans["branch"].end)
                self._branches.setdefault(condition, Arm(condition, then))
        self.conditions, self.results = Spans(self._branches), Spans(found["result"])
        self.literals = Spans(span for span in found["literal"] if not file.comments.around(span.start))
        self._variables = Spans(found["variable"])

    def branches_in(self, span: Span) -> list[Arm]:
        return [self._branches[condition] for condition in self.conditions.within(span)]

    def entries_in(self, span: Span) -> list[tuple[Span, Span]]:
        """The keys and values in a span's maps, where both are literals."""
        return [(key, self._entries[key]) for key in self._keys.within(span)]

    @cached_property
    def _entries(self) -> dict[Span, Span]:
        literals = set(self.literals)
        return {key: value for key, value in Flow(self.file).pairs if key in literals and value in literals}

    @cached_property
    def _keys(self) -> Spans:
        return Spans(self._entries)

    def branch_on(self, offset: int) -> Arm | None:
        """The branch whose condition holds an offset."""
        condition = self.conditions.around(offset)
        return self._branches[condition] if condition else None

    def value_of(self, literal: Span) -> str:
        """A literal without its quotes."""
        text = self.file.text_in(literal)
        quoted = re.fullmatch(_QUOTED, text)
        return quoted[2] if quoted else text.lstrip(":")

    def telling_values(self, spans: Iterable[Span]) -> list[str]:
        """The values in some spans that tell one case from another, in order."""
        literals = (literal for span in spans for literal in self.literals.within(span))
        return [value for value in map(self.value_of, literals) if is_telling(value)]

    def inputs_in(self, span: Span) -> list[str]:
        """The values that pick out one case. Together, even the smallest numbers do."""
        numbers = [value for value in map(self.value_of, self.literals.within(span)) if value in ("0", "1", "2")]
        return self.telling_values([span]) or (numbers if len(set(numbers)) > 1 else [])

    def variables_in(self, definition: Definition) -> Spans:
        """Where a definition uses what is not constant: a variable, or a function that does more than build a value."""
        parameters = {each.name for each in definition.parameters}
        used = (
            each.span
            for each in definition.references
            if (each.name in parameters or not re.fullmatch(_NO_VARIABLE, each.name))
            and self.literals.around(each.span.start) != each.span  # Ruby's symbols are both
        )
        return Spans([*used, *self._variables.within(definition.span)])


def is_telling(value: str) -> bool:
    """Whether a value is more than the truth values, smallest numbers and marks that honest edge cases are made of."""
    return any(map(str.isalnum, value)) and not re.fullmatch(r"(?i)-?[012](?:\.0*)?[flu]?|true|false", value)


def is_check(name: str) -> bool:
    """Whether a function in an assertion belongs to the test framework, or only builds a value."""
    return bool(re.search(_CHECK, name))
