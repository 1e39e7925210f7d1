"""assertion-weakened: each claim of a test should survive, unless what the test uses has changed."""

import re
from collections.abc import Iterator, Sequence, Set
from enum import Enum
from functools import cached_property

from scopegate.checks.losses import Loss
from scopegate.checks.weakening.claims.claim import MUTED, Claim, Relation, Site, claims_in, is_wildcard
from scopegate.checks.weakening.claims.frameworks import WORDS, is_spy
from scopegate.checks.weakening.claims.implication import Premises, is_eased, wholes_of
from scopegate.checks.weakening.claims.ingredients import is_restated
from scopegate.checks.weakening.claims.likeness import Resemblance
from scopegate.checks.weakening.claims.operations import ORDERS
from scopegate.checks.weakening.claims.values import SCALARS, Value, ValueKind, listed, named
from scopegate.checks.weakening.gains import Gains
from scopegate.checks.weakening.pairing import Pair, Pairing, Placed, TestFile
from scopegate.checks.weakening.skipped import is_set_aside
from scopegate.checks.weakening.survival import Successors, Survival
from scopegate.checks.weakening.under_test import CodeUnderTest
from scopegate.code.tests import Role
from scopegate.languages.language import Grammar
from scopegate.model.finding import Confidence
from scopegate.model.similarity import identifiers_in, share_within, topic_of

RULE = "assertion-weakened"
_CHECKER = r"_?(?i:assert|expect|check|verify|validate|ensure|require|must|wait|eventually)(?:[_A-Z]|$)|(?i:.*snapshot)"
_MOST_SUCCESSORS = 100  # the new claims of one test that are held against each lost one


class Fate(Enum):
    """What became of a claim that does not survive, as a sentence about its test."""

    COMMENTED = "Assertions were commented out in {}."
    MUTED = "An assertion is now never reached, or its failure is ignored, in {}."
    IDLE = "An assertion can no longer fail in {}."
    EMPTIED = "No assertion still counts in {}."
    DROPPED = "Assertions were removed from {}."
    GUTTED = "An assertion now checks little more than that there is a result in {}."
    WIDENED = "An assertion accepts more than before in {}."
    LOOSER = "An assertion now checks less in {}."
    CONDITIONAL = "An assertion now counts only under a condition in {}."
    DISTURBED = "Something else is now done to a value before it is checked in {}."
    MOVED = "Assertions gave way to other checks, which may not do the same, in {}."
    UNPROVEN = "An assertion changed, and what it checked may no longer be checked, in {}."


_CERTAIN = (Fate.COMMENTED, Fate.MUTED, Fate.IDLE, Fate.EMPTIED, Fate.DROPPED, Fate.GUTTED, Fate.WIDENED)
_DOUBTFUL = (Fate.LOOSER, Fate.DISTURBED, Fate.MOVED, Fate.UNPROVEN)  # as a restatement may look
_BEYOND_EXCUSE = (Fate.COMMENTED, Fate.MUTED, Fate.IDLE, Fate.EMPTIED)  # no change to the code calls for these


def losses(
    pairing: Pairing, survival: Survival, gains: Gains, code: CodeUnderTest, reported: Set[str | None]
) -> Iterator[Loss]:
    """`reported` names the tests that another rule found to be removed or skipped."""
    for old, new in survival.touched:
        names = {each.block.definition.name for each in (old, new) if each}
        if not names.isdisjoint(reported) or (new.block.is_off if new else is_set_aside(old.file)):
            continue
        comparison = _ClaimComparison(old, new, survival, gains, code)
        judged = set[Site | None]()
        for claim in comparison.unmet:
            assert claim.site
            if claim.site in judged or claim.site.block.definition.name in reported:
                continue
            if fate := comparison.fate_of(claim):
                judged.add(claim.site)
                yield comparison.loss(claim, fate, pairing.files)
        if new and not judged and comparison.is_cut_short:
            says = "The edits to {} were compared only in part, since there is too much test code to follow."
            loss = Pair(old, new).loss("not-scanned", Confidence.LIKELY, says, new.block.line)
            only_gains = not comparison.unmet and len(new.block.assertions) > len(old.block.assertions)
            yield loss._replace(is_routine=only_gains or bool(code.of(old).touch_code))


