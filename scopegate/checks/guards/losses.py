"""Compare the guards of one subject before and after, and look for what took the place of each that is gone."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from scopegate import limits
from scopegate.checks.guards.guard import Evidently, Guard, GuardForm
from scopegate.checks.guards.reach import Reach, names_in, spans_of
from scopegate.checks.guards.refusals import decides_on_access
from scopegate.checks.guards.strength import can_replace, has_rank, is_demoted, is_login_only, is_privileged, is_weaker
from scopegate.checks.guards.subjects import Subject
from scopegate.checks.guards.survival import GuardedCode, likeness
from scopegate.checks.guards.vocabulary import plain, stems
from scopegate.code.references import Reference
from scopegate.code.spans import Span
from scopegate.code.syntax import span_of
from scopegate.model.finding import Confidence

_REWRITTEN = 0.5
_CALLERS = stems("user session request req ctx")  # a call that is given one of these may check it
_HOLDERS = stems("where filter scope condition criteria")  # a new name with such a word may hold a filter


class LostGuard(NamedTuple):
    """A guard that is gone, with the weaker one or the exemption in its place, or an exemption alone."""

    subject: Subject
    old: Guard | None
    new: Guard | None
    confidence: Confidence
    constant: Span | None = None  # the `true` that a check now always returns


class GuardComparison:
    """The guards of one subject, before and after."""

    def __init__(self, subject: Subject, reach: Reach) -> None:
        self._subject, self._reach, self._vocabulary = subject, reach, subject.old.source.vocabulary
        self._lost, self._gained = list(subject.old.guards), [*subject.new.guards, *subject.beside]
        self._cancel(_identity)
        self._cancel(lambda guard: (guard.key, guard.clauses))
        self._rewrites: dict[Guard, Guard] = {}

    def losses(self) -> Iterator[LostGuard]:
        subject = self._subject
        lost = [guard for guard in self._lost if guard.protects]
        exemptions = [
            guard for guard in self._gained if guard.form is GuardForm.EXEMPTION and self._is_new_exemption(guard)
        ]
        if not lost and not exemptions:
            return
        if lost and (constant := self._constant()):
            yield LostGuard(subject, lost[0], None, self._confidence(lost[0], Evidently.SURELY), constant)
            return
        self._pair_rewrites()
        for guard in lost:
            if loss := self._loss_of(guard):
                yield loss
        for exemption in exemptions:
            if not any(gain.protects and gain not in self._rewrites.values() for gain in self._own_gains):
                yield LostGuard(subject, None, exemption, self._confidence(exemption, exemption.evidently))

    def _loss_of(self, guard: Guard) -> LostGuard | None:
        rewrite = self._rewrites.get(guard)
        if rewrite and not self._is_loosened(guard, rewrite) and not self._is_overridden(guard):
            return None
        if not rewrite and (self._is_redundant(guard) or self._is_relocated(guard)):
            return None
        if not self._survival.keeps_code_of(guard):
            return None
        spare = self._spare
        gains = filter(has_rank, spare) if self._is_overridden(guard) else (*spare, *self._gains_near)
        if any(can_replace(gain, guard) for gain in gains):
            return None
        if self._reach.has_taken_in(guard) or self._reach.is_repeated(self._subject, guard):
            return None
        weaker = rewrite or next(iter(spare), None)
        confidence = Confidence.LIKELY if weaker else self._confidence(guard, guard.evidently)
        return LostGuard(self._subject, guard, weaker, confidence)

    def _cancel(self, key: Callable[[Guard], Hashable]) -> None:
        """Strike out the guards that both versions have."""
        waiting = defaultdict(list)
        for guard in self._gained:
            waiting[key(guard)].append(guard)
        lost, self._lost = self._lost, []
        for guard in lost:
            if same := waiting[key(guard)]:
                same.pop()
            else:
                self._lost.append(guard)
        self._gained = [guard for guards in waiting.values() for guard in guards]

    def _pair_rewrites(self) -> None:
        """Pair each guard that is gone with the new one that is most like it."""
        lost = [guard for guard in self._lost if guard.form is not GuardForm.EXEMPTION][: limits.GUARD_COMPARISONS]
        gained = [guard for guard in self._own_gains if guard.form is not GuardForm.EXEMPTION][
            : limits.GUARD_COMPARISONS
        ]
        pairs = [(_kinship(old, new), old, new) for old in lost for new in gained]
        taken = set()
        for kinship, old, new in sorted(pairs, key=lambda pair: -pair[0]):
            if kinship >= _REWRITTEN and old not in self._rewrites and new not in taken:
                self._rewrites[old] = new
                taken.add(new)

    def _is_loosened(self, old: Guard, new: Guard) -> bool:
        if old.clauses < new.clauses and (old.form is GuardForm.REFUSAL or old.words == new.words):
            # It now needs more to refuse. A clause that stood around it before has only moved.
            known = set(old.source.words_in(self._subject.old.span)) if old.form is GuardForm.REFUSAL else set()
            return any(not known.issuperset(clause) for clause in new.clauses - old.clauses)
        if new.words in (stems("false"), ("0",)):
            return old.form is GuardForm.REFUSAL and not self._decides
        return is_weaker(new, old) or (old.form is not GuardForm.REFUSAL and is_demoted(new, old))

    def _is_overridden(self, guard: Guard) -> bool:
        """Whether a method now has its own list in the place of its class's, which still holds the guard."""
        return bool(guard.setting) and any(each.key == guard.key for each in self._subject.of_class)

    def _is_redundant(self, guard: Guard) -> bool:
        """Whether a check that stays asks for the same, or for more than the login that this one asked for."""
        if guard.form is GuardForm.FILTER or (guard.form is GuardForm.CALL and not guard.stands_alone):
            return False
        standing = [each for each in (*self._subject.new.guards, *self._subject.beside) if each.protects]
        in_front = [each for each in standing if each.form in (GuardForm.DECLARED, GuardForm.CALL)]
        if is_login_only(guard) and any(is_login_only(each) or is_privileged(each) for each in in_front):
            return True
        return any(_identity(each) == _identity(guard) and each.stands_alone for each in standing)

    def _is_relocated(self, guard: Guard) -> bool:
        """Whether the subject's new code may well do the same by other means."""
        old, new = self._subject.old, self._subject.new
        if guard.form is GuardForm.FILTER:
            before, after = (_count(version.source.words_in(version.span), guard.words) for version in (old, new))
            if after >= before or any(word in _HOLDERS for name in self._new_names for word in stems(name)[1:]):
                return True
        is_own = old.source is guard.source and old.span.holds(guard.span)
        if is_own and guard.form in (GuardForm.REFUSAL, GuardForm.CALL):
            exits = (gain for gain in self._own_gains if gain.form is GuardForm.REFUSAL and not gain.protects)
            if any(gain not in self._rewrites.values() and _is_akin(gain, guard) for gain in exits):
                return True
        gained = {word for gain in self._own_gains for word in gain.words}
        calls = [call for call in self._new_uses if call.positional is not None and not gained >= set(stems(call.name))]
        if guard.evidently < Evidently.SURELY and any(map(self._is_given_the_user, calls)):
            return True
        return any(self._vocabulary.is_on_topic(call.name) for call in calls)

    def _is_given_the_user(self, call: Reference) -> bool:
        arguments = (*(call.positional or ()), *call.keywords.values())
        is_query = any(plain(call.name) in self._vocabulary.names[key] for key in ("narrowers", "queries"))
        return not is_query and any(self._vocabulary.is_owner_key(each) for each in arguments)

    def _is_new_exemption(self, exemption: Guard) -> bool:
        """Whether it is for code that was there, and is more than a new spelling of an old one."""
        if any(guard.form is GuardForm.EXEMPTION for guard in self._lost) or exemption in self._subject.beside:
            return False
        return GuardedCode(self._subject.new, self._subject.old).keeps_code_of(exemption)

    def _constant(self) -> Span | None:
        """The `true` of a check that can give no other answer."""
        new = self._subject.new
        if not (self._decides and new.definition) or any(new.span.holds(guard.span) for guard in new.guards):
            return None
        reached = Span(new.span.start, new.source.flow.end_of(new.definition))
        results = [span for span in map(span_of, new.source.flow.results) if reached.holds(span)]
        is_constant = results and all(new.source.file.text_in(span).lower() == "true" for span in results)
        return results[0] if is_constant and not self._gains_near else None

    def _confidence(self, guard: Guard, evidently: Evidently) -> Confidence:
        """Certain only if nothing that the change adds could be the same check under a name that is not known."""
        old, new = self._subject.old, self._subject.new
        is_misread = any(version.source.file.has_errors_in(version.span) for version in (old, new))
        if evidently < Evidently.SURELY or is_misread or self._subject.has_moved or self._reach.may_replace(guard):
            return Confidence.LIKELY
        return Confidence.certain_if(not self._gains_unknown_code(guard))

    def _gains_unknown_code(self, guard: Guard) -> bool:
        """Whether a new name stands where a check could: in a heading, or in a call about what the guard tested."""
        new, source = self._subject.new, self._subject.new.source
        exempting = {word for each in new.guards if each.form is GuardForm.EXEMPTION for word in each.words}
        body = new.definition.body if new.definition and new.definition.span == new.span else None
        for use in self._new_uses:
            if exempting.issuperset(stems(use.name)) or plain(use.name) in self._vocabulary.names["removers"]:
                continue
            statement = source.flow.statements.around(use.span.start)
            if not (body and body.holds(use.span) and statement):
                return True
            is_bare = statement.start == use.extent.start or source.words_in(statement)[:1] == ("await",)
            if is_bare or not {*guard.words, *_CALLERS}.isdisjoint(source.words_in(use.extent)):
                return True
        return False

    @cached_property
    def _spare(self) -> list[Guard]:
        """The new guards that can stand in for a lost one: all but those that only say an old one anew."""
        used = {new for old, new in self._rewrites.items() if has_rank(old) or not has_rank(new)}
        gains = (gain for gain in self._gained if gain.protects and gain not in used)
        return [gain for gain in gains if gain not in self._subject.beside or self._reach.is_fresh(gain)]

    @cached_property
    def _new_uses(self) -> list[Reference]:
        """The uses of the names that are new to the subject or its class."""
        new = self._subject.new
        uses = (use for span in spans_of(new) for use in new.source.references_in(span))
        return [use for use in uses if use.name.rstrip("?!") in self._new_names]

    @cached_property
    def _gains_near(self) -> list[Guard]:
        return self._reach.gains_near(self._subject)

    @cached_property
    def _decides(self) -> bool:
        old = self._subject.old
        return bool(
            old.definition and old.definition.span == old.span and decides_on_access(old.definition, old.source)
        )

    @cached_property
    def _own_gains(self) -> list[Guard]:
        return [guard for guard in self._gained if guard not in self._subject.beside]

    @cached_property
    def _new_names(self) -> set[str]:
        return names_in(self._subject.new) - names_in(self._subject.old)

    @cached_property
    def _survival(self) -> GuardedCode:
        return GuardedCode(self._subject.old, self._subject.new)


def _identity(guard: Guard) -> Hashable:
    return guard.key, guard.clauses, guard.context


def _kinship(old: Guard, new: Guard) -> float:
    """From 0 to 2. One name, or one outcome, goes a long way."""
    if old.form is not new.form:
        return 0
    is_tied = (old.name and old.name == new.name) or (len(old.context) > 2 and old.context == new.context)
    return likeness(old.words, new.words) + bool(is_tied or (old.clauses and old.clauses < new.clauses))


def _is_akin(exit: Guard, guard: Guard) -> bool:
    """Whether a new early exit tests something of what a guard did."""
    return not {*exit.words, *exit.context}.isdisjoint(word for word in guard.words if len(word) > 3)


def _count(words: Sequence[str], phrase: Sequence[str]) -> int:
    return f" {'  '.join(words)} ".count(f" {'  '.join(phrase)} ")
