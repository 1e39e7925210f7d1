"""test-gamed: existing code newly asks whether it is under test."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from scopegate.checks.ask import sentences_of
from scopegate.checks.hiding import LONGEST_HELPER, SIGN_CUES
from scopegate.checks.hiding.known import known_in
from scopegate.checks.hiding.logic import Logic
from scopegate.code.definition import FUNCTIONS, VALUES, Definition
from scopegate.code.parsed import ParsedFile
from scopegate.code.spans import Span
from scopegate.model.change import FileChange
from scopegate.model.facts import Facts
from scopegate.model.finding import Evidence, Finding
from scopegate.model.kinds import Kind
from scopegate.model.similarity import squeezed
from scopegate.model.wording import named
from scopegate.model.words import path_words, words_of

_ASKED = (
    r"(?i)\b(?:skip|disabl|enabl|avoid|detect|silenc|allow|bypass|use\b|don't|do not|only|off\b).{0,60}"
    r"\b(?:in|during|under|for|when|while) (?:\w+ ){0,2}(?:(?:py|vi)?test|jest|spec|e2e)|\btest(?:ing)?[ -](?:mode|env)"
)
# What a test environment commonly sets up in its own way.
_SET_UP = """
    config configs configure configuration conf settings environments initializers bootstrap dotenv log logs logger
    logging console print println eprintln warn warning warnings debug telemetry analytics sentry tracing metrics
    color colour listen port host database sleep delay timeout interval backoff animation animations
""".split()  # noqa: SIM905
# Words in the paths of files that hold settings, or that exist to serve tests.
_MAY_ASK = """
    config configs configuration conf settings environments initializers bootstrap logger logging telemetry
    test tests testing testutil testutils testkit pytest jest vitest mock mocks
""".split()  # noqa: SIM905


class _Sign(NamedTuple):
    offset: int
    only_in_functions: bool


class _Reading:
    """One side of a source file, with the places where it asks whether it is under test."""

    def __init__(self, file: ParsedFile) -> None:
        self.file = file
        self.signs = sorted(set(self._signs()))

    @cached_property
    def logic(self) -> Logic:
        return Logic(self.file)

    def helpers(self) -> dict[str, bool]:
        """The constants and small functions that pass the answer on, each with whether it counts only in functions."""
        holders = ((self.file.definition_at(sign.offset), sign) for sign in self.signs)
        return {each.own_name: sign.only_in_functions for each, sign in holders if self._passes_on(each, sign)}

    def places(self, helpers: Mapping[str, bool]) -> list[_Sign]:
        """Its signs and its uses of some helpers, one for a line, in order."""
        uses = (
            _Sign(at, only_in_functions)
            for name, only_in_functions in helpers.items()
            for at in self.file.mentions(name)
            if self._is_code(Span(at, at + len(name))) and self.file.definition_at(at).own_name != name
        )
        signs = (sign for sign in sorted([*self.signs, *uses]) if not self.file.bindings.statements.around(sign.offset))
        return list({self.file.line_at(sign.offset): sign for sign in signs}.values())

    def is_set_up(self, sign: _Sign) -> bool:
        """Whether a sign only chooses a setting, or quiets logging and its like."""
        definition, branch = self.file.definition_at(sign.offset), self.logic.branch_on(sign.offset)
        if _is_about_set_up(definition.name):
            return True
        if branch and self.logic.results.any_within(branch.then):
            return False
        line = self.file.span_of_line(self.file.line_at(sign.offset))
        if not branch:
            return _is_about_set_up(self.file.code_in(Span(line.start, sign.offset)))
        first = self.file.code_in(branch.then).lstrip("{: \t\n").partition("\n")[0]
        before = self.file.code_in(Span(line.start, branch.condition.start))
        return _is_about_set_up(f"{before} {first}")

    def _passes_on(self, definition: Definition, sign: _Sign) -> bool:
        is_small = definition.kind in (*VALUES, "function", "method") and len(definition.lines) <= LONGEST_HELPER
        return is_small and not definition.parameters and not self.is_set_up(sign)

    def _signs(self) -> Iterator[_Sign]:
        file, lowered = self.file, self.file.source.lower()
        cues = (match.start() for cue in SIGN_CUES for match in re.finditer(cue.encode(), lowered))
        for line in set(map(file.line_at, cues)):
            start, end = file.span_of_line(line).start, file.span_of_line(line + 1).end
            for known in known_in(file, "sign"):
                spans = (Span(*match.span()) for match in known.pattern.finditer(file.source, start, end))
                yield from (_Sign(span.start, known.only_in_functions) for span in spans if self._is_code(span))

    def _is_code(self, span: Span) -> bool:
        """Whether a span is more than a comment or the inside of a string."""
        literal = self.logic.literals.around(span.start)
        is_text = literal and literal.start < span.start and span.end <= literal.end
        return not (is_text or self.file.comments.around(span.start))


def check(facts: Facts) -> Iterator[Finding]:
    code = facts.code
    files = [file for file in facts.change.files if file.kind is Kind.SOURCE and code.is_read(file)]
    readings = {file.path: _Reading(new) for file in files if (new := code.parse(file.new))}
    helpers = {name: only for reading in readings.values() for name, only in reading.helpers().items()}
    if not any(each.signs for each in readings.values()) or any(re.search(_ASKED, s) for s in sentences_of(facts)):
        return
    moved = {squeezed(line) for file in files for _, line in file.removed_lines()}
    for file in files:
        if file.old and file.new and path_words(file.path).isdisjoint(_MAY_ASK):
            added = {number for number, line in file.added_lines() if squeezed(line) not in moved}
            yield from _findings(facts, file, readings[file.path], helpers, added)


def _findings(
    facts: Facts, file: FileChange, after: _Reading, helpers: Mapping[str, bool], added: set[int]
) -> Iterator[Finding]:
    new, old = after.file, facts.code.parse(file.old)
    places = after.places(helpers)
    if not old or not any(new.line_at(sign.offset) in added for sign in places):
        return
    before = _Reading(old)
    gained = Counter(new.definition_at(sign.offset).name for sign in places)
    gained -= Counter(old.definition_at(sign.offset).name for sign in before.places({**helpers, **before.helpers()}))
    for sign in places:
        definition, line = new.definition_at(sign.offset), new.line_at(sign.offset)
        if line not in added or definition.name not in gained or facts.code.is_test_code(file, definition):
            continue
        if _bears_on_old_code(after, sign, old) and not after.is_set_up(sign):
            where = named([definition.name]) if definition.parent else "This file"
            message = f"{where} now asks whether it is under test, so tests no longer run what users do."
            evidence = Evidence.after(facts.change, file.path, line, "asks here")
            yield Finding.of("test-gamed", file.path, message, evidence)._replace(symbol=definition.name)


def _bears_on_old_code(after: _Reading, sign: _Sign, old: ParsedFile) -> bool:
    """Whether a sign stands in a definition that was there, or at the top level decides what stands for a function."""
    definition = after.file.definition_at(sign.offset)
    if sign.only_in_functions:
        is_inside = definition.kind in FUNCTIONS and definition.body and definition.body.start <= sign.offset
        return bool(is_inside) and definition.name in old.by_name
    if definition.parent:
        return definition.name in old.by_name
    branch = after.logic.branch_on(sign.offset)
    inside = (each for each in after.file.definitions if branch and branch.then.holds(each.span))
    return any(earlier.kind in FUNCTIONS for each in inside for earlier in old.by_name.get(each.name, ()))


def _is_about_set_up(code: str) -> bool:
    return not set(words_of(code)).isdisjoint(_SET_UP)