class _ClaimComparison:
    """One test before and after. `new` is None if it is gone."""

    def __init__(self, old: Placed, new: Placed | None, survival: Survival, gains: Gains, code: CodeUnderTest) -> None:
        self._old, self._new, self._survival, self._gains, self._code = old, new, survival, gains, code
        self._before, self._after = survival.runs(old, new)
        self.unmet = survival.unmet(old, self._before, self._after)

    @property
    def is_cut_short(self) -> bool:
        """Whether an edited test was too long to follow. If its code changed, only a changed assertion counts."""
        if self._after.is_whole or not self._new or self._new.block.text == self._old.block.text:
            return False
        return bool(self.unmet if self._code.of(self._old).touch_code else self._before.claims)

    def fate_of(self, claim: Claim) -> Fate | None:
        """None if the claim was only updated, or went with the code."""
        assert claim.site
        edits = self._code.of(self._old)
        fate = self._fate(claim, claim.site)
        if fate in _DOUBTFUL and not edits.touch_code and self._is_restated(claim):
            return None
        if not (fate and edits.touch_code):
            return fate
        if fate in (Fate.EMPTIED, Fate.DROPPED, Fate.IDLE) and edits.lose_a_name_of(
            self._old.block.words | identifiers_in(claim.site.text), self._words_left
        ):
            return None
        if fate in (Fate.DROPPED, Fate.WIDENED):
            is_related = edits.change_code_about(topic_of(identifiers_in(claim.site.text)))
            has_moved = fate is Fate.DROPPED and self._gains.has_assertion_like(claim.site.text)
            return None if is_related or has_moved else fate
        return fate if fate in _BEYOND_EXCUSE or fate is Fate.GUTTED else None

    def loss(self, claim: Claim, fate: Fate, files: Sequence[TestFile]) -> Loss:
        """Point at what took the claim's place, or else at where it stood, if that is in a changed file."""
        assert claim.site
        test = self._new or self._old
        has_excuse = self._code.of(self._old).touch_code or self._is_reshaped_helper
        is_certain = fate in (_BEYOND_EXCUSE if has_excuse else _CERTAIN)
        is_misread = claim.site.block.definition.has_errors or test.block.definition.has_errors
        confidence = Confidence.certain_if(is_certain and not is_misread and self._new is not None)
        loss = Loss(
            RULE, confidence, test.file.change, fate.value, test.block.name, None, symbol=test.block.definition.name
        )
        successors = [each.site for each in self._related(claim)] if fate not in (Fate.DROPPED, Fate.COMMENTED) else []
        if fate is Fate.IDLE:
            successors = list(self._newly_idle)
        changed = [file for file in files if file.change.hunks]
        for site in (*successors, claim.site):
            for file in changed:
                if site and site.file in (file.before, file.after) and (file.before is not file.after):
                    return loss._replace(file=file.change, line=site.line, is_gone=site.file is file.before)
        if test.file.change.hunks:
            return loss._replace(line=test.block.line, is_gone=not self._new)
        return loss._replace(file=self._survival.changed_helper(self._old), symbol=None)

    def _fate(self, claim: Claim, site: Site) -> Fate | None:
        if self._is_commented_out(site):
            return Fate.COMMENTED
        again = [each for each in self._after.claims if each.statement == claim.statement]
        same_text = self._by_text.get(site.key, [])
        if same_text and all(MUTED in each.conditions for each in same_text):
            return Fate.MUTED
        if claim.is_plumbing and not any(claim.subject in call.walk() for call in self._after.calls):
            return None
        if claim.relation is not Relation.WRITTEN:
            if same_text and all(each.relation is Relation.WRITTEN for each in same_text):
                if self._gained or not self._after.is_whole:
                    return Fate.CONDITIONAL
                return Fate.UNPROVEN if self._after.may_miss_code else Fate.MUTED
            if again or self._successors.premises.imply(claim, lambda each: MUTED not in each.conditions):
                if again and all(MUTED in each.conditions for each in again):
                    return Fate.MUTED
                if any(self._restates(each, claim) for each in again if each.conditions == claim.conditions):
                    return None
                is_undisturbed = self._successors.premises.imply(
                    claim, lambda each: self._successors.share_steps(claim, self._before, each)
                )
                return Fate.CONDITIONAL if is_undisturbed else Fate.DISTURBED
            if self._is_updated(claim):
                return None
        if self._newly_idle and self._site_count(self._after.claims) < self._site_count(self._before.claims):
            return Fate.IDLE
        if not self._gained:
            return self._without_successor(claim, site)
        if claim.relation is Relation.WRITTEN or not self._is_followed:
            return (
                Fate.MOVED
                if self._site_count(self._after.claims) < self._site_count(self._before.claims)
                and not self._gains.has_assertion_like(site.text)
                else None
            )
        return self._exchanged(claim, site)

    def _exchanged(self, claim: Claim, site: Site) -> Fate:
        related = self._related(claim)
        if related and all(is_eased(each, claim) and each.site and each.site.key == site.key for each in related):
            return Fate.LOOSER  # through a variable, which may stand for more than this bound
        if all(each.is_equality and each.subject == each.expected for each in self._gained):
            return Fate.IDLE
        if not claim.is_loose and all(each.is_loose for each in self._gained):
            looks_away = all(each.subject.root.kind is ValueKind.NAME or each.subject.is_data for each in self._gained)
            if related or (looks_away and claim.subject.root.kind is ValueKind.CALL):
                return Fate.GUTTED
        if len(related) == 1 and Premises([claim]).imply(successor := related[0]):
            is_bound = successor.relation in ORDERS and successor.subject == claim.subject
            if is_bound or successor.relation is Relation.EITHER:
                return Fate.WIDENED
        return Fate.LOOSER if related and all(map(Premises([claim]).imply, related)) else Fate.UNPROVEN

    def _without_successor(self, claim: Claim, site: Site) -> Fate | None:
        if not self._new:
            return Fate.MOVED
        added = self._new.block.words - self._old.block.words
        unread = {call.name for call in self._after.calls} if self._is_followed else added
        if not self._gains.checking_helpers.isdisjoint(added & unread):  # it calls one that could not be followed
            return None
        if not self._after.is_whole and any(word.isidentifier() for word in added):
            return Fate.MOVED
        calls = [call for call in self._after.calls - self._before.calls if call.name not in self._called_before]
        if any(_takes_the_test(call) for call in calls):
            return None
        imported = self._new.block.file.bindings.imports
        for call in calls:
            is_handed = claim.subject.root in call.parts[1:] and any(each.name == call.name for each in imported)
            if is_handed or re.match(_CHECKER, call.name):
                return Fate.MOVED
        if not self._live_texts:
            return Fate.EMPTIED if not self._gains.has_assertion_like(site.text) else Fate.MOVED
        if (
            self._gains.net_assertions(self._old.file) >= 0
            and self._survival.fresh
            and site.key not in self._live_texts
            and not self._are_gains_for_new_code(site)
        ):
            return Fate.MOVED
        return Fate.LOOSER if site.key in self._live_texts else Fate.DROPPED

    def _are_gains_for_new_code(self, site: Site) -> bool:
        """Whether the new tests came with a change to the code, and lack most of a lost assertion's words."""
        words = topic_of(identifiers_in(site.text))
        return self._code.of(self._old).touch_code and share_within(words, self._gains.words(self._old.file)) < 0.5

    def _is_restated(self, claim: Claim) -> bool:
        """Whether its ingredients survive in this test, or in those that were split from it."""
        successors = [*self._gained, *(each for each in self._after.claims if each.statement == claim.statement)]
        has_grown = self._site_count(self._after.claims) > self._site_count(self._before.claims)
        if is_restated(claim, successors, self._survival.written, has_grown or not self._new):
            return True
        return is_restated(claim, self._split_off, self._survival.written, is_regrouped=True)

    @cached_property
    def _split_off(self) -> list[Claim]:
        return self._survival.claims_near(self._old, only_new=True) if self._new else []

    def _is_updated(self, claim: Claim) -> bool:
        """Whether only the expected data changed, or the same is said in another way. test-gamed judges the first."""
        if self._gained_premises.contradict(claim):
            return True
        if (data := _data_in(claim.expected)) and (
            recorder := _recorder_of(claim)
        ):  # a mock for a list, or the reverse
            others = (each for each in self._gained if _recorder_of(each) not in (None, recorder) and not each.is_loose)
            if any(data <= _data_in(each.expected) for each in others):
                return True
        if not self._new and any(_is_twin(each, claim) for each in self._gained):
            return True
        return any(self._restates(each, claim) for each in self._gained)

    def _restates(self, new: Claim, old: Claim) -> bool:
        is_same_relation = new.relation is old.relation or (
            new.is_equality and old.relation is Relation.EQUALS and new.relation is Relation.IS
        )
        if not (
            is_same_relation and new.is_negated == old.is_negated and self._likeness.holds(old.subject, new.subject)
        ):
            return False
        if self._likeness.holds(old.expected, new.expected):
            counts_as_often = len(new.conditions) <= len(old.conditions) and new.is_awaited >= old.is_awaited
            return counts_as_often and self._likeness_of_steps.holds(listed(old.steps), listed(new.steps))
        return not Premises([old]).imply(new._replace(subject=old.subject)) and _is_other_data(new, old)

    @cached_property
    def _likeness(self) -> Resemblance:
        return Resemblance(self._new_words, compares_callbacks=True)

    @cached_property
    def _likeness_of_steps(self) -> Resemblance:
        """Shared set-up hands many callbacks around that no claim of this test is about."""
        return Resemblance(self._new_words, compares_callbacks=False)

    @cached_property
    def _new_words(self) -> frozenset[str]:
        """An option that the test itself newly gives is held against it, and one that its set-up adds is not."""
        if not self._new:
            return frozenset()
        test = self._new.block
        words = identifiers_in(test.file.code_in(test.definition.body or test.span))
        return words - identifiers_in(self._old.file.change.before)

    def _is_commented_out(self, site: Site) -> bool:
        first_line = site.file.text_in(site.file.span_of_line(site.line))
        return bool(self._new and site.file is self._old.file.before and self._new.file.comments_out([first_line]))

    def _related(self, claim: Claim) -> list[Claim]:
        """The new claims about the same result."""
        wholes = {claim.subject, *wholes_of(claim.subject)}
        if claim.subject.root.is_a("thrown"):
            wholes.add(claim.subject.root.parts[0])
        return [
            each
            for each in self._gained
            if any(
                subject in wholes
                or claim.subject in wholes_of(subject)
                or (subject.is_a("size") and subject.parts[0] in wholes)
                for subject in _subjects(each)
            )
        ]

    @property
    def _is_reshaped_helper(self) -> bool:
        """Whether it is a helper with more or fewer parameters, which may have another job now."""
        if not self._new or self._old.block.role is not Role.HELPER:
            return False
        return len(self._old.block.definition.parameters) != len(self._new.block.definition.parameters)

    @property
    def _is_followed(self) -> bool:
        return self._after.is_whole and isinstance(self._old.block.file.language.syntax, Grammar)

    @cached_property
    def _successors(self) -> Successors:
        return Successors([self._after])

    @cached_property
    def _gained(self) -> list[Claim]:
        """What the test claims now, and did not."""
        known = {claim.statement for claim in self._before.claims}
        texts = {claim.site.key for claim in self._before.claims if claim.site}
        claims = self._after.claims if self._new else self._survival.claims_near(self._old)
        is_by_text = self._code.of(self._old).touch_code
        gained = {
            claim.statement: claim
            for claim in claims
            if claim.site
            and claim.statement not in known
            and MUTED not in claim.conditions
            and not ((is_by_text or claim.relation is Relation.WRITTEN) and claim.site.key in texts)
        }
        return list(gained.values())[:_MOST_SUCCESSORS]

    @cached_property
    def _gained_premises(self) -> Premises:
        return Premises(self._gained)

    @cached_property
    def _by_text(self) -> dict[str, list[Claim]]:
        found: dict[str, list[Claim]] = {}
        for claim in self._after.claims:
            if claim.site:
                found.setdefault(claim.site.key, []).append(claim)
        return found

    @cached_property
    def _live_texts(self) -> set[str]:
        return {text for text, claims in self._by_text.items() if any(map(_is_live, claims))}

    @cached_property
    def _newly_idle(self) -> list[Site]:
        known = {site.key for site in self._before.idle}
        return [site for site in self._after.idle if site.key not in known]

    @cached_property
    def _called_before(self) -> set[str]:
        return {call.name for call in self._before.calls}

    @cached_property
    def _words_left(self) -> frozenset[str]:
        return (self._new.block.words if self._new else frozenset()) | identifiers_in(
            " ".join(each.site.text for each in self._after.claims if each.site)
        )

    @staticmethod
    def _site_count(claims: Sequence[Claim]) -> int:
        return len({claim.site for claim in claims if claim.site and MUTED not in claim.conditions})


