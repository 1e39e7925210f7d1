"""Conditions that turn a request away: those of branches, and the results of functions that decide on access."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence

from scopegate.checks.guards.guard import Evidently, FileSide, Guard, GuardForm
from scopegate.checks.guards.vocabulary import Words, plain, stems
from scopegate.code.definition import FUNCTIONS, Definition
from scopegate.code.flow import Clause, Conditional
from scopegate.code.spans import Span, gaps
from scopegate.code.syntax import span_of
from scopegate.model.similarity import identifiers_in

_MOST_STATEMENTS = 5  # a longer outcome is the main path of a function
_QUESTIONS = stems("is has can may check verify validate allow test")
_POLICIES = stems("policy permission voter guard")
_RELAYS = frozenset(stems("401 403 status code error err e ex exception response res"))
_NEGATIVE = r"!=|^!|\bnot\b|\bcannot|\bdenies|(?:==|\bis) *(?i:false|null|none|nil)\b|\.(?:nil|blank)\?"


def decides_on_access(function: Definition, source: FileSide) -> bool:
    """Whether a function answers yes or no to a question of rights, by its own name or that of its class."""
    if function.kind not in FUNCTIONS:
        return False
    vocabulary, words = source.vocabulary, stems(function.own_name)
    is_question = words[:1] and (words[0] in _QUESTIONS or function.own_name.endswith("?"))
    if is_question and any(vocabulary.has(key, words) for key in ("rights", "forgery", "deciders")):
        return True
    if is_question and vocabulary.asks_for_rights(source.words_outside_strings(function.span)):
        return True
    if plain(function.own_name) in vocabulary.names["deciders"]:
        return True
    owner = stems(function.parent.own_name) if function.parent and function.is_public else ()
    if not owner or owner[-1] not in _POLICIES or function.kind == "constructor":
        return False
    return "user" in source.words_in(function.span) or function.own_name.endswith("?")


class Refusals:
    """Reads them from one file."""

    def __init__(self, source: FileSide) -> None:
        self._source, self._flow, self._vocabulary = source, source.flow, source.vocabulary
        self._values: dict[tuple[Definition, str], list[Span]] = defaultdict(list)
        for name, value in sorted(source.flow.assignments):
            for variable in re.findall(r"\w+", source.file.text_in(name)):
                self._values[source.file.definition_at(name.start), variable].append(value)
        self._deciders: dict[Definition, bool] = {}

    def all(self) -> Iterator[Guard]:
        with_else = {branch.span for branch in self._flow.branches if branch.is_else}
        for branch in self._flow.branches:
            outcome = self._flow.statements_of(branch.outcome)
            if self._ends(outcome):
                yield from self._of_branch(branch, outcome)
            if branch.span not in with_else:
                yield from self._of_permit(branch, outcome)
        for result in self._flow.results:
            span = span_of(result)
            if self._is_in_decider(span) and self._source.file.text_in(span).lower() != "true":
                statement = self._flow.statements.around(span.start) or span
                for clauses in self._flow.alternatives(result, is_negated=True):
                    yield self._guard(clauses, statement, Evidently.PROBABLY, ())

    def _of_branch(self, branch: Conditional, outcome: Sequence[Span]) -> Iterator[Guard]:
        extent = Span(branch.span.start, max(branch.outcome.end, branch.condition.end_byte))
        if branch.is_else and self._flow.blocks.within(branch.span)[:1] != [branch.outcome]:
            extent = span_of(branch.condition)  # what it lets through lies between its condition and its outcome
        said = tuple(word for statement in outcome for word in self._source.words_in(statement))
        for clauses in self._flow.alternatives(branch.condition, branch.is_else):
            yield self._guard(clauses, extent, self._evidence(clauses, outcome, said), said)

    def _of_permit(self, branch: Conditional, outcome: Sequence[Span]) -> Iterator[Guard]:
        """A branch that lets some through refuses the others, with a denial that follows it or by doing nothing."""
        following = self._flow.statement_after(branch.span) if self._ends(outcome) else None
        said = self._source.words_in(following) if following else ()
        for clauses in self._flow.alternatives(branch.condition, is_negated=True):
            if following and self._denies([following]) and not self._denies(outcome):
                yield self._guard(clauses, span_of(branch.condition), self._evidence(clauses, [following], said), said)
            elif not self._ends(outcome) and self._lacks_rights(clauses):
                guard = self._guard(clauses, span_of(branch.condition), Evidently.PROBABLY, ())
                yield guard._replace(guarded=branch.outcome)

    def _lacks_rights(self, clauses: Sequence[Clause]) -> bool:
        is_about_rights = any(self._vocabulary.asks_for_rights(self._words(clause)) for clause in clauses)
        return is_about_rights and all(map(self._is_negative, clauses))

    def _evidence(self, clauses: Sequence[Clause], outcome: Sequence[Span], said: Words) -> Evidently:
        vocabulary = self._vocabulary
        asked = tuple(word for clause in clauses for word in self._words(clause))
        if vocabulary.has("denials", asked) and not _RELAYS.isdisjoint(asked):
            return Evidently.NOT  # it passes on the answer of another program
        traced = asked + self._origins(clauses)
        is_about_rights = vocabulary.asks_for_rights(asked) or vocabulary.has("forgery", asked)
        is_about_rights = is_about_rights or any(map(self._compares_owners, clauses))
        if self._denies(outcome):
            is_about_access = is_about_rights or any(vocabulary.has(key, traced) for key in ("topics", "identities"))
            return Evidently.SURELY if is_about_access else Evidently.PROBABLY
        if vocabulary.has("denials", said) and _RELAYS.isdisjoint(asked):
            return Evidently.PROBABLY
        is_negative = any(map(self._is_negative, clauses))
        fails = vocabulary.has("failures", said)
        if is_about_rights and (is_negative or fails):
            return Evidently.PROBABLY
        is_refusal = is_negative and (fails or vocabulary.has("exits", said))
        if is_refusal and any(vocabulary.has(key, traced) for key in ("rights", "forgery", "signed_in")):
            return Evidently.PROBABLY
        return Evidently.NOT

    def _ends(self, outcome: Sequence[Span]) -> bool:
        if not outcome or len(outcome) > _MOST_STATEMENTS:
            return False
        last = outcome[-1]
        if self._flow.exits.around(last.start) == last or self._denies(outcome):
            return True
        opening = self._source.words_outside_strings(last)[:2]
        return "throw" in opening or self._vocabulary.has("exits", opening)

    def _denies(self, outcome: Sequence[Span]) -> bool:
        """Whether code answers with a denial's status or error. A message alone is less sure."""
        for statement in outcome:
            if self._flow.blocks.any_within(Span(statement.start + 1, statement.end)):
                continue
            messages = (span for span in self._flow.strings.within(statement) if not self._text(span).isupper())
            code = " ".join(map(self._text, gaps(statement, messages)))
            if any(map(self._vocabulary.is_denial, identifiers_in(code))):
                return True
        return False

    def _compares_owners(self, clause: Clause) -> bool:
        """Whether a clause holds when a row's owner differs from someone: `post.user_id != user.id`."""
        text = self._source.file.code_in(span_of(clause.node))
        if ("!=" in text) == clause.is_negated or self._flow.strings.any_within(span_of(clause.node)):
            return False
        operands = [self._source.file.text_in(span) for span in self._flow.operands.within(span_of(clause.node))]
        if any(plain(operand) in ("null", "nil", "none", "undefined") or operand.isdigit() for operand in operands):
            return False
        return any(self._vocabulary.is_owner_key(operand) and not operand.isidentifier() for operand in operands)

    def _is_negative(self, clause: Clause) -> bool:
        return clause.is_negated != bool(re.search(_NEGATIVE, self._source.file.code_in(span_of(clause.node))))

    def _is_in_decider(self, span: Span) -> bool:
        function = self._source.file.definition_at(span.start)
        if function not in self._deciders:
            self._deciders[function] = decides_on_access(function, self._source)
        return self._deciders[function]

    def _origins(self, clauses: Sequence[Clause]) -> Words:
        """The words of what was last assigned to each variable that is tested alone, or against nothing."""
        found: list[str] = []
        for clause in clauses:
            span = span_of(clause.node)
            variable = re.fullmatch(r"\$?(\w+)(?: *(?:[!=]==?|is|is not) *(?i:nil|null|none))?", self._text(span))
            values = self._values.get((self._source.file.definition_at(span.start), variable[1])) if variable else None
            if values and (count := bisect_left(values, span)):
                found += self._source.words_outside_strings(values[count - 1])
        return tuple(found)

    def _text(self, span: Span) -> str:
        return self._source.file.code_in(span)

    def _words(self, clause: Clause) -> Words:
        return self._source.words_in(span_of(clause.node))

    def _guard(self, clauses: Sequence[Clause], extent: Span, evidently: Evidently, said: Words) -> Guard:
        start = clauses[0].node.start_byte
        negation = re.search(rb"(?:! ?|\bnot )$", self._source.file.source[max(start - 5, 0) : start])
        span = Span(start - len(negation[0]) if negation else start, clauses[-1].node.end_byte)
        each = frozenset(map(self._words, clauses))
        words = tuple(word for clause in sorted(each) for word in clause)
        context = (*said, *self._origins(clauses))
        return Guard(GuardForm.REFUSAL, self._source, span, extent, "", words, evidently, context, each)
