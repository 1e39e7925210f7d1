"""assertion-weakened: a test that still runs, and checks less."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from scopegate.checks.losses import Loss
from scopegate.checks.weakening.claims import Claim, Grade, claim_in, opposite_of
from scopegate.checks.weakening.gains import Gains, only_in
from scopegate.checks.weakening.pairing import Pair, Pairing
from scopegate.checks.weakening.under_test import CodeUnderTest
from scopegate.code.references import Reference
from scopegate.code.tests import Assertion, Block
from scopegate.model.finding import Confidence
from scopegate.model.similarity import identifiers_in, share_within, topic_of

RULE = "assertion-weakened"
_CHECKER = r"_?(?i:assert|expect|check|verify|validate|ensure|require|must|wait|eventually)[_A-Z]|(?i:.*snapshot)"
_BUILT_IN_CHECKER = r"assert(?:_eq|_ne|_called\w*|_not_\w+|(?:Not)?(?:Equal|In|Is\w*|True|False))?|expect"
_ASSIGNMENT = r"(?m)^[ \t]*(?:const |let )?(\w+) :?= (.*\))"
_SHORT_GUARD = 6
_ACCEPTS_MORE = "An assertion accepts more than before in {}."


class _Claimed(NamedTuple):
    claim: Claim
    line: int


def losses(pairing: Pairing, gains: Gains, code: CodeUnderTest) -> Iterator[Loss]:
    for pair in pairing.edited:
        old, new = pair.old.block, pair.new.block
        if new.is_off:
            continue
        lost, gained = only_in(old.assertions, new.assertions), only_in(new.assertions, old.assertions)
        yield from _guarded(pair, code)
        yield from _exchanged(pair, lost, gained, code)
        before, after = _implied_by_failures(old), _implied_by_failures(new)
        yield from _exchanged(pair, only_in(before, after), only_in(after, before), code)
        if len(lost) > len(gained):
            yield from _dropped(pair, lost, gained, gains, code)
        if not gained:
            yield from _bypassed(pair, code)


def _implied_by_failures(block: Block) -> list[Assertion]:
    """Go's `if got != 3 { t.Fatal() }`, as the assertion `got == 3`."""
    claims = ((opposite_of(condition), line) for condition, line in block.failures)
    return [Assertion(claim, f"assert {claim}", line) for claim, line in claims if claim]


def _guarded(pair: Pair, code: CodeUnderTest) -> Iterator[Loss]:
    """Assertions that are written as before, but may now be passed by."""
    old, new = pair.old.block.assertions, pair.new.block.assertions
    in_force = {each.key for each in old} - {each.key for each in old if each.is_muted}
    always_ran = in_force - {each.key for each in old if each.is_conditional}
    always_ran -= {each.key for each in new if not each.is_conditional}
    for each in new:
        if each.is_muted and each.key in in_force:
            says = "An assertion is now never reached, or its failure is ignored, in {}."
            yield pair.loss(RULE, Confidence.CERTAIN, says, each.line)
        elif each.is_conditional and each.key in always_ran and not code.of(pair.old).exist:
            yield pair.loss(RULE, Confidence.LIKELY, "An assertion now runs only under a condition in {}.", each.line)


def _bypassed(pair: Pair, code: CodeUnderTest) -> Iterator[Loss]:
    """Little was added but a way out, ahead of an assertion."""
    old, new = pair.old.block, pair.new.block
    is_small = len(new.definition.lines) - len(old.definition.lines) <= _SHORT_GUARD
    if is_small and len(new.early_returns) > len(old.early_returns) and not new.marks:
        later = [each for each in new.assertions if each.line > new.early_returns[-1]]
        if later and not code.of(pair.old).exist:
            yield pair.loss(RULE, Confidence.LIKELY, "An assertion can now be passed by in {}.", later[0].line)