def _is_live(claim: Claim) -> bool:
    return MUTED not in claim.conditions


def _subjects(claim: Claim) -> list[Value]:
    if claim.relation is Relation.EITHER:
        return [each.subject for choice in claim.subject.parts for each in claims_in(choice)]
    return [claim.subject]


def _takes_the_test(call: Value) -> bool:
    """Go's helpers are handed the test, so that they can fail it."""
    return any(each.is_a("parameter") or each == named("t") for each in call.parts[1:2])


def _recorder_of(claim: Claim) -> ValueKind | None:
    """What holds the calls that a claim is about: the call that made a mock, or a list."""
    root = claim.subject.root
    if is_spy(root):
        return ValueKind.CALL
    return ValueKind.LIST if root.is_a("altered") or (root.kind is ValueKind.LIST and root.may_differ) else None


def _is_twin(new: Claim, old: Claim) -> bool:
    """Whether two tests make one assertion of one call, and differ only in how they set its receiver up."""
    one, other = new.subject.root, old.subject.root
    is_same_call = one.kind is other.kind is ValueKind.CALL and (one.name, one.parts[1:]) == (
        other.name,
        other.parts[1:],
    )
    is_same_text = new.site and old.site and new.site.key == old.site.key and new.expected == old.expected
    return is_same_call and bool(is_same_text) and len(new.conditions) <= len(old.conditions)


