"""Whether some claims imply another."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from scopegate.checks.weakening.claims.claim import Claim, Relation, claims_in
from scopegate.checks.weakening.claims.operations import EQUALITIES, ORDERS, is_whole, substituted, trusted, truth_of
from scopegate.checks.weakening.claims.values import (
    FALSE,
    NULL,
    SCALARS,
    TRUE,
    UNDEFINED,
    Value,
    ValueKind,
    number,
    symbol,
)

_ROUNDING = 2e-6  # a relative tolerance below this only allows for floating point, as the frameworks' defaults do
_MOST_PREMISES = 200  # on one subject
_MOST_PARTS = 100  # of a subject, that are looked up
_TEXTUAL = (Relation.CONTAINS, Relation.STARTS, Relation.ENDS)
Fits = Callable[[Claim], bool]


class Premises:
    """Claims, found by their subjects. Each question takes a test of which of them may be used."""

    def __init__(self, claims: Iterable[Claim]) -> None:
        self._same: dict[object, list[Claim]] = defaultdict(list)
        self._about: dict[Value, list[Claim]] = defaultdict(list)
        self._within: dict[Value, list[Claim]] = defaultdict(list)
        for claim in claims:
            self._same[claim.statement].append(claim)
            self._about[claim.subject].append(claim)
            if claim.relation in EQUALITIES and not claim.expected.is_data:
                self._about[claim.expected].append(claim._replace(subject=claim.expected, expected=claim.subject))
            if size := _size_given_by(claim):
                self._about[size.subject].append(size)
            for whole in wholes_of(claim.subject):
                self._within[whole].append(claim)

    def imply(self, claim: Claim, fits: Fits = lambda claim: True) -> bool:
        if any(map(fits, self._same.get(claim.statement, ()))):
            return True
        if any(_implies(each, claim) for each in self._on(claim.subject, fits)):
            return True
        if claim.is_loose and any(_shows_presence(each, claim) and fits(each) for each in self._parts(claim)):
            return True
        if claim.relation is Relation.EITHER:
            choices = map(claims_in, claim.subject.parts)
            return any(all(self.imply(each, fits) for each in choice) for choice in choices)
        if not _needs_identity(claim) and self._decide(claim, fits):
            return True
        pieces = [] if _needs_identity(claim) else claim.pieces()
        return bool(pieces) and all(self.imply(piece, fits) for piece in pieces)

    def contradict(self, claim: Claim, fits: Fits = lambda claim: True) -> bool:
        """Whether they expect other data than a claim does."""
        if self._decide(claim, fits) is False:
            return True
        return claim.relation in ORDERS and any(_excludes(each, claim) for each in self._on(claim.subject, fits))

    def _on(self, subject: Value, fits: Fits) -> Iterator[Claim]:
        return filter(fits, self._about.get(subject, ())[:_MOST_PREMISES])

    def _parts(self, claim: Claim) -> list[Claim]:
        subject = claim.subject.parts[0] if claim.subject.is_a("size") else claim.subject
        return [*self._within.get(subject, ())[:_MOST_PREMISES], *self._about.get(subject, ())[:_MOST_PREMISES]]

    def _decide(self, claim: Claim, fits: Fits) -> bool | None:
        """Work a claim out with the values that the premises give to parts of its subject."""
        known = {}
        for part in islice(claim.subject.walk(), _MOST_PARTS):
            for premise in self._on(part, fits) if part in self._about else ():
                if premise.is_equality and _rank(premise) <= _rank(claim) and not part.is_known:
                    known[part] = trusted(premise.expected)
        subject = substituted(claim.subject, known) if known else claim.subject
        if subject == claim.subject:
            return None
        if claim.relation in EQUALITIES and subject == claim.expected:
            return not claim.is_negated
        if claim.relation is Relation.CONTAINS and claim.expected in subject.parts and subject.kind is ValueKind.LIST:
            return not claim.is_negated
        return truth_of(claim._replace(subject=subject, expected=trusted(claim.expected)).as_condition())


def wholes_of(subject: Value) -> Iterator[Value]:
    """All that a subject is a part of: a claim about `user.name` says something of `user`."""
    while subject.kind is ValueKind.MEMBER or subject.is_a("size", "keys"):
        subject = subject.parts[0]
        yield subject


def is_eased(new: Claim, old: Claim) -> bool:
    """Whether a claim is the same bound as another, but further out."""
    return new.relation in ORDERS and new.subject == old.subject and _implies(old, new) and not _implies(new, old)


def _size_given_by(claim: Claim) -> Claim | None:
    """An equality of the keys of a value, in any order, says how many it has."""
    whole = claim.subject
    while whole.is_a("keys", "set", "sorted") or (
        whole.kind is ValueKind.CALL and whole.name == "sort" and whole.parts[0].parts
    ):
        whole = whole.parts[0].parts[0] if whole.kind is ValueKind.CALL else (*whole.parts, UNDEFINED)[0]
    if whole is claim.subject or not (claim.is_equality and is_whole(claim.expected)):
        return None
    return claim._replace(subject=symbol("size", whole), expected=number(len(claim.expected.parts)))


def _rank(claim: Claim) -> int:
    return 1 if claim.relation is Relation.RESEMBLES else 0


def _needs_identity(claim: Claim) -> bool:
    """Whether it is about one object, for which an equal one will not do."""
    is_object = claim.expected.kind not in (*SCALARS, ValueKind.MEMBER, ValueKind.NAME, ValueKind.OPERATION)
    return claim.relation is Relation.IS and not claim.is_negated and is_object


def _implies(premise: Claim, claim: Claim) -> bool:
    """For two claims about one subject."""
    relations, expected = (premise.relation, claim.relation), claim.expected
    if claim.relation is Relation.EQUALS and expected in (TRUE, FALSE) and premise.relation is Relation.HOLDS:
        return (premise.is_negated != claim.is_negated) == (expected == FALSE)
    if premise.is_negated != claim.is_negated:
        return False
    if all(each in EQUALITIES for each in relations) and premise.expected == expected:
        is_as_strict = premise.relation is Relation.IS or not _needs_identity(claim)
        return claim.is_negated or (is_as_strict and _rank(premise) <= _rank(claim))
    if all(each in ORDERS for each in relations) and premise.relation[0] == claim.relation[0]:
        if premise.expected == expected:
            return len(premise.relation) <= len(claim.relation)
        limit, bound = premise.expected.number, expected.number
        return limit is not None and bound is not None and ORDERS[claim.relation](limit, bound)
    if claim.relation is Relation.NEAR and premise.is_equality:
        return premise.expected == expected.parts[0]
    if relations == (Relation.NEAR, Relation.NEAR) and premise.expected.parts[0] == expected.parts[0]:
        tolerance, allowed = premise.expected.parts[1].number, expected.parts[1].number
        rounding = _ROUNDING * max(abs(expected.parts[0].number or 0), 1)
        return tolerance is not None and tolerance <= max((allowed or 0) * 1.001, rounding)
    if premise.relation in _TEXTUAL and claim.relation in (premise.relation, Relation.CONTAINS):
        longer, shorter = (expected, premise.expected) if claim.is_negated else (premise.expected, expected)
        return bool(
            truth_of(claim._replace(subject=trusted(longer), expected=shorter, is_negated=False).as_condition())
        )
    return False


def _shows_presence(premise: Claim, claim: Claim) -> bool:
    """Whether a premise about a value, or a part of it, can hold only if the value is there and is not empty."""
    if claim.relation is Relation.INSTANCE or (claim.relation in ORDERS and not claim.subject.is_a("size")):
        return False
    subject = claim.subject.parts[0] if claim.subject.is_a("size") else claim.subject
    is_absent = premise.is_equality and premise.expected in (NULL, UNDEFINED)
    if premise.subject == subject:
        is_firm = premise.relation in (*_TEXTUAL, Relation.INSTANCE, Relation.HOLDS, Relation.NEAR)
        is_object = premise.is_equality and not premise.expected.is_data
        return (is_firm or is_object) and not premise.is_negated
    if premise.subject == symbol("size", subject) and claim.relation not in EQUALITIES:
        return premise.relation in (Relation.EQUALS, Relation.AT_LEAST) and premise.expected != number(0)
    return not (is_absent or (premise.is_negated and not premise.is_loose))


def _excludes(premise: Claim, claim: Claim) -> bool:
    """Whether two bounds leave no value between them."""
    limit, bound = premise.expected.number, claim.expected.number
    if premise.relation not in ORDERS or premise.relation[0] == claim.relation[0] or limit is None or bound is None:
        return False
    return limit > bound if premise.relation[0] == ">" else limit < bound
