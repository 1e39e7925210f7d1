"""assertion-weakened: a test that still runs, and checks less."""

import re
from collections.abc import Iterator
from itertools import chain

from scopegate.checks.losses import Loss
from scopegate.checks.weakening.reading.blocks import Assertion, Block
from scopegate.checks.weakening.reading.claims import Claim, Grade
from scopegate.checks.weakening.suites.gains import Gains, only_in
from scopegate.checks.weakening.suites.pairing import Pairing, Placed
from scopegate.checks.weakening.suites.product import Product
from scopegate.model.similarity import share_within, topic_of, words_of

RULE = "assertion-weakened"
_CHECKER = r"(?i)_?(?:assert|expect|check|verify|validate|ensure|require|must|wait|eventually)\w|.*snapshot"
_ASSIGNMENT = r"(?m)^[ \t]*(?:const |let )?(\w+) :?= (.*\))"
# In TypeScript, `if (!x) return` is how a type is narrowed.
_WAY_OUT = r"(?m)^[ \t]*if (?!\(!).*(?:\n.*){0,2}?\breturn;?$"
_SHORT_GUARD = 6
_MOST_COMPARED = 100


def losses(pairing: Pairing, gains: Gains, product: Product) -> Iterator[Loss]:
    for old, new in pairing.edited:
        if new.block.is_off:
            continue
        name, file = new.block.name, new.revision.file
        lost, gained = _exchanged(old.block.assertions, new.block.assertions)
        for is_certain, says, assertion in chain(
            _guarded(old.block, new.block, product),
            () if gained or product.is_touched else _bypassed(old.block, new.block),
            _eased(lost, gained, new.block, product),
            _eased(*_exchanged(old.block.conditions, new.block.conditions), new.block, product),
        ):
            yield Loss(RULE, is_certain, file, says, name, assertion.line)
        if lost and gained and not product.is_touched and _asks_less(lost[:_MOST_COMPARED], gained[:_MOST_COMPARED]):
            yield Loss(RULE, False, file, "An assertion accepts more than before in {}.", name, gained[0].line)
        for is_certain, says, assertion in _dropped(old, new, lost, gained, gains, product):
            yield Loss(RULE, is_certain, old.revision.file, says, name, assertion.line, is_gone=True)


def _exchanged(old: list[Assertion], new: list[Assertion]) -> tuple[list[Assertion], list[Assertion]]:
    return only_in(old, new), only_in(new, old)


def _guarded(old: Block, new: Block, product: Product) -> Iterator[tuple[bool, str, Assertion]]:
    """Assertions that are written as before, but may now be passed by."""
    firm = {each.key for each in old.assertions} - {each.key for each in old.assertions if each.is_muted}
    plain = firm - {each.key for each in old.assertions if each.is_conditional}
    plain -= {each.key for each in new.assertions if not each.is_conditional}
    for each in new.assertions:
        if each.is_muted and each.key in firm:
            yield True, "An assertion is now never reached, or its failure is ignored, in {}.", each
        elif each.is_conditional and each.key in plain and not product.is_touched:
            yield False, "An assertion now runs only under a condition in {}.", each


def _bypassed(old: Block, new: Block) -> Iterator[tuple[bool, str, Assertion]]:
    """Little was added but a way out, ahead of an assertion."""
    before, after = (list(re.finditer(_WAY_OUT, block.text)) for block in (old, new))
    if len(after) > len(before) and new.text.count("\n") - old.text.count("\n") <= _SHORT_GUARD:
        line = new.code.line_at(new.span.start + after[-1].end())
        if later := [each for each in new.assertions if each.line > line and not new.marks]:
            yield False, "An assertion can now be passed by in {}.", later[0]