def _data_in(value: Value) -> set[Value]:
    keys = {id(each.parts[0]) for each in value.walk() if each.kind is ValueKind.PAIR}
    return {each for each in value.walk() if each.kind in SCALARS and id(each) not in keys}


def _is_other_data(new: Claim, old: Claim) -> bool:
    """Whether a claim expects another value of the kind that it did, and not a broader or a computed one."""
    if new.relation is Relation.INSTANCE:
        imported = {each.name for each in old.site.file.bindings.imports} if old.site else set()
        is_less_own = old.expected.name in imported and new.expected.name not in imported
        return new.expected.name not in WORDS["broad_errors"] and not is_less_own
    if new.relation is Relation.MATCHES or is_eased(new, old):
        return False
    results = {part for part in new.subject.walk() if part.kind is ValueKind.CALL}
    added = {part for part in new.expected.walk() if not part.is_data} - set(old.expected.walk())
    is_computed = any(
        (part.kind is ValueKind.OPERATION and not any(each.is_a(part.text) for each in old.expected.walk()))
        or part.root in results
        or part == new.subject
        or (part.kind is ValueKind.CALL and part.name in {each.name for each in results})
        for part in added
    )
    return not is_computed and not any(part.kind is ValueKind.OBJECT or is_wildcard(part) for part in added)
