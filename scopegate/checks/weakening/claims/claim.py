"""A claim: a subject, a relation and an expected value."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple
from weakref import WeakKeyDictionary

from scopegate.checks.weakening.claims.frameworks import WILDCARDS, filled
from scopegate.checks.weakening.claims.operations import (
    EQUALITIES,
    ORDERS,
    is_whole,
    member,
    negation,
    operate,
    truth_of,
)
from scopegate.checks.weakening.claims.values import (
    CONTAINERS,
    FALSE,
    NULL,
    UNDEFINED,
    Value,
    ValueKind,
    are_simultaneous,
    listed,
    number,
    split_arguments,
    string,
    symbol,
)
from scopegate.code.parsed import ParsedFile
from scopegate.code.spans import Span
from scopegate.code.tests import Block
from scopegate.model.similarity import squeezed

MUTED = symbol("muted")  # the condition of a claim whose failure is surely dropped
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_EMPTY = (NULL, UNDEFINED, FALSE, number(0), string(""), listed([]), Value(ValueKind.MAP))
_KEYS: WeakKeyDictionary[ParsedFile, dict[Span, str]] = WeakKeyDictionary()
_MOST_CLAIMS = 500  # from one condition


class Relation(StrEnum):
    IS = "==="
    EQUALS = "=="
    RESEMBLES = "~="  # equals after a conversion of types
    NEAR = "near"  # the expected value is a list of the target and the tolerance
    BELOW = "<"
    AT_MOST = "<="
    ABOVE = ">"
    AT_LEAST = ">="
    CONTAINS = "contains"
    STARTS = "starts"
    ENDS = "ends"
    MATCHES = "matches"
    INSTANCE = "instance"
    RAISES = "raises"
    HOLDS = "holds"
    EITHER = "or"  # the subject is the choice of conditions
    OTHER = "other"  # a matcher that is not known
    WRITTEN = "written"  # an assertion that was not followed; the subject is its text


_RELATIONS = frozenset(Relation)


class Site(NamedTuple):
    """Where an assertion is written."""

    file: ParsedFile
    span: Span

    @property
    def line(self) -> int:
        return self.file.line_at(self.span.start)

    @property
    def text(self) -> str:
        return self.file.code_in(self.span).strip()

    @property
    def key(self) -> str:
        """The text without its layout."""
        keys = _KEYS.setdefault(self.file, {})
        if self.span not in keys:
            keys[self.span] = squeezed(self.text)
        return keys[self.span]

    @property
    def block(self) -> Block:
        return self.file.tests.block_at(self.span.start)


class Claim(NamedTuple):
    """One thing that must be so for a test to pass.

    It counts only if its `conditions` hold. `steps` are what the test had done to the objects of its subject by then.
    A claim that `is_plumbing` is a helper's check of something that its caller did not give it.
    """

    subject: Value
    relation: Relation
    expected: Value = UNDEFINED
    is_negated: bool = False
    conditions: tuple[Value, ...] = ()
    steps: tuple[Value, ...] = ()
    site: Site | None = None
    is_plumbing: bool = False
    is_awaited: bool = False  # its subject is what a call gave in the end, and not the promise of that

    @property
    def statement(self) -> tuple[Value, Relation, Value, bool]:
        """What it says, apart from when and where."""
        return self.subject, self.relation, self.expected, self.is_negated

    @property
    def is_equality(self) -> bool:
        return self.relation in EQUALITIES and not self.is_negated

    @property
    def is_loose(self) -> bool:
        """Whether it says only that something exists, is true, has a type or is not empty."""
        if self.relation in EQUALITIES:
            return self.is_negated and self.expected in _EMPTY
        if self.relation in (Relation.ABOVE, Relation.AT_LEAST):
            return self.expected in (number(0), number(1))
        return self.relation in (Relation.HOLDS, Relation.INSTANCE) and not self.is_negated

    def as_condition(self) -> Value:
        if self.relation in (Relation.HOLDS, Relation.EITHER):
            condition = self.subject
        elif self.relation is Relation.RAISES:
            condition = symbol("raises", self.subject)
        else:
            operands = self.expected.parts if self.relation is Relation.NEAR else [self.expected]
            condition = operate(self.relation, self.subject, *operands)
        return negation(condition) if self.is_negated else condition

    def pieces(self) -> list["Claim"]:
        """The claims that an equality with a list or a map comes to, one level down."""
        if not (self.is_equality and is_whole(self.expected) and self.expected.kind is not ValueKind.SET):
            return []
        pieces = _all(_pieces(self.subject, self.expected), self.conditions)
        return [each._replace(steps=self.steps, site=self.site) for each in pieces]


def claims_in(condition: Value, conditions: Sequence[Value] = ()) -> list[Claim]:
    """What it takes for a condition to hold, wherever some others do. One that cannot fail claims nothing."""
    return [claim for claim, _ in zip(_claims(condition, tuple(conditions)), range(_MOST_CLAIMS), strict=False)]


def _all(conditions: Sequence[Value], under: tuple[Value, ...]) -> Iterator[Claim]:
    for condition in conditions:
        yield from _claims(condition, under)


def _claims(condition: Value, under: tuple[Value, ...]) -> Iterator[Claim]:
    is_negated = condition.is_a("not")
    inner = condition.parts[0] if is_negated else condition
    signed = negation if is_negated else lambda each: each
    if (truth := truth_of(condition)) is not None:
        if not truth and under:  # to fail under a condition is to claim its opposite
            yield from _claims(negation(under[-1]), under[:-1])
    elif inner.is_a("holds") and len(inner.parts) == 1:
        yield from _claims(signed(inner.parts[0]), under)
    elif inner.is_a("or" if is_negated else "and"):
        yield from _all(list(map(signed, inner.parts)), under)
    elif inner.is_a("and", "or"):
        choices = [each for each in map(signed, inner.parts) if truth_of(each) is not False]
        if len(choices) == 1:
            yield from _claims(choices[0], under)
        elif not any(truth_of(each) or negation(each) in choices for each in choices[:50]):
            yield Claim(symbol("or", *choices), Relation.EITHER, conditions=under)
    elif inner.is_a("any" if is_negated else "all") and len(inner.parts) == 1 and inner.parts[0].kind is ValueKind.LIST:
        for item in inner.parts[0].parts:
            value, *more = item.parts if item.is_a("when") else [item]
            yield from _claims(signed(value), (*under, *more))
    elif branches := _branches(inner):
        test, first, second = branches
        yield from _claims(signed(first), (*under, test))
        yield from _claims(signed(second), (*under, negation(test)))
    elif (failures := _failures(inner, is_negated)) is not None:
        for item in failures:
            yield from _claims(FALSE, (*under, *item.parts[1:]))
    elif inner.is_a(*EQUALITIES) and not is_negated and (spelled := _spelled_out(*_oriented(inner)[1:])):
        yield from _all(spelled, under)
    else:
        yield _claim(inner, is_negated)._replace(conditions=under)


def _branches(condition: Value) -> Sequence[Value]:
    """A condition on a choice, as the choice of two conditions."""
    if condition.is_a("choice"):
        return condition.parts
    if condition.kind is ValueKind.OPERATION and condition.text in _RELATIONS and condition.parts:
        first, *rest = condition.parts
        if first.is_a("choice"):
            missing = FALSE if condition.text not in EQUALITIES else None
            cases = (
                (missing if each in (NULL, UNDEFINED) else None) or operate(condition.text, each, *rest)
                for each in first.parts[1:]
            )
            return (first.parts[0], *cases)
    return ()


def _failures(condition: Value, is_negated: bool) -> Sequence[Value] | None:
    """The items, if a condition asks that a list which the test filled is empty."""
    subject = condition if is_negated else None
    if condition.is_a(*EQUALITIES) and not is_negated and condition.parts[1:] in ((listed([]),), (number(0),)):
        subject = condition.parts[0]
    subject = subject.parts[0] if subject and subject.is_a("size") else subject
    is_filled = (
        subject
        and subject.kind is ValueKind.LIST
        and subject.parts
        and all(each.is_a("when") for each in subject.parts)
    )
    return subject.parts if subject and is_filled else None


def _rank(value: Value) -> int:
    """How surely an operand is the expected value."""
    if value.is_data:
        return 3 if value.is_known else 2
    if value.kind in CONTAINERS or value.is_a("+") or is_wildcard(value):
        return 2 if any(each.is_data or is_wildcard(each) for each in (value, *value.parts)) else 0
    return 0 if value.root.kind in (ValueKind.CALL, ValueKind.OPERATION) or value.kind is ValueKind.OPERATION else 1


def _oriented(condition: Value) -> tuple[str, Value, Value]:
    if len(condition.parts) != 2:
        return condition.text, listed(condition.parts), UNDEFINED
    left, right = condition.parts
    if _rank(left) > _rank(right):
        return _MIRRORED.get(condition.text, condition.text), right, left
    return condition.text, left, right


def is_wildcard(value: Value) -> bool:
    return value.name in WILDCARDS or value.name == "approx"


def _spelled_out(subject: Value, expected: Value) -> list[Value]:
    """The conditions that an equality comes to, if the test built its subject or expects no exact value."""
    operands, options = split_arguments(expected.parts[1:] if expected.kind is ValueKind.CALL else ())
    if expected.name == "approx" and operands:
        relative = operate("*", options.get("rel", (*operands, number(1e-6))[1]), operate("abs", operands[0]))
        return [operate("near", subject, operands[0], options.get("abs", relative))]
    if expected.name in WILDCARDS:
        return [filled(WILDCARDS[expected.name], dict(zip("ab", [subject, *operands], strict=False)))]
    if not is_whole(expected) or expected.kind is ValueKind.SET:
        return []
    is_built = subject.kind is expected.kind and is_whole(subject) and not subject.may_differ
    if is_built and len(subject.parts) != len(expected.parts):
        return []
    return (
        _pieces(subject, expected)
        if is_built or (not expected.is_data and any(map(is_wildcard, expected.walk())))
        else []
    )


def _pieces(subject: Value, expected: Value) -> list[Value]:
    fields = (
        each.parts if each.kind is ValueKind.PAIR else (number(at), each) for at, each in enumerate(expected.parts)
    )
    size = operate("==", operate("size", subject), number(len(expected.parts)))
    return [size, *(operate("==", member(subject, key), value) for key, value in fields)]


def _claim(condition: Value, is_negated: bool) -> Claim:
    if condition.is_a("raises"):
        return Claim(condition.parts[0], Relation.RAISES, is_negated=is_negated)
    if condition.is_a("near") and len(condition.parts) == 3:
        return Claim(condition.parts[0], Relation.NEAR, listed(condition.parts[1:]), is_negated)
    if condition.is_a(*EQUALITIES, *ORDERS):
        return _comparison(*_oriented(condition), is_negated)
    if condition.kind is ValueKind.OPERATION and condition.text in _RELATIONS and len(condition.parts) == 2:
        return Claim(condition.parts[0], Relation(condition.text), condition.parts[1], is_negated)
    if condition.is_a("size"):
        return _comparison("==", condition, number(0), not is_negated)
    return Claim(condition, Relation.HOLDS, is_negated=is_negated)


def _comparison(relation: str, subject: Value, expected: Value, is_negated: bool) -> Claim:
    if subject == expected and not are_simultaneous(subject, expected):
        expected = symbol("earlier", expected)
    if relation in ORDERS and is_negated:
        relation, is_negated = _OPPOSITE[relation], False
    if subject.is_a("size") and expected.kind is ValueKind.NUMBER:  # a size is whole, and never below 0
        if relation in EQUALITIES and is_negated and expected == number(0):
            relation, is_negated = ">", False
        if relation in ("<", ">"):
            relation, expected = f"{relation}=", operate("+" if relation == ">" else "-", expected, number(1))
        if relation in EQUALITIES or (relation == "<=" and expected == number(0)):
            relation = "=="
    return Claim(subject, Relation(relation), expected, is_negated)
