"""Whether a claim that cannot be shown to survive is still made from the same ingredients.

There are more ways to restate a claim than can be followed. A weakening, though, nearly always loses a call, an input
or an expected value, or brings in something that can be seen: a looser relation, a guard or a transformed result.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from itertools import islice

from scopegate.checks.weakening.claims.claim import MUTED, Claim, Relation, is_wildcard
from scopegate.checks.weakening.claims.frameworks import is_spy
from scopegate.checks.weakening.claims.implication import Premises, wholes_of
from scopegate.checks.weakening.claims.values import SCALARS, UNDEFINED, Value, ValueKind, listed

_MOST_SUCCESSORS = 200  # the new claims that are held against an old one


def words_in(text: str) -> set[str]:
    """The words and numbers of some text, with its escapes read."""
    text = re.sub(r"\\u([0-9a-fA-F]{4})", lambda escape: chr(int(escape[1], 16)), text)
    return set(re.findall(r"\w+", re.sub(r"\\[nrt]", " ", text)))


def is_restated(old: Claim, successors: Iterable[Claim], written: Set[str], is_regrouped: bool) -> bool:
    """Whether some new claims hold all the ingredients of an old one, and are not seen to say less.

    `written` are the words of the tests and their data. A value that could not be worked out is looked for there.
    A test `is_regrouped` if it was split, merged or extended, so that other steps may now come before a claim.
    """
    if old.relation is Relation.WRITTEN:
        return False
    restatements = [new for new in islice(successors, _MOST_SUCCESSORS) if _may_restate(new, old, is_regrouped)]
    firm = [new for new in restatements if _is_as_firm(new, old)]
    if not firm or _say_only_part(restatements, old):
        return False
    given = {part.text for new in restatements for part in listed([new.subject, *new.steps]).walk()}
    inputs = _literals(listed([*_arguments(old.subject), *old.steps]))
    if not all(each.text in given or _is_among(each, written) for each in inputs):
        return False
    compared = {part.text for new in restatements for part in _compared_in(new, old)}
    unread = [words for new in firm if (words := _unread_words(new, written))]
    return all(each.text in compared or any(_is_among(each, words) for words in unread) for each in _expected_by(old))


def _may_restate(new: Claim, old: Claim, is_regrouped: bool) -> bool:
    """Whether a claim is about the same result as another, and counts as surely."""
    if not new.site or MUTED in new.conditions:
        return False
    if new.relation is Relation.WRITTEN:
        return any(each.kind is ValueKind.CALL and each.name in new.site.block.words for each in _sources(old.subject))
    is_hasty = old.is_awaited and not new.is_awaited and new.subject.root.kind is ValueKind.CALL
    return (
        _has_same_source(new, old)
        and _has_same_steps(new, old, is_regrouped)
        and not (is_hasty or _is_guarded(new, old) or _is_transformed(new, old) or _expects_less(new, old))
    )


def _has_same_source(new: Claim, old: Claim) -> bool:
    """Whether it makes the same calls, with inputs that are not seen to differ, and looks at no other field."""
    was, now = old.subject, new.subject
    if was.kind is now.kind is ValueKind.MEMBER and was.parts[0] == now.parts[0]:
        return was == now or was.parts[1].kind is not now.parts[1].kind
    parts = [*now.walk(), *new.expected.walk()]
    sources = _sources(was)
    read_whole = set(parts) - set(map(_receiver_of, parts))

    def survives(source: Value) -> bool:
        if _receiver_of(source) in read_whole:  # as a map may be, in place of one `get`
            return True
        return any((part.kind, part.name) == (source.kind, source.name) and not _differ(source, part) for part in parts)

    return bool(sources) and all(map(survives, sources))


def _receiver_of(value: Value) -> Value | None:
    return value.parts[0].parts[0] if value.kind is ValueKind.CALL and value.parts[0].kind is ValueKind.MEMBER else None


def _has_same_steps(new: Claim, old: Claim, is_regrouped: bool) -> bool:
    if is_regrouped and len(old.steps) != len(new.steps):
        return {each.name for each in old.steps} <= {each.name for each in new.steps}
    pairs = zip(old.steps, new.steps, strict=False)
    return len(old.steps) == len(new.steps) and not any(was.name != now.name or _differ(was, now) for was, now in pairs)


def _is_guarded(new: Claim, old: Claim) -> bool:
    """A loop over a table of inputs is no guard, though the table could not be read."""
    inputs = set(listed([*_arguments(new.subject), *new.steps]).walk())
    guards = [each for each in new.conditions if not (each.is_a("some") and inputs.issuperset(each.parts))]
    return len(guards) > len(old.conditions)


def _is_transformed(new: Claim, old: Claim) -> bool:
    """Whether the result is worked on before it meets the same expected value. Another view of it needs another."""
    is_part = old.subject in (new.subject, *wholes_of(new.subject))
    return not is_part and old.subject in new.subject.walk() and old.expected in new.expected.walk()


def _expects_less(new: Claim, old: Claim) -> bool:
    """Whether the expected value now holds a wildcard or a stand-in, or comes from the code under test too."""
    added = set(new.expected.walk()) - set(old.expected.walk())
    names = {each.name for each in _sources(old.subject)} & {each.name for each in new.subject.walk()}
    return any(is_wildcard(each) or each.kind is ValueKind.OBJECT or each.name in names for each in added)


def _is_as_firm(new: Claim, old: Claim) -> bool:
    if new.relation is Relation.WRITTEN or (new.relation, new.is_negated) == (old.relation, old.is_negated):
        return True
    return new.is_equality and new.relation is not Relation.RESEMBLES and old.relation is not Relation.RAISES


def _say_only_part(restatements: Sequence[Claim], old: Claim) -> bool:
    """Whether one assertion says less than a claim. Several that do are taken to spell it out."""
    premises = Premises([old])
    is_weaker = all(new.statement != old.statement and premises.imply(new) for new in restatements)
    return is_weaker and len({new.site for new in restatements}) == 1


def _differ(old: Value, new: Value) -> bool:
    """Whether two inputs are seen to differ. One that is made in another way, as a test double may be, is not."""
    pairs, seen = [(old, new)], {(old, new)}
    for was, now in pairs:
        if was == now:
            continue
        if (was.is_known and now.is_known) or (was.kind is now.kind is ValueKind.NAME and not is_spy(was)):
            return True
        if (was.kind, was.text) != (now.kind, now.text) or was.kind is ValueKind.OBJECT:
            continue
        is_open = was.may_differ or now.may_differ or any(each.is_a("spread", "when") for each in now.parts)
        if len(was.parts) != len(now.parts) and not is_open:
            return True
        inner = list(zip(was.parts, now.parts, strict=False))[: 1 if was.kind is ValueKind.MEMBER else None]
        pairs += (each for each in inner if each not in seen)
        seen.update(inner)
    return False


def _parts(value: Value, inner: Callable[[Value], Sequence[Value]]) -> Iterator[Value]:
    """A value and its parts, as far as `inner` goes into each."""
    found, seen = [value], {id(value)}
    for each in found:
        yield each
        new = {id(part): part for part in inner(each) if id(part) not in seen}
        found += new.values()
        seen.update(new)


def _sources(subject: Value) -> list[Value]:
    """The calls and the outside names that a subject comes from."""
    parts = _parts(subject, lambda each: each.parts[:1] if each.kind is ValueKind.CALL else each.parts)
    return [each for each in parts if each.kind in (ValueKind.CALL, ValueKind.NAME)]


def _arguments(subject: Value) -> list[Value]:
    return [argument for each in _sources(subject) for argument in each.parts[1:]]


def _literals(value: Value) -> list[Value]:
    """The data in a value, without the names of fields and options, or what a test double is made of."""
    parts = list(_parts(value, lambda each: () if each.is_a("function") or is_spy(each) else each.parts))
    keys = {id(each.parts[1]) for each in parts if each.kind is ValueKind.MEMBER}
    keys |= {id(each.parts[0]) for each in parts if each.kind is ValueKind.PAIR}
    return [each for each in parts if each.kind in SCALARS and id(each) not in keys]


def _expected_by(claim: Claim) -> list[Value]:
    """The data and the constants that a claim expects, without the constructors that hold them."""
    parts = _parts(claim.expected, lambda each: each.parts[1:] if each.kind is ValueKind.CALL else each.parts)
    leaves = (each for each in parts if each.kind in (*SCALARS, ValueKind.NAME) and each != UNDEFINED)
    return [each for each in leaves if not each.name.endswith("()")]  # an empty `set()` is kept as a name


def _compared_in(new: Claim, old: Claim) -> Iterator[Value]:
    """All that a claim compares, and the fields that it looks at, but not its inputs. A length is no item."""
    if new.subject.is_a("size") and old.expected.parts:
        return iter(())
    callees = {each.name for each in _sources(old.subject) if each.kind is ValueKind.CALL}
    sides = listed([new.subject, new.expected])
    return _parts(sides, lambda each: each.parts[:1] if each.name in callees else each.parts)


def _unread_words(new: Claim, written: Set[str]) -> Set[str]:
    """The words that a claim may expect, if its expected value could not be worked out."""
    if new.relation is Relation.WRITTEN and new.site:
        return words_in(new.site.text)
    return set() if new.expected.is_data or new.relation is Relation.INSTANCE else written


def _is_among(literal: Value, words: Set[str]) -> bool:
    """True, false and null have many spellings, and 0 and 1 are everywhere, so they are not looked for."""
    return literal.kind is ValueKind.CONSTANT or literal.number in (0, 1) or words_in(literal.text) <= words