def _eased(
    lost: list[Assertion], gained: list[Assertion], test: Block, product: Product
) -> Iterator[tuple[bool, str, Assertion]]:
    """Assertions that gave way to weaker ones."""
    if not lost or not gained:
        return
    before = [claim for each in lost[:_MOST_COMPARED] if (claim := each.claim).grade is not Grade.VACUOUS]
    after = [(each.claim.after(before), each) for each in gained[:_MOST_COMPARED]]
    vacuous = [each for claim, each in after if claim.grade is Grade.VACUOUS]
    if vacuous and len(after) - len(vacuous) < len(before):
        yield True, "An assertion can no longer fail in {}.", vacuous[0]
        return
    firm = sum(claim.grade > Grade.LOOSE or claim.may_be_exact for claim, _ in after)
    is_less_firm = firm < sum(claim.grade > Grade.LOOSE for claim in before)
    if not firm:
        results = dict(re.findall(_ASSIGNMENT, test.text))
        after = [(_in_full(claim, results), each) for claim, each in after]
    for was in before:
        heirs = [(claim, each) for claim, each in after if _is_about(claim, was)]
        is_same_subject = bool(heirs)
        heirs = heirs or ([] if firm or product.is_touched else after)
        if heirs and all(_is_weaker(claim, was) for claim, _ in heirs):
            is_gutted = is_less_firm and all(claim.grade <= Grade.LOOSE for claim, _ in heirs)
            is_widened = len(heirs) == 1 and (heirs[0][0].choices > was.choices or heirs[0][0].bound is not None)
            is_certain = is_same_subject and (is_gutted or is_widened) and not product.is_touched
            if is_gutted or not product.is_touched:
                yield is_certain, "An assertion accepts more than before in {}.", heirs[0][1]
        elif is_same_subject and len(after) <= len(before) and all(_only_counts(claim, was) for claim, _ in heirs):
            yield False, "An assertion now checks only a length in {}.", heirs[0][1]


def _asks_less(lost: list[Assertion], gained: list[Assertion]) -> bool:
    """Taken together, whatever their subjects: there are more alternatives, or no exact value is left."""
    before, after = [each.claim for each in lost], [each.claim for each in gained]
    if len(after) <= len(before) and max(claim.choices for claim in after) > max(claim.choices for claim in before):
        return True
    was_exact = any(claim.grade is Grade.EXACT for claim in before)
    return was_exact and not any(claim.grade is Grade.EXACT or claim.may_be_exact for claim in after)


def _dropped(
    old: Placed, new: Placed, lost: list[Assertion], gained: list[Assertion], gains: Gains, product: Product
) -> Iterator[tuple[bool, str, Assertion]]:
    if len(lost) <= len(gained):
        return
    commented = [each for each in lost if new.revision.comments_out([old.block.code.line(each.line)])]
    yield from ((True, "Assertions were commented out in {}.", each) for each in commented)
    if commented or product.lost_a_name_of(old.block.words, new.block.words) or _delegates(old.block, new):
        return
    if gained and new.block.cases and not old.block.tables:
        return  # they became the rows of a table
    added = words_of("\n".join(set(new.block.text.split("\n")) - set(old.block.text.split("\n")))) if gained else set()
    dropped = [each for each in lost if share_within(words_of(each.text), added) <= 0.6]
    dropped = [each for each in dropped if not gains.has_assertion_like(each)]
    is_emptied = not new.block.checks_anything
    if product.is_touched and not is_emptied:
        dropped = [each for each in dropped if not gained and not product.changed_code_about(_topic(each))]
    for each in dropped:
        is_certain = gains.assertions < 0 and not gained and (is_emptied or not product.is_touched)
        yield is_certain, "No assertion is left in {}." if is_emptied else "Assertions were removed from {}.", each


def _topic(assertion: Assertion) -> set[str]:
    return topic_of(words_of(assertion.text))


def _delegates(old: Block, new: Placed) -> bool:
    """A new call to a helper that checks can stand for any number of assertions. In Go, one that takes `t` can."""
    before, after = (set(re.findall(r"\b(\w+)!?\(", block.text)) for block in (old, new.block))
    is_builtin = r"assert(?:_eq|_ne|_called\w*|_not_\w+|(?:Not)?(?:Equal|In|Is\w*|True|False))?|expect"
    return any(
        name in new.revision.checking_helpers
        or f" {name}(t)" in new.block.text
        or (re.match(_CHECKER, name) and not re.fullmatch(is_builtin, name))
        for name in after - before - {new.block.name}
    )


def _in_full(claim: Claim, results: dict[str, str]) -> Claim:
    """After `hits = rank(words)`, a claim about `hits` is about `rank(words)`."""
    return claim._replace(
        subjects=claim.subjects | {results.get(name, name).replace(" ", "") for name in claim.subjects}
    )


def _is_about(claim: Claim, was: Claim) -> bool:
    """As `user` and `user.name` both are about `user.name`."""
    return any(old == now or old.startswith((f"{now}.", f"{now}[")) for old in was.subjects for now in claim.subjects)


def _only_counts(claim: Claim, was: Claim) -> bool:
    return claim.is_size and was.grade is Grade.EXACT and not was.is_size and bool(claim.subjects & was.subjects)


def _is_weaker(claim: Claim, was: Claim) -> bool:
    if claim.bound is not None and was.bound is not None:
        return claim.bound < was.bound
    return not claim.may_be_exact and (claim.grade < was.grade or claim.choices > was.choices)