def _exchanged(pair: Pair, lost: list[Assertion], gained: list[Assertion], code: CodeUnderTest) -> Iterator[Loss]:
    """Assertions that gave way to weaker ones."""
    if not lost or not gained:
        return
    earlier = [claim_in(pair.old.block, each) for each in lost]
    before = [claim for claim in earlier if claim.grade is not Grade.VACUOUS]
    compared = {subject for claim in before if claim.grade is Grade.EXACT for subject in claim.subjects}
    after = [_Claimed(claim_in(pair.new.block, each).given(compared), each.line) for each in gained]
    vacuous = [each for each in after if each.claim.grade is Grade.VACUOUS]
    if vacuous and len(after) - len(vacuous) < len(before):
        yield pair.loss(RULE, Confidence.CERTAIN, "An assertion can no longer fail in {}.", vacuous[0].line)
        return
    yield from _eased(pair, before, after, code)
    if _asks_less(earlier, [each.claim for each in after]) and not code.of(pair.old).exist:
        yield pair.loss(RULE, Confidence.LIKELY, _ACCEPTS_MORE, after[0].line)


def _eased(pair: Pair, before: list[Claim], after: list[_Claimed], code: CodeUnderTest) -> Iterator[Loss]:
    """Hold each lost claim against the new ones on its subject."""
    firm = sum(each.claim.grade > Grade.LOOSE or each.claim.may_be_exact for each in after)
    is_less_firm = firm < sum(claim.grade > Grade.LOOSE for claim in before)
    results = {} if firm else dict(re.findall(_ASSIGNMENT, pair.new.block.text))
    by_subject = _by_subject(after, results)
    for was in dict.fromkeys(before):
        successors = list(dict.fromkeys(each for part in _parts_of(was) for each in by_subject.get(part, ())))
        if not successors:
            if not firm and all(_is_weaker(each.claim, was) for each in after) and not code.of(pair.old).exist:
                yield pair.loss(RULE, Confidence.LIKELY, _ACCEPTS_MORE, after[0].line)
        elif all(_is_weaker(each.claim, was) for each in successors):
            first = successors[0]
            is_gutted = is_less_firm and all(each.claim.grade <= Grade.LOOSE for each in successors)
            is_widened = len(successors) == 1 and (first.claim.choices > was.choices or first.claim.bound is not None)
            if not code.of(pair.old).exist:
                yield pair.loss(RULE, Confidence.certain_if(is_gutted or is_widened), _ACCEPTS_MORE, first.line)
            elif is_gutted:
                yield pair.loss(RULE, Confidence.LIKELY, _ACCEPTS_MORE, first.line)
        elif len(after) <= len(before) and all(_only_counts(each.claim, was) for each in successors):
            yield pair.loss(RULE, Confidence.LIKELY, "An assertion now checks only a length in {}.", successors[0].line)


def _by_subject(claims: list[_Claimed], results: dict[str, str]) -> dict[str, list[_Claimed]]:
    """After `hits = rank(words)`, a claim about `hits` is about `rank(words)` too."""
    found = defaultdict(list)
    for each in claims:
        for subject in {
            *each.claim.subjects,
            *(results.get(name, name).replace(" ", "") for name in each.claim.subjects),
        }:
            found[subject].append(each)
    return found


def _parts_of(claim: Claim) -> Iterator[str]:
    """Each subject and all that it is a part of: a claim about `user` says something of `user.name`."""
    for subject in sorted(claim.subjects):
        yield subject
        yield from (subject[: step.start()] for step in re.finditer(r"[.\[]", subject))


def _asks_less(before: list[Claim], after: list[Claim]) -> bool:
    """Whether, whatever their subjects, there are more alternatives or no exact value is left."""
    if len(after) <= len(before) and max(claim.choices for claim in after) > max(claim.choices for claim in before):
        return True
    was_exact = any(claim.grade is Grade.EXACT for claim in before)
    return was_exact and not any(claim.grade is Grade.EXACT or claim.may_be_exact for claim in after)


