"""Which tests a change touches, what each of them claimed, and whether that is still claimed."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from heapq import nlargest

from scopegate import limits
from scopegate.checks.weakening.claims.claim import MUTED, Claim, Relation
from scopegate.checks.weakening.claims.implication import Premises
from scopegate.checks.weakening.claims.ingredients import is_restated, words_in
from scopegate.checks.weakening.claims.runner import Execution, TestCode, as_written
from scopegate.checks.weakening.claims.values import Value
from scopegate.checks.weakening.pairing import Pairing, Placed
from scopegate.checks.weakening.under_test import CodeUnderTest
from scopegate.code.definition import Definition
from scopegate.code.reach import reached_by
from scopegate.code.tests import Block, MarkEffect, Role
from scopegate.model.change import FileChange
from scopegate.model.facts import Facts
from scopegate.model.kinds import Kind
from scopegate.model.memo import Memo
from scopegate.model.paths import name_of
from scopegate.model.similarity import likeness

_MOST_REPEATS = 8
_TURNS = frozenset(["if", "for", "while", "try", "with", "return", "continue", "break", "then", "setTimeout"])
_DATA_FORMATS = (".json", ".jsonl", ".yaml", ".yml", ".toml", ".csv", ".tsv", ".txt", ".xml")
_CHECKS = r"(?i)assert|expect|check|verify"


class Successors:
    """All that some tests claim after the change."""

    def __init__(self, runs: Sequence[Execution]) -> None:
        self.premises = Premises(claim for run in runs for claim in run.claims)
        self._calls = frozenset[Value]().union(*(run.calls for run in runs))
        self._used = frozenset[Value]().union(*(run.used for run in runs))

    def keep(self, claim: Claim, before: Execution) -> bool:
        """Whether they imply a claim, as often as it counted and after the same steps."""
        if claim.relation is Relation.RAISES and claim.is_negated and claim.subject in self._calls:
            return True
        conditions = set(claim.conditions)
        return self.premises.imply(
            claim, lambda each: conditions.issuperset(each.conditions) and self.share_steps(claim, before, each)
        )

    def share_steps(self, claim: Claim, before: Execution, premise: Claim) -> bool:
        """Whether the same was done to two subjects. A call may be an action on one side, and a result on the other."""
        if claim.is_awaited and not premise.is_awaited:
            return False
        if claim.steps == premise.steps:
            return True
        own, others = (
            [step for step in each.steps if step not in before.used and step not in self._used]
            for each in (claim, premise)
        )
        return own == others


class Survival:
    """Follows only the tests that were edited, or that use a helper or some set-up that was.

    Where the code that a test uses has changed, its claims may well change too. It is then followed briefly, to see
    which of its assertions still count.
    """

    def __init__(self, facts: Facts, pairing: Pairing, code: CodeUnderTest) -> None:
        self._facts, self._pairing, self._code = facts, pairing, code
        self._files = {path: file for file in facts.change.files for path in file.paths}
        self._changed_names: Memo[str, set[str] | None] = Memo(self._names_changed_in)
        self._checkers: Memo[str, set[str]] = Memo(self._checkers_changed_in)
        support = facts.impact.support
        changed = [file for file in facts.change.files if file.path in support.imports or facts.code.holds_tests(file)]
        self._before, self._after = (
            TestCode(
                {side.path: partial(facts.code.parse, side) for side in (*support.unchanged.values(), *sides) if side},
                support.imports,
                [side.path for side in sides if side],
            )
            for sides in ([file.old for file in changed], [file.new for file in changed])
        )

    @cached_property
    def touched(self) -> list[tuple[Placed, Placed | None]]:
        """Each block whose claims may have changed, with its successor. A helper counts if no such test runs it."""
        pairs, unedited = [], Counter[object]()
        for old, new in self._pairing.pairs:
            is_edited = old.block.text != new.block.text
            has_room = is_edited or unedited[old.file] < limits.UNEDITED_TESTS
            if has_room and self._is_touched(old, new) and _is_unit(old.block):
                pairs.append((old, new))
                unedited[old.file] += not is_edited
        tests: list[tuple[Placed, Placed | None]] = [
            (old, new) for old, new in pairs if old.block.role is not Role.HELPER
        ]
        lost = (old for old in self._pairing.lost if old.block.role is Role.TEST and _is_unit(old.block))
        tests += [(old, None) for old in lost if not self._code.of(old).exist]
        helpers = [(old, new) for old, new in pairs if old.block.role is Role.HELPER and old.block.checks_anything]
        followed = {each for old, _ in tests for each in self._run_before(old).helpers} if helpers else set()
        return tests + [(old, new) for old, new in helpers if old.block.definition not in followed]

    @cached_property
    def fresh(self) -> list[Placed]:
        """The new tests that count."""
        return [new for new in self._pairing.fresh if new.block.role is Role.TEST and _counts(new.block)]

    def runs(self, old: Placed, new: Placed | None) -> tuple[Execution, Execution]:
        """Both sides of a test. If one is too long to follow, both are taken as they are written."""
        before = self._run_before(old)
        after = self.run_after(new, self._code.of(old).touch_code) if new and before.claims else Execution()
        if new and not (before.is_whole and after.is_whole):
            return as_written(old.block), as_written(new.block)
        return before, after

    def run_after(self, test: Placed, is_brief: bool = False) -> Execution:
        return self._after.run(test.file.change.path, test.block, is_brief)

    def lives_on(self, old: Placed) -> bool:
        """Whether a test made claims, and every one of them survives."""
        if self._code.of(old).touch_code or not _is_unit(old.block):
            return False
        run = self._run_before(old)
        read = [claim.site for claim in run.claims if claim.relation is not Relation.WRITTEN]
        has_every_row = len(read) >= len(set(read)) * len(old.block.cases)  # some languages' tables are not followed
        if not (read and has_every_row):
            return False
        unmet = self.unmet(old, run, Execution())
        successors = self.claims_near(old) if unmet else []
        return all(is_restated(claim, successors, self.written, is_regrouped=True) for claim in unmet)

    def may_be_data_now(self, old: Placed) -> bool:
        """Whether some words of a test were added to a data file that the test's own file names."""
        text = old.file.change.after
        return any(name_of(path) in text and words & old.block.words for path, words in self._data.items())

    @cached_property
    def _data(self) -> dict[str, set[str]]:
        """The words that are added to each data file."""
        files = (file for file in self._facts.change.files if _is_data(file))
        return {file.path: words_in("\n".join(line for _, line in file.added_lines())) for file in files}

    @cached_property
    def written(self) -> set[str]:
        """The words of the changed tests, and of the data that they may read."""
        files = (file for file in self._facts.change.files if file.kind is Kind.TEST or _is_data(file))
        return words_in("\n".join(file.after for file in files))

    def unmet(self, old: Placed, before: Execution, after: Execution) -> list[Claim]:
        """The claims of a test that no test is seen to make after the change."""
        is_brief = self._code.of(old).touch_code
        written = {claim.site.key for claim in after.claims if claim.site and MUTED not in claim.conditions}
        same = {(claim.statement, claim.conditions, claim.steps, claim.is_awaited) for claim in after.claims}
        claims = [
            claim
            for claim in before.claims
            if claim.site
            and MUTED not in claim.conditions
            and (claim.statement, claim.conditions, claim.steps, claim.is_awaited) not in same
            and not (claim.relation is Relation.WRITTEN and claim.site.key in written)
        ]
        if is_brief:
            run = {claim.site.key for claim in after.claims if claim.site and claim.relation is not Relation.WRITTEN}
            claims = [claim for claim in claims if claim.site and claim.site.key not in written & run]
        searches: list[Callable[[], Successors]] = [lambda: Successors([after])]
        if not is_brief:
            searches += [lambda: self._changed_tests, lambda: self._tests_like(old)]
        for search in searches:
            if claims:
                successors = search()
                claims = [claim for claim in claims if not successors.keep(claim, before)]
        return claims

    def claims_near(self, old: Placed, only_new: bool = False) -> list[Claim]:
        """The claims of the new and edited tests that are most like an old one."""
        pairs = [] if only_new else self.touched
        edited = (new for was, new in pairs if new and was.block.text != new.block.text and _counts(new.block))
        tests = nlargest(
            _MOST_REPEATS, [*self.fresh, *edited], key=lambda each: likeness(each.block.words, old.block.words)
        )
        return [claim for test in tests for claim in self.run_after(test).claims]

    def changed_helper(self, test: Placed) -> FileChange:
        """The nearest changed file that an unchanged test uses."""
        paths = self._reached_from(test.file.change.path)
        return next((self._files[path] for path in paths if path in self._files), self._facts.change.files[0])

    def _run_before(self, test: Placed) -> Execution:
        return self._before.run(test.file.change.paths[-1], test.block, self._code.of(test).touch_code)

    @cached_property
    def _changed_tests(self) -> Successors:
        edited = [new for old, new in self.touched if new and _counts(new.block) and not self._code.of(old).touch_code]
        return Successors([self.run_after(new) for new in (*edited, *self.fresh)])

    def _tests_like(self, old: Placed) -> Successors:
        """The tests of its file that may repeat a test: those that share the most words with it."""
        tests = [each for each in old.file.new if each.role is Role.TEST and _counts(each)]
        nearest = nlargest(_MOST_REPEATS, tests, key=lambda each: likeness(each.words, old.block.words))
        runs = (self.run_after(Placed(old.file, each)) for each in nearest)
        return Successors(
            [
                run._replace(claims=[each for each in run.claims if each.relation is not Relation.WRITTEN])
                for run in runs
            ]
        )

    def _is_touched(self, old: Placed, new: Placed) -> bool:
        block = old.block
        if block.role is not Role.TEST:
            return block.text != new.block.text and (block.role is Role.HELPER or bool(block.assertions))
        if block.text != new.block.text and (self._may_check_less(old, new) or not self._code.of(old).touch_code):
            return True
        paths = list(self._reached_from(old.file.change.paths[-1]))
        changes = [self._changed_names[path] for path in paths]
        is_set_up_anew = old.file is not new.file or None in changes
        is_set_up_anew = is_set_up_anew or not self._edited_suites.isdisjoint(block.definition.ancestors)
        if not (is_set_up_anew or any(changes)):
            return False
        words = self._code.words_of(block)
        if self._code.of(old).touch_code:
            return any(not self._checkers[path].isdisjoint(words) for path in paths)
        return is_set_up_anew or any(names and not names.isdisjoint(words) for names in changes)

    def _may_check_less(self, old: Placed, new: Placed) -> bool:
        """A quick first test of an edit: it takes away an assertion or a helper, or adds a way to pass one by."""
        before, after = as_written(old.block).claims, as_written(new.block).claims
        if not {(each.subject, each.conditions) for each in before} <= {
            (each.subject, each.conditions) for each in after
        }:
            return True
        was, now = (Counter(re.findall(r"\w+", each.block.text)) for each in (old, new))
        shared = {each.name for each in old.block.file.bindings.imports if re.search(_CHECKS, each.name)}
        return not _TURNS.isdisjoint(now - was) or any(
            old.block.file.named(word) or word in shared or word == "await" for word in was - now
        )

    @cached_property
    def _edited_suites(self) -> set[Definition]:
        """The suites, as they were, in which anything but a test or an inner suite changes."""
        code, found = self._facts.code, set[Definition]()
        for each in code.definitions:
            changed = each.definition
            if (
                each.change == "cosmetic"
                or not code.holds_tests(each.file)
                or not (old := code.parse(each.old_file.old))
            ):
                continue
            block = changed.file.tests.block_of(changed)
            if block.role is Role.SUITE and block.definition is changed:
                found.update([each.old] if each.old and each.new else [])
            elif block.role is not Role.TEST and changed.parent:
                found.update(old.by_name.get(changed.parent.name, ()))
        return found

    def _reached_from(self, path: str) -> Iterator[str]:
        paths = [path]
        for each in paths:
            yield each
            paths += [other for other in self._facts.impact.support.imports.get(each, ()) if other not in paths]

    def _names_changed_in(self, path: str) -> set[str] | None:
        """The names that may now mean something else to the tests. None if all their set-up may."""
        code, file = self._facts.code, self._files.get(path)
        if not file:
            return set()
        old, new, effect = code.parse(file.old), code.parse(file.new), code.effect_in(file)
        if not (old and new and effect):
            return None
        changed = (each.definition for each in code.definitions_in(file) if each.change != "cosmetic")
        helpers = [each for each in changed if each.parent and _is_helper(each)]
        is_automatic = any("autouse" in decorator for each in helpers for decorator in each.decorators)
        if is_automatic or (effect.changes_statements and not old.has_inline_tests):
            return None
        reached = filter(_is_helper, reached_by(effect, old)) if helpers else ()
        swapped = {each.name for each in old.bindings.imports ^ new.bindings.imports}
        return {each.own_name for each in (*helpers, *reached)} | swapped

    def _checkers_changed_in(self, path: str) -> set[str]:
        """The names of the edited helpers that held an assertion."""
        changes = self._facts.code.definitions_in(self._files[path]) if path in self._files else ()
        edited = (each.old for each in changes if each.old and each.old.parent and each.change != "cosmetic")
        return {
            each.own_name
            for each in edited
            if _is_helper(each) and each.file.tests.spans("assertion").any_within(each.span)
        }


def _is_data(file: FileChange) -> bool:
    return file.path.endswith(_DATA_FORMATS) and file.kind is not Kind.LOCKFILE


def _is_helper(definition: Definition) -> bool:
    tests = definition.file.tests
    is_test_code = not definition.file.has_inline_tests or tests.is_test_code(definition)
    return is_test_code and definition.kind != "suite" and tests.block_of(definition).role is not Role.TEST


def _is_unit(block: Block) -> bool:
    """Whether a block is followed by itself: it ran, and is not inside a test."""
    outer = (block.tests.block_of(each) for each in block.definition.ancestors)
    return not block.is_off and all(each.role is not Role.TEST or not each.parent for each in outer)


def _counts(block: Block) -> bool:
    return _is_unit(block) and all(mark.effect < MarkEffect.MAY_FAIL for mark in block.marks)