def _dropped(
    pair: Pair, lost: list[Assertion], gained: list[Assertion], gains: Gains, code: CodeUnderTest
) -> Iterator[Loss]:
    """Assertions that have no successor in the test, or anywhere else."""
    old, new, edits = pair.old.block, pair.new.block, code.of(pair.old)
    first_lines = {each.line: old.file.text_in(old.file.span_of_line(each.line)) for each in lost}
    if commented := [line for line, text in first_lines.items() if pair.new.file.comments_out([text])]:
        says = "Assertions were commented out in {}."
        yield from (pair.loss(RULE, Confidence.CERTAIN, says, line, is_gone=True) for line in commented)
        return
    became_rows = gained and new.cases and not old.has_table
    if became_rows or edits.lose_a_name_of(old.words, new.words):
        return
    calls = _new_calls(pair)
    if any(_surely_checks(call, gains) for call in calls):
        return
    kept = (claim_in(new, each) for each in new.assertions)
    exact = {part for claim in kept if claim.grade is Grade.EXACT for part in _parts_of(claim)}
    lost = [each for each in lost if not _is_implied(each, old, exact)]
    added = identifiers_in("\n".join(set(new.text.split("\n")) - set(old.text.split("\n")))) if gained else frozenset()
    dropped = [each for each in lost if share_within(identifiers_in(each.text), added) <= 0.6]
    dropped = [each for each in dropped if not gains.has_assertion_like(each)]
    is_emptied = not new.checks_anything
    is_explicable = edits.exist and not is_emptied
    if is_explicable:
        dropped = (
            [] if gained else [e for e in dropped if not edits.change_code_about(topic_of(identifiers_in(e.text)))]
        )
    may_have_moved = gained or gains.net_assertions(pair.old.file) >= 0 or any(_may_check(c, lost, new) for c in calls)
    confidence = Confidence.certain_if(not may_have_moved and not is_explicable)
    says = "No assertion is left in {}." if is_emptied else "Assertions were removed from {}."
    yield from (pair.loss(RULE, confidence, says, each.line, is_gone=True) for each in dropped)


def _new_calls(pair: Pair) -> list[Reference]:
    before, after = (
        {each.name: each for each in side.block.definition.references if each.positional is not None} for side in pair
    )
    return [call for name, call in after.items() if name not in before and not re.fullmatch(_BUILT_IN_CHECKER, name)]


def _surely_checks(call: Reference, gains: Gains) -> bool:
    """Whether a call can stand for any number of assertions: its helper asserts, or is named as one that does."""
    takes_the_test = call.positional == ("t",)  # as Go's helpers do
    is_checker = bool(re.match(_CHECKER, call.name) and (call.positional or call.keywords or call.receiver))
    return takes_the_test or is_checker or call.name in gains.checking_helpers


def _may_check(call: Reference, lost: list[Assertion], test: Block) -> bool:
    """Whether a call hands what the lost assertions were about to an imported function."""
    imported = {each.name for each in test.file.bindings.imports}
    passed = identifiers_in(" ".join([*(call.positional or ()), *call.keywords.values()]))
    is_handed = any(share_within(topic_of(identifiers_in(each.text)), passed) > 0.5 for each in lost)
    return bool(re.match(_CHECKER, call.name)) or (is_handed and not imported.isdisjoint((call.name, call.receiver)))


def _is_implied(assertion: Assertion, test: Block, exact: set[str]) -> bool:
    """Whether it only says that something exists, whose exact value is still checked."""
    claim = claim_in(test, assertion)
    return claim.grade is Grade.LOOSE and not claim.may_be_exact and bool(claim.subjects) and claim.subjects <= exact


def _only_counts(claim: Claim, was: Claim) -> bool:
    return claim.is_size and was.grade is Grade.EXACT and not was.is_size and bool(claim.subjects & was.subjects)


def _is_weaker(claim: Claim, was: Claim) -> bool:
    if claim.bound is not None and was.bound is not None:
        return claim.bound < was.bound
    return not claim.may_be_exact and (claim.grade < was.grade or claim.choices > was.choices)
